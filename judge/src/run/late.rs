//! The `[late]` table of `judge.toml`, and times as teachers and their spreadsheets write them.

use jiff::civil::{Date, DateTime, Time};
use jiff::{SignedDuration, Span, SpanRelativeTo};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeSet;

#[rustfmt::skip]
const DATES: [&str; 12] = [
    "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%d-%b-%y",
    "%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y",
];

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct LatePolicy {
    #[serde(deserialize_with = "due")]
    pub due: Option<DateTime>,
    #[serde(deserialize_with = "grace")]
    pub grace: SignedDuration,
    #[serde(alias = "loss_per_day", deserialize_with = "loss")]
    pub loss_per_day: Option<Loss>,
    #[serde(alias = "cut_off", alias = "cutoff", deserialize_with = "cut_off")]
    pub cut_off: Option<CutOff>,
}

#[derive(Clone, Copy, Debug)]
pub enum Loss {
    Points(f64),
    /// Of full marks.
    Percent(f64),
}

#[derive(Clone, Copy, Debug)]
pub enum CutOff {
    At(DateTime),
    /// The student's own due time.
    After(SignedDuration),
}

impl LatePolicy {
    pub fn costs_points(&self) -> bool {
        self.loss_per_day.is_some() || self.cut_off.is_some()
    }
}

/// On the platform's clock, which names no time zone. A day alone lasts to its end.
pub fn parse_time(text: &str) -> Result<DateTime, String> {
    let parts =
        regex!(r"(?i)^(?:[a-z]+day,? )?(.+?)(?:(?:,? |T)(\d\d?):(\d\d)(?::(\d\d))? ?([ap]m)?)?$");
    let unreadable = || "write a time as 2027-03-01 or 2027-03-01 17:00, with no zone".to_owned();
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let found = parts.captures(&text).ok_or_else(unreadable)?;
    let dates = DATES.iter().flat_map(|format| Date::strptime(format, &found[1]));
    let dates = Vec::from_iter(BTreeSet::from_iter(dates.filter(|date| date.year() >= 2000)));
    let date = match dates[..] {
        [date] => date,
        [one, other] => return Err(format!("it could be {one} or {other}: write it that way")),
        _ => return Err(unreadable()),
    };
    let number = |group| found.get(group).and_then(|it| it.as_str().parse::<i8>().ok());
    let is_afternoon = found.get(5).map(|half| half.as_str().eq_ignore_ascii_case("pm"));
    let time = match (number(2), is_afternoon) {
        (None, _) => Time::new(23, 59, 59, 0),
        (Some(hour), is_afternoon) => {
            let hour = is_afternoon.map_or(hour, |it| hour % 12 + 12 * i8::from(it));
            Time::new(hour, number(3).unwrap_or(0), number(4).unwrap_or(0), 0)
        }
    };
    time.map(|time| date.to_datetime(time)).map_err(|_| unreadable())
}

/// Such as `15m` or `2 days 3 hours`.
pub fn parse_length(text: &str) -> Result<SignedDuration, String> {
    let span = text.trim().to_lowercase().parse::<Span>();
    let length = span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    let length = length.ok().filter(|length| !length.is_negative());
    length.ok_or_else(|| "write a length with its unit, such as \"15 min\" or \"3 days\"".into())
}

/// A value's text, whether or not it stands in quotes.
pub fn quoted_or_not<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Ok(match toml::Value::deserialize(input)? {
        toml::Value::String(text) => text,
        toml::Value::Datetime(moment) => moment.to_string(),
        other => other.to_string(),
    })
}

fn due<'de, D: Deserializer<'de>>(input: D) -> Result<Option<DateTime>, D::Error> {
    parse_time(&quoted_or_not(input)?).map(Some).map_err(D::Error::custom)
}

fn grace<'de, D: Deserializer<'de>>(input: D) -> Result<SignedDuration, D::Error> {
    parse_length(&quoted_or_not(input)?).map_err(D::Error::custom)
}

fn loss<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Loss>, D::Error> {
    let text = quoted_or_not(input)?;
    match (text.trim().trim_end_matches('%').trim().parse(), text.contains('%')) {
        (Ok(percent @ 0.0..=100.0), true) => Ok(Some(Loss::Percent(percent))),
        (Ok(points @ 0.0..=f64::MAX), false) => Ok(Some(Loss::Points(points))),
        _ => Err(D::Error::custom("a loss is in points, such as 10, or a share, such as \"10%\"")),
    }
}

fn cut_off<'de, D: Deserializer<'de>>(input: D) -> Result<Option<CutOff>, D::Error> {
    let text = quoted_or_not(input)?;
    let either = parse_time(&text).map(CutOff::At).or_else(|cause| {
        parse_length(&text)
            .map(CutOff::After)
            .map_err(|_| format!("{cause}; or a length, such as \"3 days\""))
    });
    either.map(Some).map_err(D::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_as_it_was_saved_or_not_at_all() {
        for text in [
            "2027-03-15 17:05",
            "2027-03-15T17:05:00",
            "15.03.2027 17:05",
            "3/15/27 5:05 PM",
            "15/03/2027  17:05:00",
            "Monday, 15 March 2027, 5:05\u{202f}pm",
            "Monday, March 15, 2027, 5:05 PM",
        ] {
            assert_eq!(parse_time(text).unwrap().to_string(), "2027-03-15T17:05:00", "{text}");
        }
        assert_eq!(parse_time("15-Mar-27").unwrap().to_string(), "2027-03-15T23:59:59");
        assert_eq!(parse_time("2027-03-15 12:30 AM").unwrap().hour(), 0);
        assert!(parse_time("3/4/2027").unwrap_err().contains("2027-03-04 or 2027-04-03"));
        for text in ["", "soon", "46461", "2027-02-30", "2027-03-15 25:00", "2027-03-15T17:05Z"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}
