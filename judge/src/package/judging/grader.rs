//! Scores results, with the package's own grader where it has one.

use super::{Reported, Station};
use crate::error::Result;
use crate::package::Package;
use crate::package::scoring::{Mark, Marks, Results, code};
use crate::problem::{Tools, Verdict};
use crate::text::excerpt;

type TestResults<'a> = &'a mut dyn FnMut(usize) -> Result<(Verdict, Reported)>;

pub struct Grader<'a> {
    tests: TestResults<'a>,
    station: Option<Station<'a>>,
}

impl Grader<'_> {
    pub fn marks(package: &Package, tools: Tools, tests: TestResults) -> Result<Marks> {
        let program =
            package.grader.as_ref().map(|it| package.build_needed(it, tools)).transpose()?;
        let station =
            |(sources, program)| Station::new(package, sources, program, tools.progress.cancel());
        let station = package.grader.as_ref().zip(program.as_ref()).map(station).transpose()?;
        Marks::of(package, &mut Grader { tests: &mut |place| tests(place), station })
    }
}

impl Results for Grader<'_> {
    fn of_test(&mut self, place: usize) -> Result<(Verdict, Reported)> {
        (self.tests)(place)
    }

    fn grade(&mut self, group: &str, flags: &[String], marks: &[Mark]) -> Result<(Verdict, f64)> {
        const LONGEST_REPLY: u64 = 1000;
        let station = self.station.as_mut().expect("a package with custom grading has a grader");
        let lines = String::from_iter(
            marks.iter().map(|it| format!("{} {:?}\n", code(it.verdict), it.score)),
        );
        let (reply, ending) = station.ask(flags, lines.as_bytes(), LONGEST_REPLY)?;
        let reply = String::from_utf8_lossy(&reply);
        let cause = match (parse_grade(&reply), ending.succeeded()) {
            (Some(grade), true) => return Ok(grade),
            (None, true) => format!("printed `{}`, not a verdict and a score", excerpt(&*reply)),
            (_, false) => station.describe(&ending, "0"),
        };
        Err(station.fault(if group.is_empty() { "data" } else { group }, &cause, None, &ending))
    }
}

fn parse_grade(reply: &str) -> Option<(Verdict, f64)> {
    let (verdict, score) = reply.trim().split_once(char::is_whitespace)?;
    let verdict = match verdict {
        "AC" => Verdict::Accepted,
        "WA" => Verdict::WrongAnswer,
        "TLE" => Verdict::TimeLimit,
        "RTE" => Verdict::RuntimeError,
        "MLE" => Verdict::MemoryLimit,
        "OLE" => Verdict::OutputLimit,
        _ => return None,
    };
    Some((verdict, score.trim().parse().ok().filter(|score: &f64| score.is_finite())?))
}
