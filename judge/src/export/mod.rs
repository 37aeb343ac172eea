//! The tasks as packages for other platforms. Each carries this program, so the rules exist once.

mod bundle;
pub mod gradescope;
pub mod icpc;
mod runtime;

pub use bundle::{Bundle, check_vacant, is_zip};
pub use runtime::{Runtime, STATIC_BUILD};
