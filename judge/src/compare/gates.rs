//! A run's results with the gates that were set on them, each put into words.

use super::failures::{Failures, LostTest};
use super::figures::{score_facts, waste_facts};
use super::{Comparison, Conclusion, Side};
use crate::catalog;
use crate::error::{Blame, Result};
use crate::problem::{Feedback, Outcome, Terms, Verdict};
use crate::report::{Gate, Place, points, repeat_command};
use crate::run::Report;
use crate::text::{counted, decimal, number};
use serde::Serialize;

/// As JSON, this is the report with more fields, so it opens as a report.
#[derive(Serialize)]
pub struct GatedReport {
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ranking: Vec<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comparisons: Vec<Comparison>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<Gate>,
    /// What `compare` held the one result against.
    #[serde(skip)]
    pub old: Option<Outcome>,
}

impl GatedReport {
    pub fn new(report: Report) -> GatedReport {
        let (ranking, comparisons, gates, old) = Default::default();
        GatedReport { report, ranking, comparisons, gates, old }
    }

    /// Lends this with the old result in front. It is moved, as a copy may be megabytes.
    pub fn with_old<T>(&mut self, read: impl FnOnce(&GatedReport) -> T) -> T {
        let Some(old) = self.old.take() else { return read(self) };
        self.report.results.insert(0, old);
        let result = read(self);
        self.old = Some(self.report.results.remove(0));
        result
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
            let (name, score, details) = ("min-score", points(score), Vec::new());
            let message = format!("{solution} scores {score}, {relation} the minimum of {least}");
            self.gates.push(Gate { name, result, solution, passed, message, details });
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
        let message = headline(&comparison, report, source, catalog::terms(new));
        let details = details(&comparison, report, new);
        self.gates.push(Gate { name: "baseline", result, solution, passed, message, details });
        self.comparisons.push(comparison);
        Ok(())
    }
}

fn headline(comparison: &Comparison, report: &Report, source: &str, terms: Terms) -> String {
    let Terms { test, unit, .. } = terms;
    let Comparison { new, failures, change, cases, scores, .. } = comparison;
    let (relation, reason) = match (comparison.conclusion, change, cases) {
        (Conclusion::WorseVerdict, ..) if failures.lost.is_some() => {
            let lost = failures.lost.iter().map(|lost| lost_test(lost, report.feedback, test));
            ("worse than", lost.collect())
        }
        (Conclusion::WorseVerdict, ..) => {
            ("worse than", format!(": its verdict is {}", new.verdict))
        }
        (Conclusion::LostCases, _, Some(cases)) => {
            ("worse than", format!(": it loses {}", counted(cases.lost, test)))
        }
        (Conclusion::WorseScore, ..) => {
            let loss = scores
                .as_ref()
                .map(|it| format!(": it loses {} points a {test}", decimal(it.mean)));
            ("worse than", loss.unwrap_or(" by its score".into()))
        }
        (Conclusion::MoreWaste, Some(change), _) => {
            ("worse than", format!(": it wastes {} more {unit}s a {test}", decimal(change.mean)))
        }
        (Conclusion::Better, ..) => ("better than", String::new()),
        _ => ("no worse than", String::new()),
    };
    let is_still_failing = !comparison.worse && new.verdict != Verdict::Accepted;
    let warning = is_still_failing.then(|| format!(", but its verdict is {}", new.verdict));
    let warning = warning.unwrap_or_default();
    format!("{} is {relation} {source}{reason}{warning}", new.solution)
}

fn lost_test(lost: &LostTest, feedback: Feedback, noun: &str) -> String {
    let test =
        if feedback > Feedback::Verdict { format!("{},", lost.id) } else { format!("a {noun}") };
    let past = if lost.old_finished { "finishes" } else { "did not reach" };
    format!(": it gets {} in {test} which the old one {past}", lost.verdict)
}

fn details(comparison: &Comparison, report: &Report, new: &Outcome) -> Vec<String> {
    let Comparison { failures, change, cases, tolerance, .. } = comparison;
    let terms @ Terms { test, unit, .. } = catalog::terms(new);
    let score = |side: &Side| side.score.map(points);
    let scores = score(&comparison.old).zip(score(&comparison.new));
    let tally = cases.as_ref().map(|cases| [cases.lost, cases.gained, cases.total].map(number));
    let later = format!("later {test}");
    let facts = [
        ("verdict", Some(format!("{} → {}", comparison.old.verdict, new.verdict))),
        ("score", scores.map(|(old, new)| format!("{old} → {new}"))),
        ("both fail", (failures.shared > 0).then(|| counted(failures.shared, test))),
        (
            "not compared",
            (failures.not_compared > 0).then(|| counted(failures.not_compared, &later)),
        ),
        (
            "cases",
            tally.map(|[lost, gained, total]| {
                format!("{lost} lost and {gained} gained, of {total}")
            }),
        ),
    ];
    let facts = facts.into_iter().filter_map(|(label, fact)| Some((label.to_owned(), fact?)));
    let facts =
        facts.chain(change.iter().flat_map(|change| waste_facts(change, *tolerance, terms)));
    let facts = facts.chain(comparison.scores.iter().flat_map(|it| score_facts(it, *tolerance)));
    let mut lines = vec![String::new()];
    lines.extend(facts.map(|(label, fact)| format!("{label:<14}{fact}")));
    if report.feedback == Feedback::Verdict {
        return lines;
    }
    let command = |selector: &str| repeat_command(report, new, selector);
    let with_command = |name: &String, fact| {
        [format!("{name}: {fact}")].into_iter().chain(command(name).map(|line| format!("  {line}")))
    };
    let worst = change.iter().flat_map(|change| &change.worst).flat_map(|worst| {
        let (old, new) = (number(worst.old_wasted), number(worst.new_wasted));
        with_command(&worst.id, format!("{old} → {new} {unit}s wasted"))
    });
    let lowest = comparison.scores.iter().flat_map(|scores| &scores.worst).flat_map(|worst| {
        let [old, new] = [worst.old_score, worst.new_score].map(decimal);
        with_command(&worst.id, format!("{old} → {new} points"))
    });
    let lost = failures.lost.iter().flat_map(|lost| with_command(&lost.id, lost.message.clone()));
    let inputs = cases.iter().flat_map(|cases| &cases.shortest_lost);
    let lists: [(_, Vec<String>); 3] = [
        (format!("The {test} that was lost"), lost.collect()),
        (format!("The {test}s that got worst"), worst.chain(lowest).collect()),
        (
            format!("The shortest {test}s that were lost"),
            inputs.map(|input| command(input).unwrap_or(input.clone())).collect(),
        ),
    ];
    for (title, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        lines.extend([String::new(), title]);
        lines.extend(list);
    }
    lines
}
