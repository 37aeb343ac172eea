//! Plays best play in-process on one core, and prints the games a second.
//!
//!     cargo run --release --example in_process [GAMES]

use judge::strategy::{Games, Illegal, Table};
use std::error::Error;
use std::time::Instant;

const PAIRS: usize = 25;

/// Opens each turn with a new card, and takes a pair as soon as both cards are known.
fn best_play(table: &mut Table) -> Result<(), Illegal> {
    let mut seen_at = [0; PAIRS + 1];
    let mut next = 1;
    while next <= 2 * PAIRS {
        let (first, second) = (next, next + 1);
        let value = table.faceup(first)?;
        if seen_at[value] != 0 {
            table.faceup(seen_at[value])?;
            table.matched(first, seen_at[value])?;
            next += 1;
            continue;
        }
        seen_at[value] = first;
        let other = table.faceup(second)?;
        if other == value {
            table.matched(first, second)?;
        } else if seen_at[other] != 0 {
            table.take(second, seen_at[other])?;
        } else {
            seen_at[other] = second;
        }
        next += 2;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let count = std::env::args().nth(1).map_or(Ok(1_000_000), |count| count.parse())?;
    let started = Instant::now();
    let played = Games::shuffles(PAIRS as u32, count).play(best_play)?;
    let rate = f64::from(count) / started.elapsed().as_secs_f64();
    let (flips, wasted) = (played.mean_flips(), played.wasted());
    println!("{count} games of {PAIRS} pairs: {flips:.3} flips a game, {wasted} wasted");
    println!("{rate:.0} games a second");
    Ok(())
}
