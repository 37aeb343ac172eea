//! The three built-in tasks, all about the Memory card game. Only `catalog` and `cli` name it.

mod adapter;
mod by_hand;
mod cases;
mod choice;
mod dialogue;
pub mod game;
mod games;
mod handout;
pub mod icpc;
mod play;
mod questions;
mod recognise;
mod record;
mod seated;
mod sharing;
mod statement;
pub mod strategy;
mod task;
pub mod testdata;
mod view;

pub use choice::{Case, Choice};
pub use games::{STANDARD_PAIRS, STANDARD_SHUFFLES};
pub use recognise::{KEYWORDS, evident_task};
pub use record::Record;
pub use view::{SCRIPT, STYLE};
