//! The class's losses, grouped by kind, so that the teacher knows what to go over.

use super::record::{Grade, Mark, Results, Standing};
use crate::catalog::Task;
use crate::problem::Terms;
use crate::sheet::Tone;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub struct Mistake<'a> {
    pub task: Task,
    /// A verdict, or `wasted-` and what the task measures.
    pub kind: String,
    /// In the words of its first student's result.
    pub example: String,
    pub students: Vec<&'a Grade>,
}

/// The commonest first.
pub fn mistakes(results: &Results) -> Vec<Mistake<'_>> {
    let mut by_kind = BTreeMap::new();
    for grade in &results.students {
        for mark in &grade.tasks {
            let Some((kind, example)) = loss(mark) else { continue };
            let pattern = if mark.verdict == Standing::NoSubmission { "" } else { &example };
            let key = (mark.task.id(), kind.clone(), without_particulars(pattern));
            let new = Mistake { task: mark.task, kind, example, students: Vec::new() };
            by_kind.entry(key).or_insert(new).students.push(grade);
        }
    }
    let mut mistakes: Vec<Mistake> = by_kind.into_values().collect();
    mistakes.sort_by_key(|mistake| Reverse(mistake.students.len()));
    mistakes
}

fn loss(mark: &Mark) -> Option<(String, String)> {
    match mark.verdict {
        Standing::NotGraded => None,
        Standing::ACCEPTED => {
            let lost = mark.groups.iter().find(|group| Tone::of_group(group) != Tone::Good)?;
            let points_lost = || format!("{}: {}", lost.name, lost.note);
            let Terms { unit, is_measured, .. } = mark.task.terms();
            let kind = if is_measured { format!("wasted-{unit}s") } else { "lost-points".into() };
            Some((kind, mark.waste.clone().unwrap_or_else(points_lost)))
        }
        verdict => Some((verdict.to_string(), mark.message.clone())),
    }
}

/// Two messages are of one kind if they differ only in their letters, numbers and quotations.
fn without_particulars(message: &str) -> String {
    let particulars = regex!(r"`[^`]*`|-?\d[\d,]*|\b(?:an?|[A-Z])\b|s\b");
    particulars.replace_all(message, "").into_owned()
}
