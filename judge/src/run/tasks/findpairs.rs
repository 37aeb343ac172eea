//! The suite of `findpairs`.

use super::sharing::{self, Marked};
use super::{Earned, Findings, Suite};
use crate::error::Result;
use crate::game::findpairs::Class;
use crate::run::trial::Trial;
use crate::run::{Case, Plan, testdata};
use crate::text::counted;

pub(super) struct FindPairs;

/// The cases of `examples`, `common` and `edge`, each shortest first.
pub fn standard_cases(seed: u64) -> Result<[Vec<Case>; 3]> {
    let layouts = |is_edge: bool| {
        let classes = Class::all().filter(|class| (class.unseen == 1) == is_edge);
        classes
            .map(|class| Case { known: class.layout(seed), answer: class.answer() as i64 })
            .collect()
    };
    Ok([shortest_first(testdata::published()?.into_cases()?), layouts(false), layouts(true)])
}

/// A plan's cases in the order in which they are judged and marked.
pub fn cases_by_group(plan: &Plan, seed: u64) -> Result<Vec<Vec<Case>>> {
    match plan {
        Plan::Cases { cases } => Ok(vec![shortest_first(cases.clone())]),
        _ => standard_cases(seed).map(Vec::from),
    }
}

fn shortest_first(mut cases: Vec<Case>) -> Vec<Case> {
    cases.sort_by_key(|case| case.known.as_str().len());
    cases
}

impl Suite for FindPairs {
    fn points(&self) -> &'static [(&'static str, f64)] {
        &[("examples", 10.0), ("common", 50.0), ("edge", 40.0)]
    }

    fn cpu_seconds(&self) -> f64 {
        2.0
    }

    fn total_cpu_seconds(&self) -> f64 {
        200.0
    }

    fn size_of(&self, plan: &Plan) -> f64 {
        match plan {
            Plan::Cases { cases } => cases.len() as f64 / Class::all().count() as f64,
            _ => 1.0,
        }
    }

    fn check(&self, plan: &Plan) -> Result<(), String> {
        match plan {
            Plan::Cases { cases } if cases.is_empty() => Err("there are no cases".into()),
            Plan::Standard | Plan::Extended { .. } | Plan::Cases { .. } => Ok(()),
            Plan::Games { .. } | Plan::Game { .. } | Plan::Deck { .. } => {
                Err("findpairs has cases, not games: choose them with --testdata or --case".into())
            }
        }
    }

    fn judge(&self, trial: &Trial) -> Result<Findings> {
        let groups = cases_by_group(&trial.settings.plan, trial.settings.seed)?;
        trial.progress.planned(groups.iter().map(Vec::len).sum());
        let marked = sharing::mark(trial, &groups)?;
        let groups = marked.iter().map(earned).collect();
        let faults = marked.into_iter().filter_map(|group| group.first_fault);
        let fault = faults
            .min_by_key(|(_, failure)| failure.case.as_ref().map(|case| case.known.as_str().len()));
        Ok(Findings { fault, groups, ..Findings::default() })
    }
}

fn earned(group: &Marked) -> Earned {
    let (right, total) =
        (group.marks.matches(sharing::RIGHT).count(), counted(group.marks.len(), "case"));
    let note = match &group.first_fault {
        None => format!("all {total} right"),
        Some(_) if group.marks.contains(sharing::NOT_REACHED) => {
            format!("stopped with {right} of {total} right")
        }
        Some(_) => format!("{} of {total} right", indicatif::HumanCount(right as u64)),
    };
    Earned { share: f64::from(group.first_fault.is_none()), note, cases: Some(group.marks.clone()) }
}
