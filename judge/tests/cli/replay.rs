//! `judge replay` in a terminal.

use crate::support::{Scratch, json_of, judge, stderr_of, stdout_of};
use crate::text_output::assert_harmless;
use anstream::adapter::strip_str;
use judge::report::{html, text};
use judge::run::{Feedback, Report};
use serde_json::{Value, json};

const TWO_PASS: &str = "solutions/memory/accepted/two_pass.cpp";
const RANDOM: &str = "solutions/memory/accepted/random.c";
const SAME_CARD: &str = "solutions/memory/illegal-move/same_card_twice.py";

fn replay(arguments: &[&str], status: i32) -> String {
    stdout_of(judge().arg("replay").args(arguments), status)
}

/// The sum of the numbers that stand before `words`.
fn total(text: &str, words: &str) -> u64 {
    let number =
        |(end, _)| text[..end].rsplit(' ').next().unwrap().replace(',', "").parse::<u64>().unwrap();
    text.match_indices(words).map(number).sum()
}

#[test]
fn the_board_is_shown_turn_by_turn() {
    insta::assert_snapshot!(replay(&[TWO_PASS, "--deck", "1 2 1 3 3 2"], 0));
}

#[test]
fn a_failing_game_ends_with_its_fault() {
    insta::assert_snapshot!(replay(&[SAME_CARD, "--deck", "1 2 1 2"], 1));
}

#[test]
fn ioi_cards_show_letters() {
    let text = replay(&["solutions/ioi2010/accepted/two_pass.cpp", "--game", "repeated-25-0"], 0);
    assert!(text.contains("card 1 shows A, card 2 shows B\n  [ A| B] ·"), "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

#[test]
fn reasons_and_answers_need_full_feedback() {
    for format in ["text", "html"] {
        let at =
            |level| [TWO_PASS, "--deck", "1 2 1 3 3 2", "--format", format, "--feedback", level];
        let answer = if format == "text" { "findPairs = " } else { "\"answer\":" };
        let (full, case) = (replay(&at("full"), 0), replay(&at("case"), 0));
        assert!(full.contains("had been seen") && full.contains(answer), "{full}");
        assert!(
            case.contains("AB----") && !case.contains("had been seen") && !case.contains(answer),
            "{case}"
        );
        assert!(stderr_of(judge().arg("replay").args(at("verdict")), 2).contains("no replay"));
    }
}

#[test]
fn a_long_game_is_shortened_and_its_marks_still_add_up() {
    let games = [(RANDOM, "shuffle-4-0"), (RANDOM, "shuffle-26-0"), (TWO_PASS, "shuffle-10000-0")];
    for (solution, game) in games {
        let text = replay(&[solution, "--game", game], 0);
        let summary = text.lines().last().unwrap();
        let par: u64 = summary
            .split(", ")
            .find_map(|part| part.strip_prefix("par "))
            .unwrap()
            .replace(',', "")
            .parse()
            .unwrap();
        assert_eq!(total(&text, " flips wasted"), total(summary, " flips,") - par, "{text}");
        assert!(text.lines().count() < 1000, "{text}");
    }
}

#[test]
fn a_random_players_failing_game_is_seen_again_from_the_saved_report() {
    let scratch = Scratch::new();
    let source = "import random\ncards = random.sample(range(1, 2 * int(input()) + 1), 5)\n\
                  for card in cards + cards[-1:]:\n    print('faceup', card, flush=True)\n    input()\n";
    let solution = scratch.file("dice.py", source);
    let report =
        json_of(judge().arg("run").arg(&solution).args(["--games", "1", "--format", "json"]));
    let saved = scratch.file("report.json", report.to_string());
    std::fs::remove_file(solution).unwrap();

    let text = stdout_of(judge().arg("replay").arg(saved), 1);
    let moves = report["results"][0]["failure"]["last_moves"].as_array().unwrap();
    let flips: Vec<String> = moves[..5]
        .iter()
        .map(|exchange| {
            let [said, reply] = ["said", "reply"].map(|key| exchange[key].as_str().unwrap());
            format!("{} shows {reply}", said.replace("faceup", "card"))
        })
        .collect();
    for (turn, flips) in (1..).zip(flips.chunks(2)) {
        assert!(text.contains(&format!("Turn {turn}  {}\n", flips.join(", "))), "{text}");
    }
    assert!(text.contains("✗ illegal-move"), "{text}");
}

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
    let run =
        |arguments: &[&str]| json_of(judge().args(["run", "--format", "json"]).args(arguments));
    let mut sound = run(&[TWO_PASS, "--pairs", "3", "--games", "12"]);
    for other in
        [&[SAME_CARD][..], &["solutions/findpairs/wrong-answer/any_last_pair.py", "--case=A---"]]
    {
        sound["results"].as_array_mut().unwrap().push(run(other)["results"][0].take());
    }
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
            let Ok(report) = serde_json::from_value::<Report>(damaged) else { continue };
            let mut shown = vec![(text::render(&report), html::render(&report))];
            for outcome in &report.results {
                shown.extend(outcome.replays.iter().map(|game| {
                    (
                        text::replay(outcome, game, Feedback::Full),
                        html::replay(outcome, game, Feedback::Full),
                    )
                }));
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

#[test]
fn the_outputs_extension_chooses_the_format_unless_one_is_named() {
    let scratch = Scratch::new();
    let table = [
        ("game.html", &[][..], true),
        ("GAME.HTM", &[], true),
        ("game.txt", &[], false),
        ("game.html", &["--format", "text"], false),
        ("game", &["--format", "HTML"], true),
    ];
    for (name, options, is_page) in table {
        let path = scratch.path().join(name);
        replay(&[&[TWO_PASS, "--deck", "ABBA", "-o", path.to_str().unwrap()], options].concat(), 0);
        let written = std::fs::read_to_string(path).unwrap().to_lowercase();
        assert_eq!(written.starts_with("<!doctype html>"), is_page, "{name} {options:?}");
    }
}
