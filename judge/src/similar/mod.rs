//! Which programs look copied. It is evidence for a person, and never changes a grade.

mod cohort;
mod fingerprint;
mod pages;
mod pairs;
mod passages;
mod program;
mod tokens;

pub use pages::{INDEX, PAIR_PAGES, TABLE};
pub use pairs::{Search, Similar};
pub use program::{Author, Program};
