//! A sandboxed, seeded grader for the Memory card game.
//!
//! Data flows one way: [`game`], [`sandbox`], [`build`], [`run`], [`report`]. Each uses only
//! those before it.

pub mod build;
pub mod error;
pub mod game;
pub mod report;
pub mod run;
pub mod sandbox;
pub mod text;
