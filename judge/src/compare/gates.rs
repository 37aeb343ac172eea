//! A run's results with the gates that were set on them, each put into words.

use super::{Change, Comparison, Conclusion, FALSE_ALARM_RATE, Failures, LostGame, Side};
use crate::error::{Blame, Result};
use crate::report::{Gate, case_command, points, repeat_command};
use crate::run::{Feedback, Outcome, Report, Verdict};
use crate::text::counted;
use indicatif::HumanCount;
use serde::Serialize;

/// As JSON, this is the report with two more fields, so it opens as a report.
#[derive(Serialize)]
pub struct Findings {
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comparisons: Vec<Comparison>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<Gate>,
}

impl Findings {
    pub fn new(report: Report) -> Findings {
        Findings { report, comparisons: Vec::new(), gates: Vec::new() }
    }

    pub fn gates_hold(&self) -> bool {
        self.gates.iter().all(|gate| gate.passed)
    }

    /// Sets a gate on each scored result.
    pub fn require_score(&mut self, least: f64) {
        for (result, outcome) in self.report.results.iter().enumerate() {
            let Some(score) = outcome.score else { continue };
            let (solution, passed) = (outcome.solution.clone(), score >= least);
            let relation = if passed { "which meets" } else { "below" };
            let message =
                format!("{solution} scores {}, {relation} the minimum of {least}", points(score));
            self.gates.push(Gate {
                name: "min-score",
                result,
                solution,
                passed,
                message,
                details: Vec::new(),
            });
        }
    }

    /// Sets a gate on one result: it must be no worse than `old`, which came from `source`.
    pub fn require_no_worse(
        &mut self,
        result: usize,
        old: &Outcome,
        source: &str,
        failures: Failures,
        tolerance: f64,
    ) -> Result<()> {
        let (report, new) = (&self.report, &self.report.results[result]);
        let comparison = Comparison::of(report, old, new, failures, tolerance)
            .blame_input(format_args!("cannot compare {} with {source}", new.solution))?;
        let (solution, passed) = (new.solution.clone(), !comparison.worse);
        let (message, details) =
            (headline(&comparison, report, source), details(&comparison, report, new));
        self.gates.push(Gate { name: "baseline", result, solution, passed, message, details });
        self.comparisons.push(comparison);
        Ok(())
    }
}

fn headline(comparison: &Comparison, report: &Report, source: &str) -> String {
    let Comparison { new, failures, change, cases, .. } = comparison;
    let (relation, reason) = match (comparison.conclusion, change, cases) {
        (Conclusion::WorseVerdict, ..) if failures.lost.is_some() => {
            let lost = failures.lost.iter().map(|lost| lost_game(lost, report.feedback));
            ("worse than", lost.collect())
        }
        (Conclusion::WorseVerdict, ..) => {
            ("worse than", format!(": its verdict is {}", new.verdict))
        }
        (Conclusion::LostCases, _, Some(cases)) => {
            ("worse than", format!(": it loses {}", counted(cases.lost, "case")))
        }
        (Conclusion::MoreWaste, Some(change), _) => {
            ("worse than", format!(": it wastes {} more flips a game", decimal(change.mean)))
        }
        (Conclusion::Better, ..) => ("better than", String::new()),
        _ => ("no worse than", String::new()),
    };
    let is_still_failing = !comparison.worse && new.verdict != Verdict::Accepted;
    let warning = if is_still_failing {
        format!(", but its verdict is {}", new.verdict)
    } else {
        String::new()
    };
    format!("{} is {relation} {source}{reason}{warning}", new.solution)
}

fn lost_game(lost: &LostGame, feedback: Feedback) -> String {
    let game = if feedback > Feedback::Verdict { format!("{},", lost.id) } else { "a game".into() };
    let past = if lost.old_finished { "finishes" } else { "did not reach" };
    format!(": it gets {} in {game} which the old one {past}", lost.verdict)
}

fn details(comparison: &Comparison, report: &Report, new: &Outcome) -> Vec<String> {
    let Comparison { failures, change, cases, tolerance, .. } = comparison;
    let score = |side: &Side| side.score.map(points);
    let mut facts =
        vec![("verdict", format!("{} → {}", comparison.old.verdict, comparison.new.verdict))];
    facts.extend(
        score(&comparison.old)
            .zip(score(&comparison.new))
            .map(|(old, new)| ("score", format!("{old} → {new}"))),
    );
    facts.extend((failures.shared > 0).then(|| ("both fail", counted(failures.shared, "game"))));
    facts.extend(
        (failures.not_compared > 0)
            .then(|| ("not compared", counted(failures.not_compared, "later game"))),
    );
    facts.extend(change.iter().flat_map(|change| waste_facts(change, *tolerance)));
    facts.extend(cases.iter().map(|cases| {
        let [lost, gained, total] =
            [cases.lost, cases.gained, cases.total].map(|count| HumanCount(count as u64));
        ("cases", format!("{lost} lost and {gained} gained, of {total}"))
    }));
    let mut lines = vec![String::new()];
    lines.extend(facts.into_iter().map(|(label, fact)| format!("{label:<14}{fact}")));

    let worst = change
        .iter()
        .flat_map(|change| &change.worst)
        .filter(|_| report.feedback > Feedback::Verdict);
    let games = worst.flat_map(|game| {
        let waste = format!(
            "{}: {} → {} flips wasted",
            game.id,
            HumanCount(game.old_wasted),
            HumanCount(game.new_wasted)
        );
        [waste, format!("  {}", repeat_command(report, new, game.id))]
    });
    let inputs = comparison.lost_inputs().iter().map(|known| case_command(new, known));
    let lost = failures.lost.iter().filter(|_| report.feedback > Feedback::Verdict);
    let lost = lost.flat_map(|game| {
        let command = repeat_command(report, new, game.id);
        [format!("{}: {}", game.id, game.message), format!("  {command}")]
    });
    let lists: [(_, Vec<String>); 3] = [
        ("The game that was lost", lost.collect()),
        ("The games that got worst", games.collect()),
        ("The shortest cases that were lost", inputs.collect()),
    ];
    for (title, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        lines.extend([String::new(), title.to_owned()]);
        lines.extend(list);
    }
    lines
}

fn waste_facts(change: &Change, tolerance: f64) -> Vec<(&'static str, String)> {
    let games = counted(change.games, "game");
    let [worse, better] =
        [change.worse_games, change.better_games].map(|count| HumanCount(count as u64));
    let interval = match change.interval {
        Some((low, high)) => format!("98% interval {} to {}", signed(low), signed(high)),
        None => "too few games for an interval".to_owned(),
    };
    let test = match (change.old_wasted, change.p_value) {
        (0, _) if tolerance > 0.0 => {
            "the old one wasted nothing, so any waste over the tolerance fails".to_owned()
        }
        (0, _) => "the old one wasted nothing, so any waste fails".to_owned(),
        (_, p_value) => {
            let chance = if p_value < 0.0001 {
                "p < 0.0001".to_owned()
            } else {
                format!("p = {p_value:.4}")
            };
            format!(
                "{chance} (paired sign-flip test, false alarms at most {}%)",
                100.0 * FALSE_ALARM_RATE
            )
        }
    };
    let detectable = decimal(change.detectable + tolerance);
    let mut facts = vec![
        (
            "wasted flips",
            format!(
                "{} → {} in {games}",
                HumanCount(change.old_wasted),
                HumanCount(change.new_wasted)
            ),
        ),
        ("games", format!("{worse} worse, {better} better")),
        ("change", format!("{} flips a game, {interval}", signed(change.mean))),
        ("test", test),
    ];
    facts.extend((tolerance > 0.0).then(|| ("tolerance", format!("{tolerance} flips a game"))));
    facts.push((
        "sensitivity",
        format!("{games} would show a loss of {detectable} flips a game 9 times in 10"),
    ));
    facts
}

/// Three decimals, or as many as show two digits of a smaller number.
fn decimal(number: f64) -> String {
    let decimals = (1.0 - number.abs().log10().floor()).clamp(3.0, 7.0);
    if number.abs() < 1e-7 { "0".to_owned() } else { format!("{number:.*}", decimals as usize) }
}

fn signed(number: f64) -> String {
    format!("{}{}", if number >= 1e-7 { "+" } else { "" }, decimal(number))
}
