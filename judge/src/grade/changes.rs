//! The scores that differ from those of the last run.

use super::record::{Grade, who};
use crate::report::points;
use serde::{Deserialize, Serialize};
use serde_with::rust::double_option;
use std::collections::HashMap;
use std::fmt;

/// What is read of the last `results.json`.
#[derive(Default, Deserialize)]
pub struct LastRun {
    students: Vec<LastGrade>,
}

#[derive(Deserialize)]
struct LastGrade {
    id: String,
    score: Option<f64>,
    /// The first release had no other score.
    #[serde(default, deserialize_with = "double_option::deserialize")]
    judge_score: Option<Option<f64>>,
}

#[derive(Serialize)]
pub struct Change {
    id: String,
    name: String,
    from: Option<f64>,
    to: Option<f64>,
    judge_from: Option<f64>,
    judge_to: Option<f64>,
}

/// A change of the judge's score counts also where a decision hides it.
pub fn changes(last: LastRun, students: &[Grade]) -> Vec<Change> {
    let last = HashMap::<_, _>::from_iter(last.students.iter().map(|old| (&old.id, old)));
    let change = |new: &Grade| {
        let old = last.get(&new.id)?;
        let (from, to) = (old.score, new.score);
        let (judge_from, judge_to) = (old.judge_score.unwrap_or(from), new.judge_score);
        let (id, name) = (new.id.clone(), new.name.clone());
        ((from, judge_from) != (to, judge_to)).then_some(Change {
            id,
            name,
            from,
            to,
            judge_from,
            judge_to,
        })
    };
    students.iter().filter_map(change).collect()
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [from, to, judge_from, judge_to] = [self.from, self.to, self.judge_from, self.judge_to]
            .map(|score| score.map_or("no score".into(), points));
        write!(out, "{}: ", who(&self.name, &self.id))?;
        match from == to {
            true => {
                write!(out, "still {to}, though the judge's score went {judge_from} → {judge_to}")
            }
            false => write!(out, "{from} → {to}"),
        }
    }
}
