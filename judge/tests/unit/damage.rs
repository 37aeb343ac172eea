//! A saved report may come from anyone.

use super::{CASE, GAMES, report};
use crate::problem::Feedback;
use crate::report::{html, text};
use anstream::adapter::strip_str;
use serde_json::{Value, json};

include!("../cli/support/harmless.rs");

/// The JSON pointer of every value in `value`, with no more than a few items of each array.
fn pointers(value: &Value, at: String) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(items) => (0..2).map(|index| index.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    let below = inner.into_iter().flat_map(|(key, value)| pointers(value, format!("{at}/{key}")));
    below.chain([at.clone()]).collect()
}

#[test]
fn no_field_of_a_saved_report_can_do_harm() {
    let [mut sound, mut case] =
        [GAMES, CASE].map(|json| serde_json::from_str::<Value>(json).unwrap());
    let mut foreign = json!(report(&sound).unwrap().results[1]);
    foreign["task"] = json!("elsewhere");
    sound["results"].as_array_mut().unwrap().extend([case["results"][0].take(), foreign]);
    sound["results"][1]["failure"]["stderr"] = json!("words");
    sound["results"][1]["failure"]["diagnostics"] = json!("words");
    let wide_deck: Vec<String> = (1..=100).chain(1..=100).map(|value| value.to_string()).collect();
    let values = [
        json!("::error:: \n::error::\x1b[2J\u{9b}\u{202e}</script><img src=x>##[error] ".repeat(9)),
        json!(""),
        json!(wide_deck.join(" ")),
        json!("ioi2010"),
        json!("faceup 99"),
        json!("shuffle-1000000-0"),
        json!(0),
        json!(u64::MAX),
        json!(-1e308),
        json!(false),
        json!([]),
        json!(null),
    ];
    let mut tried = 0;
    for pointer in pointers(&sound, String::new()) {
        for value in &values {
            let mut damaged = sound.clone();
            *damaged.pointer_mut(&pointer).unwrap() = value.clone();
            let Some(report) = report(&damaged) else { continue };
            let mut shown = vec![(text::render(&report), html::render(&report))];
            for outcome in &report.results {
                for game in outcome.details.iter().flat_map(|details| details.kept()) {
                    let text = text::replay(outcome, &game, Feedback::Full).unwrap();
                    shown.push((text, html::replay(outcome, &game, Feedback::Full).unwrap()));
                }
            }
            for (text, page) in shown {
                assert!(!text.contains("\x1b[2J") && !page.contains("<img"), "{pointer}");
                assert_harmless(&strip_str(&text).to_string());
            }
            tried += 1;
        }
    }
    assert!(tried > 200, "{tried}");
}
