//! Which of a student's programs answer which task.

use super::candidate::Candidate;
use crate::catalog::Task;
use crate::problem::Fit;
use std::collections::HashSet;

/// The programs that could be the answer to `task`, without copies.
pub struct Contenders<'a> {
    /// All equally likely.
    pub likeliest: Vec<&'a Candidate>,
    /// For when those earn nothing, as an untouched starter beside `my_test.py` does.
    pub reserves: Vec<&'a Candidate>,
}

pub fn contenders<'a>(all: &'a [Candidate], task: Task, tasks: &[Task]) -> Contenders<'a> {
    let assigned = Vec::from_iter(tasks.iter().map(|task| task.id()));
    let rank = |candidate: &Candidate| {
        // A test is named after what it tests.
        let path = if candidate.is_test { "" } else { &candidate.own_path };
        let fit = task.fit(&candidate.submission, path, &assigned)?;
        Some((fit > Fit::Related, candidate.is_test, fit))
    };
    let mut ranked = Vec::from_iter(all.iter().filter_map(|one| Some((rank(one)?, one))));
    ranked.sort_by_key(|(rank, _)| *rank);
    let best = ranked.first().map(|(rank, _)| *rank);
    let (mut likeliest, mut reserves, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    ranked.retain(|(_, candidate)| seen.insert(candidate.submission.digest()));
    for (rank @ (.., fit), candidate) in ranked {
        if Some(rank) == best {
            likeliest.push(candidate);
        } else if fit <= Fit::Possible {
            reserves.push(candidate);
        }
    }
    Contenders { likeliest, reserves }
}
