//! Which tests were lost and gained, of those that are only right or wrong.

use crate::catalog;
use crate::problem::{Feedback, Group, Outcome, Verdict};
use crate::run::Report;
use compact_str::CompactString;
use serde::Serialize;
use std::collections::HashSet;

const CASES_TO_SHOW: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub struct CaseChanges {
    pub total: usize,
    /// Right before, and now wrong or not reached.
    pub lost: usize,
    pub gained: usize,
    /// Selectors. Empty if the feedback level shows no input.
    pub shortest_lost: Vec<String>,
}

pub fn changes(report: &Report, old: &Outcome, new: &Outcome) -> Result<CaseChanges, String> {
    let planned = catalog::of(new).map(|task| task.tests(&report.plan, report.seed));
    let planned = planned.transpose().map_err(|error| error.to_string())?;
    let total = planned.as_ref().map(Vec::len);
    let (before, now) = (accepted(old, total)?, accepted(new, total)?);
    let lost: HashSet<&str> = before.difference(&now).map(CompactString::as_str).collect();
    let mut shortest: Vec<&str> = match &planned {
        Some(tests) => tests
            .iter()
            .filter(|test| lost.contains(&*test.name))
            .map(|test| &*test.selector)
            .collect(),
        None => lost.iter().copied().collect(),
    };
    shortest.sort_by_key(|selector| (selector.len(), *selector));
    // One input may come up in several groups.
    shortest.dedup();
    let shown = if report.feedback == Feedback::Verdict { 0 } else { CASES_TO_SHOW };
    Ok(CaseChanges {
        total: total.unwrap_or(old.tests.len().max(new.tests.len())),
        lost: lost.len(),
        gained: now.difference(&before).count(),
        shortest_lost: shortest.into_iter().take(shown).map(str::to_owned).collect(),
    })
}

fn accepted(outcome: &Outcome, planned: Option<usize>) -> Result<HashSet<CompactString>, String> {
    let Outcome { solution, groups, tests, verdict, .. } = outcome;
    let is_outermost = |group: &&Group| {
        !groups.iter().any(|outer| group.name.starts_with(&format!("{}/", outer.name)))
    };
    let judged = groups
        .iter()
        .filter(is_outermost)
        .filter_map(|group| group.total)
        .fold(0, usize::saturating_add);
    if *verdict != Verdict::CompileError && planned.is_some_and(|planned| planned != judged) {
        return Err(format!("{solution} was judged on other cases"));
    }
    if groups.iter().any(|group| group.cases.is_none() && group.passed != group.total) {
        let remedy = "save it with --feedback case";
        return Err(format!(
            "the report of {solution} does not say which cases were right: {remedy}"
        ));
    }
    let right = tests.iter().filter(|test| test.verdict == Verdict::Accepted);
    Ok(right.map(|test| test.name).collect())
}
