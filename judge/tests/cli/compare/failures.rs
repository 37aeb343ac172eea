//! Games that one side fails.

use super::{OPTIMAL, against, compare, comparison, save};
use crate::support::{Scratch, judge, outcome, stdout_of};
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;

/// Looks at every card first, so that it knows the game before it decides to fail.
const CHOOSY: &str = r#"
#include <stdlib.h>
static int seen_at[10001][2];
void play(int pairs) {
    unsigned deck = 0;
    for (int card = 1; card <= 2 * pairs; card++) {
        int value = faceup(card);
        seen_at[value][seen_at[value][0] != 0] = card;
        deck = deck * 31 + value;
    }
    FAULT;
    for (int value = 1; value <= pairs; value++) {
        int *at = seen_at[value];
        faceup(at[0]), faceup(at[1]), matched(at[0], at[1]);
    }
}"#;

fn with_fault(scratch: &Scratch, name: &str, fault: &str) -> PathBuf {
    scratch.file(name, CHOOSY.replace("FAULT", fault))
}

/// A solution that crashes in these shuffles of 25 pairs, and in no other game.
fn crashing_in(scratch: &Scratch, shuffles: &[u32]) -> PathBuf {
    let crash = |index| {
        let played = outcome(with_fault(scratch, "sound.c", ""), &["--game", &shuffle(index)]);
        let cards = played["replays"][0]["deck"].as_str().unwrap().split(' ');
        let values = cards.map(|value| value.parse::<u32>().unwrap());
        let deck = values.fold(0u32, |deck, value| deck.wrapping_mul(31).wrapping_add(value));
        format!("if (deck == {deck}u) abort();")
    };
    let name: String = shuffles.iter().map(|index| format!("-{index}")).collect();
    let fault: String = shuffles.iter().copied().map(crash).collect();
    with_fault(scratch, &format!("crashes{name}.c"), &fault)
}

fn shuffle(index: u32) -> String {
    format!("shuffle-25-{index}")
}

#[test]
fn a_crash_in_an_extra_shuffle_fails_costs_the_points_and_is_shown() {
    let scratch = Scratch::new();
    let new = crashing_in(&scratch, &[104]);
    let text = stdout_of(&mut compare(OPTIMAL, &new, &["--shuffles", "110"]), 1);
    for part in ["runtime-error in shuffle-25-104, which the old one finishes", "100 → 0"] {
        assert!(text.contains(part), "{text}");
    }
    let lost = text.split_once("The game that was lost").unwrap().1;
    let line = lost.lines().find_map(|line| line.trim().strip_prefix("judge "));
    let replay = stdout_of(judge().args(line.unwrap().split(' ')), 1);
    assert!(replay.contains("shuffle-25-104") && replay.contains("SIGABRT"), "{replay}");

    let fixed = comparison(&mut compare(&new, OPTIMAL, &["--shuffles", "110"]), 0);
    assert_eq!(fixed["conclusion"], "better");
    let terse = ["--shuffles", "110", "--feedback", "verdict"];
    let terse = stdout_of(&mut compare(OPTIMAL, &new, &terse), 1);
    assert!(terse.contains("in a game which") && !terse.contains("judge replay"), "{terse}");
}

#[test]
fn a_game_is_lost_also_after_the_old_ones_first_failure() {
    let scratch = Scratch::new();
    let table = [
        (&[2][..], &[5][..], Some(5), 0),
        (&[5], &[2], Some(2), 0),
        (&[2], &[2, 7], Some(7), 1),
        (&[2, 4], &[4, 7], Some(7), 1),
        (&[2, 5], &[5], None, 1),
        (&[2, 5], &[2, 5], None, 2),
    ];
    for (old, new, lost, shared) in table {
        let [old, new] = [old, new].map(|shuffles| crashing_in(&scratch, shuffles));
        let found = comparison(&mut compare(&old, &new, &["--games", "8"]), lost.is_some().into());
        let failures = &found["failures"];
        assert_eq!(
            [&failures["lost"]["id"], &failures["shared"], &failures["not_compared"]],
            [&json!(lost.map(shuffle)), &json!(shared), &json!(0)],
            "{old:?} {new:?}"
        );
    }
}

#[test]
fn a_saved_report_excuses_only_the_failure_that_it_shows() {
    let scratch = Scratch::new();
    let [early, late, both] = [&[2][..], &[5], &[2, 5]].map(|games| crashing_in(&scratch, games));
    let [saved_early, saved_late] = [("early.json", &early), ("late.json", &late)]
        .map(|(name, solution)| save(&scratch, name, solution, &["--games", "8"]));
    for mut command in [compare(&saved_early, &late, &[]), against(&saved_early, &late, &[])] {
        let text = stdout_of(&mut command, 1);
        assert!(text.contains("shuffle-25-5, which the old one did not reach"), "{text}");
    }
    let text = stdout_of(&mut compare(&saved_early, &both, &[]), 0);
    assert!(text.contains("not compared  5 later games"), "{text}");
    comparison(&mut compare(&early, &saved_late, &[]), 1);
    comparison(&mut compare(&both, &saved_late, &[]), 0);

    let mut spent: Value = serde_json::from_slice(&fs::read(saved_early).unwrap()).unwrap();
    spent["results"][0]["timing"]["total_cpu_seconds"] = json!(1e6);
    let out_of_time = scratch.file("spent.json", spent.to_string());
    assert_eq!(comparison(&mut compare(&out_of_time, &late, &[]), 0)["conclusion"], "better");
}

#[test]
fn the_search_ends_after_50_games_that_both_fail_or_5_slow_ones() {
    let scratch = Scratch::new();
    for (fault, shared) in [("abort()", 50), ("for (;;) faceup(1), faceup(2)", 5)] {
        let broken = with_fault(&scratch, "broken.c", fault);
        let found = comparison(&mut compare(&broken, &broken, &["--pairs=2", "--games=60"]), 0);
        let expected = json!({ "lost": null, "shared": shared, "not_compared": 60 - shared });
        assert_eq!(found["failures"], expected);
    }
}

#[test]
fn a_stored_report_that_played_the_largest_game_after_a_failure_is_compared() {
    let scratch = Scratch::new();
    let report_of = |solution: PathBuf| {
        let options = ["--shuffles", "110", "--format", "json"];
        let both = stdout_of(&mut compare(&solution, &solution, &options), 0);
        let mut report: Value = serde_json::from_str(&both).unwrap();
        report["results"].as_array_mut().unwrap().truncate(1);
        report
    };
    let (sound, mut failed) = (report_of(OPTIMAL.into()), report_of(crashing_in(&scratch, &[104])));
    let largest = sound["results"][0]["games"].as_array().unwrap().last().unwrap();
    failed["results"][0]["games"].as_array_mut().unwrap().push(largest.clone());
    let old = scratch.file("old.json", sound.to_string());
    let new = scratch.file("new.json", failed.to_string());
    assert_eq!(
        comparison(&mut compare(&old, &new, &[]), 1)["failures"]["lost"]["id"],
        shuffle(104)
    );
    assert_eq!(comparison(&mut compare(&new, &old, &[]), 0)["conclusion"], "better");
}
