//! What a run ends in. Opens one that was saved as JSON, unless no run could have written it.

use super::streamed::Streamed;
use crate::catalog;
use crate::error::{Blame, Result};
use crate::problem::{FAILED, Feedback, Group, Limits, NOT_REACHED, Outcome, Plan, RIGHT};
use crate::text::{self, excerpt, one_line};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_with::{DisplayFromStr, serde_as};
use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::Path;

/// The version of the format of a report, and of the outcomes in it.
pub const SCHEMA: u32 = 1;
/// Room for the largest run, several times over.
const MAX_BYTES: u64 = 1 << 30;

/// The plan and the results are read apart, since their problems have a say in that.
#[serde_as]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report<P = Plan, R = Outcome> {
    pub schema: u32,
    /// A string in JSON, because 64 bits do not survive every reader.
    #[serde_as(as = "DisplayFromStr")]
    pub seed: u64,
    /// The protection that was in force.
    pub sandbox: String,
    pub plan: P,
    pub feedback: Feedback,
    pub results: Vec<R>,
}

type Saved = Report<Box<RawValue>, Streamed>;

impl Report {
    /// Whether a path names a saved report and not a solution.
    pub fn is_saved_at(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    }

    pub fn load(path: &Path) -> Result<Report> {
        #[derive(Deserialize)]
        struct Versioned {
            schema: u32,
        }
        let name = text::path_name(path);
        let cannot_read = format!("cannot read {name}");
        let mut file = File::open(path).blame_input(&cannot_read)?;
        if file.metadata().is_ok_and(|found| found.len() > MAX_BYTES) {
            return refuse!("{name} is larger than the limit of {} MiB", MAX_BYTES >> 20);
        }
        let saved = read_json::<Saved>(&file);
        let schema = saved.as_ref().map(|saved| saved.schema).ok().or_else(|| {
            file.rewind().ok().and_then(|()| read_json::<Versioned>(&file).ok()).map(|it| it.schema)
        });
        if let Some(schema) = schema.filter(|&schema| schema != SCHEMA) {
            let remedy =
                if schema > SCHEMA { "upgrade the judge" } else { "no release wrote that" };
            return refuse!(
                "{name} has schema {schema}, and this judge reads schema {SCHEMA}: {remedy}"
            );
        }
        let context = match &saved {
            Err(cause) if cause.is_io() => cannot_read,
            _ => format!("{name} is damaged, or is no report of `judge run --format json`"),
        };
        let report = saved.map_err(Into::into).and_then(Report::with_plan);
        let report = report.map_err(|cause| one_line(cause.to_string())).blame_input(context)?;
        for outcome in &report.results {
            let context =
                format!("{name} is damaged in the result of {}", excerpt(&outcome.solution));
            check_outcome(outcome, &report.plan).blame_input(context)?;
        }
        Ok(report)
    }

    #[cfg(test)]
    pub fn parse(json: &str) -> Result<Report, Box<dyn std::error::Error>> {
        Report::with_plan(serde_json::from_str(json)?)
    }

    fn with_plan(saved: Saved) -> Result<Report, Box<dyn std::error::Error>> {
        let Saved { schema, seed, sandbox, plan, feedback, results } = saved;
        let results = Vec::from_iter(results.into_iter().map(|Streamed(outcome)| outcome));
        let plan = catalog::read_plan(plan.get(), results.first().ok_or("it holds no result")?)?;
        Ok(Report { schema, seed, sandbox, plan, feedback, results })
    }
}

fn read_json<T: DeserializeOwned>(file: &File) -> serde_json::Result<T> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    let text =
        decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(file.take(MAX_BYTES));
    serde_json::from_reader(BufReader::new(text))
}

fn check_outcome(outcome: &Outcome, plan: &Plan) -> Result<(), String> {
    catalog::of(outcome).map(|task| task.size_of(plan)).transpose()?;
    Limits::check_seconds(outcome.limits.cpu_seconds)?;
    outcome.limits.total_cpu_seconds.map(Limits::check_total_seconds).transpose()?;
    Limits::check_mib(outcome.limits.memory_mib)?;
    outcome.groups.iter().try_for_each(check_marks)?;
    let Some(details) = &outcome.details else { return Ok(()) };
    if outcome.score.is_some() != plan.0.is_scored() {
        return Err("the standard suite has a score, and other tests have none".into());
    }
    details.check(outcome, plan)
}

fn check_marks(group: &Group) -> Result<(), String> {
    let Some(marks) = &group.cases else { return Ok(()) };
    let is_sound = marks.chars().all(|mark| [RIGHT, FAILED, NOT_REACHED].contains(&mark))
        && (group.passed, group.total) == (Some(marks.matches(RIGHT).count()), Some(marks.len()));
    is_sound
        .then_some(())
        .ok_or_else(|| format!("the marks of the group {} do not add up", excerpt(&group.name)))
}
