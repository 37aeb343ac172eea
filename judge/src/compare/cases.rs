//! Which findPairs cases were lost and gained.

use crate::game::findpairs::Known;
use crate::run::tasks::findpairs::cases_by_group;
use crate::run::tasks::{NOT_REACHED, RIGHT};
use crate::run::{Case, Feedback, Group, Outcome, Report, Verdict};
use serde::Serialize;

const CASES_TO_SHOW: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub struct CaseChanges {
    pub total: usize,
    /// Right before, and now wrong or not reached.
    pub lost: usize,
    pub gained: usize,
    /// Empty if the feedback level shows no input.
    pub shortest_lost: Vec<Known>,
}

pub fn changes(report: &Report, old: &Outcome, new: &Outcome) -> Result<CaseChanges, String> {
    let groups = cases_by_group(&report.plan, report.seed).map_err(|error| error.to_string())?;
    let (old_marks, new_marks) = (marks(old, &groups)?, marks(new, &groups)?);
    let rights =
        old_marks.chars().zip(new_marks.chars()).map(|(old, new)| (old == RIGHT, new == RIGHT));
    let marked = groups.iter().flatten().zip(rights.clone());
    let mut lost: Vec<&Case> =
        marked.filter(|(_, rights)| *rights == (true, false)).map(|(case, _)| case).collect();
    let lost_count = lost.len();
    lost.sort_by_key(|case| (case.known.as_str().len(), case.known.as_str()));
    // A published example may come up again among the seeded cases.
    lost.dedup();
    let shown = if report.feedback == Feedback::Verdict { 0 } else { CASES_TO_SHOW };
    Ok(CaseChanges {
        total: new_marks.len(),
        lost: lost_count,
        gained: rights.filter(|rights| *rights == (false, true)).count(),
        shortest_lost: lost.iter().take(shown).map(|case| case.known.clone()).collect(),
    })
}

/// One mark for every case of every group.
fn marks(outcome: &Outcome, groups: &[Vec<Case>]) -> Result<String, String> {
    if outcome.verdict == Verdict::CompileError {
        return Ok(groups.iter().flatten().map(|_| NOT_REACHED).collect());
    }
    if !outcome
        .groups
        .iter()
        .map(|group| group.total)
        .eq(groups.iter().map(|cases| Some(cases.len())))
    {
        return Err(format!("{} was judged on other cases", outcome.solution));
    }
    let of_group = |group: &Group| match &group.cases {
        Some(marks) => Ok(marks.clone()),
        None if group.passed == group.total => {
            Ok(RIGHT.to_string().repeat(group.total.unwrap_or(0)))
        }
        None => Err(format!(
            "the report of {} does not say which cases were right: save it with --feedback case",
            outcome.solution
        )),
    };
    outcome.groups.iter().map(of_group).collect()
}
