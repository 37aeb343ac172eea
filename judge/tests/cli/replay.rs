//! `judge replay` in a terminal.

use crate::support::{Scratch, json_of, judge, stderr_of, stdout_of};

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
fn reasons_need_full_feedback() {
    for format in ["text", "html"] {
        let at =
            |level| [TWO_PASS, "--deck", "1 2 1 3 3 2", "--format", format, "--feedback", level];
        let (full, case) = (replay(&at("full"), 0), replay(&at("case"), 0));
        assert!(full.contains("had been seen"), "{full}");
        assert!(case.contains("card 3 shows 1") && !case.contains("had been seen"), "{case}");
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
