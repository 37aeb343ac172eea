//! Tests that need the library's private parts. They start from stored reports.

mod damage;
mod views;

use crate::run::Report;
use serde_json::Value;

/// Holds a wasteful solution, an illegal move, a wrong answer and a compile error.
const STANDARD: &str = include_str!("../fixtures/reports/schema-1.json");
const GAMES: &str = include_str!("../fixtures/release-0.1.0/games.json");
const CASE: &str = include_str!("../fixtures/release-0.1.0/case.json");

fn report(json: &Value) -> Option<Report> {
    Report::parse(&json.to_string()).ok()
}
