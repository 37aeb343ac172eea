//! Plays a strategy in-process.
