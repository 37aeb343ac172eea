//! Which of a student's programs answer which task.

use super::candidate::Candidate;
use super::path::file_name;
use crate::game::Task;
use crate::table::folded;
use std::collections::HashSet;

/// How surely a program is meant for a task, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Evident,
    /// It plays the game, by rules that the assignment does not ask for.
    Playing,
    Possible,
    /// Tried only if the assignment has one task and the student has nothing else.
    Unlikely,
}

/// The programs that could equally well be the answer to `task`, without copies.
pub fn contenders<'a>(all: &'a [Candidate], task: Task, tasks: &[Task]) -> Vec<&'a Candidate> {
    let rank = |candidate: &Candidate| {
        let fit = fit(candidate, task, tasks)?;
        Some((fit > Fit::Playing, candidate.is_test, fit))
    };
    let Some(best) = all.iter().filter_map(rank).min() else { return Vec::new() };
    let fitting: Vec<_> = all.iter().filter(|candidate| rank(candidate) == Some(best)).collect();
    let is_replaced = |old: &Candidate| {
        fitting.iter().any(|new| new.own_path == old.own_path && new.attachment > old.attachment)
    };
    let mut seen = HashSet::new();
    let current = fitting.iter().copied().filter(|candidate| !is_replaced(candidate));
    current.filter(|candidate| seen.insert(candidate.submission.digest())).collect()
}

fn fit(candidate: &Candidate, task: Task, tasks: &[Task]) -> Option<Fit> {
    let is_game = |task: Task| task.rules().is_some();
    // A protocol solution of findPairs need not hold a word that gives it away.
    let is_possible = !is_game(task)
        || !tasks.contains(&Task::FindPairs)
        || folded(file_name(&candidate.own_path)).contains(&task.to_string());
    match meant_for(candidate, tasks) {
        Some(meant) if meant == task => Some(Fit::Evident),
        Some(meant) if is_game(meant) && is_game(task) && !tasks.contains(&meant) => {
            Some(Fit::Playing)
        }
        Some(_) => (tasks.len() == 1).then_some(Fit::Unlikely),
        None => is_possible.then_some(Fit::Possible),
    }
}

/// What the source says, and where that is not enough, its name.
fn meant_for(candidate: &Candidate, tasks: &[Task]) -> Option<Task> {
    let path = folded(&candidate.own_path);
    match candidate.submission.evident_task() {
        Some(Task::Memory) if tasks.contains(&Task::Ioi2010) && !candidate.claims_pairs => {
            Some(Task::Ioi2010)
        }
        None if file_name(&path).contains("findpairs") && !candidate.is_test => {
            Some(Task::FindPairs)
        }
        evident => evident,
    }
}
