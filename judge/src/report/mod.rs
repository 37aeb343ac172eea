//! A [`crate::run::Report`] as text or as a page. Nothing here runs a solution.

mod command;
pub mod html;
mod ranking;
pub mod text;
mod view;

pub use command::repeat_command;
pub use ranking::{Ranked, ranking};
pub use view::points;
