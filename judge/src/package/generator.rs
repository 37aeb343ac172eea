//! Runs `generators/seeded`, and an accepted submission for the answers.

use super::Package;
use super::judging::Station;
use super::read::{Sources, programs_in};
use super::timing::Examiner;
use crate::compile::Program;
use crate::error::Result;
use crate::problem::{Tools, in_order};
use std::ops::{ControlFlow::Continue, Range};
use std::path::Path;

const NAME: &str = "seeded";
const MAX_FILE_BYTES: u64 = 256 << 20;

pub struct Generator<'a> {
    package: &'a Package,
    tools: Tools<'a>,
    inputs: (Sources, Program),
    answers: Answers,
}

enum Answers {
    Empty,
    SameAsInput,
    By(Box<(Sources, Program)>),
}

/// What the generator is given for one test. It fits any language's `int`, and no two tests of
/// one seed share it. Saved reports rely on this never changing.
pub fn argument(seed: u64, index: u32) -> u32 {
    const MASK: u32 = i32::MAX as u32;
    let [a, b, c, d, ..] = *blake3::hash(&seed.to_le_bytes()).as_bytes();
    let start = u32::from_le_bytes([a, b, c, d]).wrapping_add(index) & MASK;
    // Simple generators give like numbers for neighbouring seeds. Each step here can be undone.
    let mix = |number: u32, odd: u32| (number ^ (number >> 15)).wrapping_mul(odd) & MASK;
    [0x2c1b_3c6d, 0x297a_2d39, 1].into_iter().fold(start, mix)
}

impl Package {
    fn generators(&self) -> Vec<String> {
        let mut paths = programs_in(&self.tree, "generators").unwrap_or_default();
        paths.retain(|path| Path::new(path).file_stem().is_some_and(|stem| stem == NAME));
        paths
    }

    pub(super) fn has_generator(&self) -> bool {
        !self.generators().is_empty()
    }

    pub(super) fn generator_path(&self) -> Result<String, String> {
        match &self.generators()[..] {
            [only] => Ok(only.clone()),
            [] => Err(format!("{} has no program generators/{NAME} to make tests with", self.id)),
            several => Err(format!("{} has {}: keep one", self.id, several.join(" and "))),
        }
    }

    /// They are of the kind that its own tests have.
    fn answers(&self, tools: Tools) -> Result<Answers> {
        let is_dialogue = self.metadata.is_interactive || self.metadata.passes > 1;
        let own = self.tests.last().map(|test| (&test.input, test.answer.as_ref()));
        match own.filter(|_| !self.validators.is_empty()) {
            Some((_, answer)) if answer.is_none_or(|it| it.bytes <= 1) => {
                return Ok(Answers::Empty);
            }
            Some((input, Some(answer))) if is_dialogue && input.hash == answer.hash => {
                return Ok(Answers::SameAsInput);
            }
            Some(_) if is_dialogue => {
                return refuse!(
                    "{}'s validator reads answer files, which no submission to a dialogue can make",
                    self.id
                );
            }
            None if is_dialogue => return Ok(Answers::Empty),
            _ => {}
        }
        let mut examples = self.examples(tools.builder)?;
        examples.retain(|it| it.name.starts_with("accepted/") && it.source.is_ok());
        let chosen = examples.iter().min_by_key(|it| !it.is_model);
        let Some((example, Ok(source))) = chosen.map(|it| (it, &it.source)) else {
            return refuse!(
                "{} has no accepted submission that runs here to make answers with",
                self.id
            );
        };
        let path = format!("submissions/{}", example.name);
        match Examiner::new(self, tools).build(example, source)? {
            Ok(program) => Ok(Answers::By((Sources { path, files: Vec::new() }, program).into())),
            Err((fault, failure)) => Err(self.fault(&path, &fault.message, &failure.diagnostics)),
        }
    }
}

impl<'a> Generator<'a> {
    pub fn new(package: &'a Package, tools: Tools<'a>) -> Result<Self> {
        let path = package.generator_path().map_err(crate::error::Error::Input)?;
        let sources = Sources::read(&package.tree, &path)?;
        let program = package.build_needed(&sources, tools)?;
        Ok(Generator {
            package,
            tools,
            inputs: (sources, program),
            answers: package.answers(tools)?,
        })
    }

    /// Gives `keep` each test's index, input and answer. `args` are those of a solution.
    pub fn make<'s, T: Send>(
        &'s self,
        (seed, indices): (u64, Range<u32>),
        args: &[String],
        keep: impl Fn(u32, &[u8], &[u8]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let Generator { package, tools, inputs, answers } = self;
        let station = |built: &'s (Sources, Program)| {
            Station::new(package, &built.0, &built.1, tools.progress.cancel())
        };
        let solver = if let Answers::By(solver) = answers { Some(&**solver) } else { None };
        let stations = || Ok((station(inputs)?, solver.map(station).transpose()?));
        let each = |(generator, solver): &mut (Station, Option<Station>), offset: usize| {
            let index = indices.start + offset as u32;
            let given = [argument(seed, index).to_string()];
            let place = format!("the test for the argument {}", given[0]);
            let input = ask(generator, &place, &given, &[])?;
            if offset == 0 && ask(generator, &place, &given, &[])? != input {
                let cause =
                    "prints another input each time; it must take all its chance from its argument";
                return Err(package.fault(&place, &format!("{} {cause}", inputs.0.path), ""));
            }
            let answer = solver.as_mut().map(|it| ask(it, &place, args, &input)).transpose()?;
            let plain: &[u8] = if matches!(answers, Answers::SameAsInput) { &input } else { &[] };
            tools.progress.judged(1);
            keep(index, &input, answer.as_deref().unwrap_or(plain)).map(Continue)
        };
        tools.progress.planned(indices.len());
        in_order(tools.jobs, indices.len(), stations, each)
    }
}

fn ask(station: &mut Station, place: &str, arguments: &[String], input: &[u8]) -> Result<Vec<u8>> {
    let (output, ending) = station.ask(arguments, input, MAX_FILE_BYTES)?;
    let cause = match output.len() as u64 > MAX_FILE_BYTES {
        true => format!("printed more than {} MiB", MAX_FILE_BYTES >> 20),
        false if ending.succeeded() => return Ok(output),
        false => station.describe(&ending, "0"),
    };
    Err(station.fault(place, &cause, None, &ending))
}

#[cfg(test)]
mod tests {
    use super::argument;
    use std::collections::HashSet;

    #[test]
    fn arguments_are_distinct_fit_an_int_and_never_change() {
        let all: HashSet<u32> = (0..100_000).map(|index| argument(7, index)).collect();
        assert!(all.len() == 100_000 && all.iter().all(|it| i32::try_from(*it).is_ok()));
        assert_eq!(
            [argument(1, 0), argument(1, 1), argument(u64::MAX, 99_999)],
            [30_791_095, 22_583_066, 294_809_801]
        );
    }
}
