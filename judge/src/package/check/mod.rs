//! `judge check`: whether a package's data, validators and example submissions bear each other out.

mod inputs;
mod outputs;
mod report;
mod submissions;

pub use report::Report;

use super::Package;
use super::read::programs_in;
use super::timing::Examiner;
use crate::error::{Error, Result};
use crate::problem::{Tools, in_order};
use report::Finding;
use std::ops::ControlFlow::Continue;

type Job<'a> = Box<dyn Fn() -> Result<Vec<Finding>> + Sync + 'a>;

/// An error is the host's fault. `time_limit` takes the place of the package's.
pub fn check(package: &Package, tools: Tools, time_limit: Option<f64>) -> Result<Report> {
    let (examiner, mut report) = (&Examiner::new(package, tools), Report::of(package));
    let examples =
        or_finding(package.examples(tools.builder), &mut report.findings)?.unwrap_or_default();
    // The builds need no order, so they share the cores with the validators' checks.
    let mut jobs: Vec<Job> = vec![
        Box::new(|| inputs::check(package, tools)),
        Box::new(|| outputs::check(examiner)),
        Box::new(|| statement(package, tools)),
    ];
    for example in &examples {
        if let Ok(source) = &example.source
            && examiner.recall(example, source).is_none()
        {
            jobs.push(Box::new(move || examiner.build(example, source).map(|_| Vec::new())));
        }
    }
    let each = |_: &mut (), index: usize| {
        let mut findings = Vec::new();
        let found = or_finding(jobs[index](), &mut findings)?;
        Ok(Continue(found.unwrap_or(findings)))
    };
    report.findings.extend(in_order(tools.jobs, jobs.len(), || Ok(()), each)?.concat());
    if examiner.validators().is_ok() {
        let checked = submissions::check(examiner, &examples, time_limit, &mut report);
        or_finding(checked, &mut report.findings)?;
    }
    report.findings.extend(left_out(package));
    Ok(report)
}

/// What is wrong with the package is a finding, and only the host's fault stays an error.
fn or_finding<T>(result: Result<T>, findings: &mut Vec<Finding>) -> Result<Option<T>> {
    match result {
        Err(error @ Error::Host(_)) => Err(error),
        other => Ok(other.map_err(|error| findings.push(Finding::wrong(error.to_string()))).ok()),
    }
}

fn statement(package: &Package, tools: Tools) -> Result<Vec<Finding>> {
    Ok(package.page(tools.builder)?.omissions.iter().cloned().map(Finding::skipped).collect())
}

fn left_out(package: &Package) -> Vec<Finding> {
    let has = |folder: &str| programs_in(&package.tree, folder).is_ok_and(|all| !all.is_empty());
    let has_samples = package.root.subgroups().any(|group| group.name == "sample");
    let lacking = (!has_samples).then(|| "it has no sample".to_owned()).into_iter();
    let unused = ["answer_validators", "input_visualizer", "output_visualizer"]
        .into_iter()
        .filter(|it| has(it));
    lacking
        .chain(unused.map(|folder| format!("{folder}/ is not run")))
        .map(Finding::skipped)
        .collect()
}
