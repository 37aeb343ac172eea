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

/// The programs that could be the answer to `task`, without copies.
pub struct Contenders<'a> {
    /// All equally likely.
    pub likeliest: Vec<&'a Candidate>,
    /// For when those earn nothing, as an untouched starter beside `my_test.py` does.
    pub reserves: Vec<&'a Candidate>,
}

pub fn contenders<'a>(all: &'a [Candidate], task: Task, tasks: &[Task]) -> Contenders<'a> {
    let rank = |candidate: &Candidate| {
        let fit = fit(candidate, task, tasks)?;
        Some((fit > Fit::Playing, candidate.is_test, fit))
    };
    let mut ranked = Vec::from_iter(all.iter().filter_map(|one| Some((rank(one)?, one))));
    ranked.sort_by_key(|(rank, _)| *rank);
    let best = ranked.first().map(|(rank, _)| *rank);
    // No game can be played without the word that makes a program evident.
    let last_hope = if task.rules().is_some() { Fit::Playing } else { Fit::Possible };
    let (mut likeliest, mut reserves, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    ranked.retain(|(_, candidate)| seen.insert(candidate.submission.digest()));
    for (rank @ (.., fit), candidate) in ranked {
        if Some(rank) == best {
            likeliest.push(candidate);
        } else if fit <= last_hope {
            reserves.push(candidate);
        }
    }
    Contenders { likeliest, reserves }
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
