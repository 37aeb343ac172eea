//! The rules, tested in-process against searches and models that share no code with them.

mod dealers;
mod findpairs;
mod moves;
mod optimum;
mod par;
mod players;
mod referee;
mod review;
mod search;

use proptest::test_runner::{Config, RngSeed};

/// The same generated cases in every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The rows of a tab-separated table, below its header.
fn rows<const COLUMNS: usize>(table: &str) -> Vec<[&str; COLUMNS]> {
    let cells = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    cells.map(|row| row.try_into().unwrap()).collect()
}
