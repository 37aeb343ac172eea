//! The rules, free of I/O: decks, dealers, the referee, par and findPairs.

pub mod deal;
pub mod findpairs;
pub mod id;
pub mod moves;
pub mod optimum;
pub mod par;
mod random;
pub mod referee;
pub mod review;
mod task;

pub use deal::{Deal, Deck};
pub use id::{Dealer, GameId};
pub use moves::Move;
pub use referee::{Illegal, Referee, Rules};
pub use task::Task;

/// The most pairs that one game may have.
pub const MAX_PAIRS: u32 = 1_000_000;
