//! What a result shows.

use super::{CASE, GAMES, STANDARD};
use crate::problem::{Feedback, TestResult};
use crate::report::{self, html, text};
use crate::run::Report;

#[test]
fn a_higher_score_ranks_before_a_smaller_measure() {
    let mut results = vec![Report::parse(GAMES).unwrap().results.remove(0); 3];
    for (outcome, (score, flips)) in results.iter_mut().zip([(60.0, 78), (60.0, 110), (60.5, 110)])
    {
        let test = TestResult { measure: Some(flips), ..outcome.tests.get(0).unwrap() };
        (outcome.score, outcome.tests) = (Some(score), vec![test].into());
    }
    let places = report::ranking(&results).into_iter().map(|entry| (entry.place, entry.measure));
    assert_eq!(places.collect::<Vec<_>>(), [(1, 110), (2, 78), (3, 110)]);
}

#[test]
fn points_are_never_rounded_up() {
    assert_eq!([100.0, 87.5, 0.29, 99.999].map(report::points), ["100", "87.5", "0.29", "99.99"]);
}

#[test]
fn a_stored_outcome_shows_only_what_each_feedback_level_allows() {
    for (stored, case, why) in
        [(STANDARD, "card 2 shows 1", "was not claimed"), (CASE, "A---", "Letters seen twice")]
    {
        let unrestricted = Report::parse(stored).unwrap().results.remove(0);
        for level in [Feedback::Verdict, Feedback::Case, Feedback::Full] {
            let text = text::outcome(&unrestricted, level);
            let shown = (text.contains(case), text.contains(why));
            assert_eq!(shown, (level >= Feedback::Case, level == Feedback::Full), "{text}");
        }
    }
}

#[test]
fn one_solutions_part_has_no_colour_seed_or_command() {
    let report =
        Report::parse(&STANDARD.replace(r#""seed": "1""#, r#""seed": "987654321""#)).unwrap();
    assert!(text::render(&report).contains("987654321"));
    for part in [text::outcome, html::section].map(|show| show(&report.results[1], Feedback::Full))
    {
        assert!(part.contains("already face up") && part.contains("Last moves"), "{part}");
        assert!(!["\x1b", "987654321", "--game"].iter().any(|leak| part.contains(leak)), "{part}");
    }
}
