//! Parameters, and the settings that are tried of them.

use crate::compile::{MAX_VARIABLES, Variables, check_variable, key};
use crate::error::Result;
use crate::text::excerpt;
use std::collections::HashSet;
use std::str::FromStr;

pub const DEFAULT_SETTINGS: u32 = 256;
pub const MAX_SETTINGS: u32 = 10_000;
/// Every number of so many digits is exact as an `f64`.
const MAX_DIGITS: usize = 15;

/// For each parameter, the place of its value.
pub type Setting = Vec<u64>;

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    values: Values,
}

#[derive(Clone, Debug)]
enum Values {
    List(Vec<String>),
    /// In units of the last decimal, so that no step is rounded.
    Range {
        first: i64,
        step: i64,
        count: u64,
        decimals: usize,
    },
}

impl FromStr for Parameter {
    type Err = String;

    fn from_str(text: &str) -> Result<Parameter, String> {
        let form = "write NAME=LOW..HIGH, NAME=LOW..HIGH:STEP or NAME=A,B,C";
        let (name, values) = text.split_once('=').filter(|(_, all)| !all.is_empty()).ok_or(form)?;
        let (name, values) = (name.trim().to_owned(), values.trim());
        check_variable(&name, "")?;
        if regex!(r"^[-+]?[\d.]*\d[^,]*\.\.|^\.\.[-\d]").is_match(values) && !values.contains(',') {
            return Ok(Parameter { name, values: range(values)? });
        }
        let (mut list, mut seen) = (Vec::new(), HashSet::new());
        for value in values.split(',').map(str::trim) {
            check_variable(&name, value)?;
            let more = match value {
                "" => return Err(format!("a value of {name} is empty")),
                _ if regex!(r"\d\.\.[-\d]").is_match(value) => Parameter::listed(range(value)?)?,
                _ => vec![value.to_owned()],
            };
            list.extend(more.into_iter().filter(|value| seen.insert(value.clone())));
        }
        Ok(Parameter { name, values: Values::List(list) })
    }
}

/// Both ends count. Without a step, it is one in the last decimal that is written.
fn range(text: &str) -> Result<Values, String> {
    let range =
        regex!(r"^([-+]?\d+(?:\.\d+)?) *\.\.=? *([-+]?\d+(?:\.\d+)?)(?: *: *(\d+(?:\.\d+)?))?$");
    let malformed = || format!("`{}` is no range such as 1..20 or 0..1:0.25", excerpt(text));
    let found = range.captures(text).ok_or_else(malformed)?;
    let parts = [1, 2, 3].map(|group| {
        found.get(group).map(|it| it.as_str().split_once('.').unwrap_or((it.as_str(), "")))
    });
    let decimals = parts.iter().flatten().map(|(_, fraction)| fraction.len()).max().unwrap_or(0);
    let [first, last, step] = parts.map(|part| {
        let digits = part.map_or("1".into(), |(whole, rest)| format!("{whole}{rest:0<decimals$}"));
        let number = digits.parse::<i64>().ok().filter(|_| decimals <= MAX_DIGITS);
        let number = number.filter(|it| it.unsigned_abs() < 10_u64.pow(MAX_DIGITS as u32));
        number.ok_or(format!("a number in a range has up to {MAX_DIGITS} digits"))
    });
    match (first?, last?, step?) {
        (_, _, 0) => Err("the step of a range must be more than 0".into()),
        (first, last, _) if last < first => {
            Err(format!("`{}` is empty: write the lower end first", excerpt(text)))
        }
        (first, last, step) => {
            Ok(Values::Range { first, step, count: ((last - first) / step + 1) as u64, decimals })
        }
    }
}

impl Parameter {
    fn listed(values: Values) -> Result<Vec<String>, String> {
        let part = Parameter { name: String::new(), values };
        match part.count() <= MAX_SETTINGS.into() {
            true => Ok((0..part.count()).map(|place| part.value(place)).collect()),
            false => Err(format!("a range within a list has up to {MAX_SETTINGS} values")),
        }
    }

    pub fn count(&self) -> u64 {
        match &self.values {
            Values::List(list) => list.len() as u64,
            Values::Range { count, .. } => *count,
        }
    }

    pub fn value(&self, place: u64) -> String {
        match self.values {
            Values::List(ref list) => list[place as usize].clone(),
            Values::Range { first, step, decimals, .. } => {
                let units = (first + step * place as i64) as f64;
                format!("{:.decimals$}", units / 10_f64.powi(decimals as i32))
            }
        }
    }

    pub fn is_range(&self) -> bool {
        matches!(self.values, Values::Range { .. })
    }
}

#[derive(Clone)]
pub struct Space(pub Vec<Parameter>);

impl Space {
    /// Each variable must be set once.
    pub fn check_beside(&self, fixed: &Variables) -> Result<()> {
        let mut seen = HashSet::new();
        for Parameter { name, .. } in &self.0 {
            if fixed.contains_key(name) {
                return refuse!("{name} is set by both --param and --env");
            } else if !seen.insert(name) {
                return refuse!("--param {name} is given twice");
            }
        }
        match seen.len() + fixed.len() > MAX_VARIABLES {
            true => refuse!("a solution may be given up to {MAX_VARIABLES} variables"),
            false => Ok(()),
        }
    }

    /// It stops at the largest `u64`.
    pub fn size(&self) -> u64 {
        self.0.iter().map(Parameter::count).fold(1, u64::saturating_mul)
    }

    pub fn variables(&self, setting: &Setting) -> Variables {
        let each = self.0.iter().zip(setting);
        each.map(|(parameter, place)| (parameter.name.clone(), parameter.value(*place))).collect()
    }

    /// All settings, or `most` of them. They are in an order that the seed draws, so that any
    /// start of it is a fair sample, and a tie favours no end of a range.
    pub fn settings(&self, most: usize, seed: u64) -> Vec<Setting> {
        if self.size() <= most as u64 {
            let order = drawn_order(self.size(), [seed, 0, 0]);
            return order.into_iter().map(|index| self.nth(index)).collect();
        }
        let mut seen = HashSet::new();
        let draws = (1..).flat_map(|attempt| self.spread(most as u64, seed, attempt));
        draws.filter(|setting| seen.insert(setting.clone())).take(most).collect()
    }

    fn nth(&self, mut index: u64) -> Setting {
        let digit = |parameter: &Parameter| {
            let place = index % parameter.count();
            index /= parameter.count();
            place
        };
        self.0.iter().map(digit).collect()
    }

    /// A Latin hypercube: each parameter's values are cut into `count` slices, each used once.
    fn spread(&self, count: u64, seed: u64, attempt: u64) -> Vec<Setting> {
        let mut settings = vec![Setting::new(); count as usize];
        for (column, parameter) in (0..).zip(&self.0) {
            let values = parameter.count();
            let slices = drawn_order(count, [seed, attempt, column]);
            for (setting, slice) in settings.iter_mut().zip(slices) {
                let within = draw(&[seed, attempt, column, slice, 1]) % values;
                let spot = u128::from(slice) * u128::from(values) + u128::from(within);
                setting.push((spot / u128::from(count)) as u64);
            }
        }
        settings
    }
}

/// A number that looks random, and depends only on these.
pub fn draw(causes: &[u64]) -> u64 {
    let bytes = Vec::from_iter(causes.iter().flat_map(|cause| cause.to_le_bytes()));
    let hash = key([&b"tune"[..], &bytes]);
    u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

fn drawn_order(count: u64, [seed, attempt, column]: [u64; 3]) -> Vec<u64> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by_cached_key(|index| draw(&[seed, attempt, column, *index]));
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn values(text: &str) -> String {
        let parameter: Parameter = text.parse().unwrap();
        Vec::from_iter((0..parameter.count()).map(|place| parameter.value(place))).join(" ")
    }

    #[test]
    fn ranges_and_lists_give_their_values_as_written() {
        for (text, expected) in [
            ("K=1..4", "1 2 3 4"),
            ("K=-1..=1", "-1 0 1"),
            ("K=0..10:4", "0 4 8"),
            ("K=0.1..0.3", "0.1 0.2 0.3"),
            ("K=-0.5..0.5:0.25", "-0.50 -0.25 0.00 0.25 0.50"),
            ("K=0.1, 1e-3,fast,0.1", "0.1 1e-3 fast"),
            ("K=1..3,10", "1 2 3 10"),
            ("K=../a,../b", "../a ../b"),
        ] {
            assert_eq!(values(text), expected);
        }
        for text in ["K", "K=", "1K=1", "K=3..1", "K=1..", "K=..3", "K=1..x", "K=1..2:0", "K=1,,2"]
        {
            assert!(text.parse::<Parameter>().is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn settings_are_distinct_within_the_space_and_as_many_as_allowed(
            counts in prop::collection::vec(1..12_u64, 1..4), most in 1..200_usize, seed: u64,
        ) {
            let space = Space(counts.iter().map(|count| format!("K=1..{count}").parse().unwrap()).collect());
            let settings = space.settings(most, seed);
            prop_assert_eq!(HashSet::<_>::from_iter(&settings).len(), most.min(space.size() as usize));
            prop_assert!(settings.iter().all(|it| it.iter().zip(&counts).all(|(place, count)| place < count)));
        }
    }

    #[test]
    fn a_sample_of_a_vast_space_covers_each_range_evenly() {
        let space =
            Space(["A=0..999999999999", "B=0..999999999999"].map(|it| it.parse().unwrap()).into());
        for column in 0..2 {
            let hundredths =
                space.settings(100, 7).into_iter().map(|it| it[column] / 10_000_000_000);
            assert_eq!(HashSet::<_>::from_iter(hundredths).len(), 100);
        }
    }
}
