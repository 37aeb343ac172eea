//! From the results of tests to a verdict and a score, by the rules of the package's version.

use super::read::{Aggregation, Graded, Group, Item, Metadata, Rule, Version};
use super::{Package, judging::Reported, judging::Run};
use crate::error::Result;
use crate::problem::Verdict;
use std::collections::HashMap;

/// What a test or a group came to.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub verdict: Verdict,
    pub score: f64,
    /// The place of the test that the verdict comes from.
    pub blamed: Option<usize>,
}

/// What scoring needs from whoever runs the programs.
pub trait Results {
    fn of_test(&mut self, place: usize) -> Result<(Verdict, Reported)>;
    /// Has the package's own grader combine `marks`.
    fn grade(&mut self, group: &str, flags: &[String], marks: &[Mark]) -> Result<(Verdict, f64)>;
}

/// The marks of the groups and the tests that were reached.
#[derive(Default)]
pub struct Marks {
    pub groups: HashMap<String, Mark>,
    pub tests: Vec<(usize, Verdict, Option<f64>)>,
}

/// The format's short name for a verdict.
pub fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::TimeLimit | Verdict::Idle => "TLE",
        Verdict::RuntimeError | Verdict::MemoryLimit => "RTE",
        Verdict::CompileError => "CE",
        _ => "WA",
    }
}

impl Mark {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// With the verdict of `cause`, or accepted.
    fn after(cause: Option<&Mark>, score: f64) -> Mark {
        let accepted = Mark { verdict: Verdict::Accepted, score, blamed: None };
        Mark { score, ..cause.copied().unwrap_or(accepted) }
    }
}

impl Marks {
    /// Asks for the tests in order, and for none that the rules leave out.
    pub fn of(package: &Package, results: &mut dyn Results) -> Result<Marks> {
        let mut walk = Walk { package, results, marks: Marks::default() };
        let mut whole = walk.group(&package.root)?;
        let mut marks = walk.marks;
        if let Rule::Graded(Graded { range: (low, high), .. }) = package.root.rule {
            if !package.metadata.is_scoring || !whole.is_accepted() {
                whole.score = if whole.is_accepted() { 100.0 } else { 0.0 };
                marks.groups.values_mut().for_each(|mark| mark.score = 0.0);
                marks.groups.entry("secret".into()).and_modify(|mark| mark.score = whole.score);
            } else if !(low..=high).contains(&whole.score) {
                let cause =
                    format!("the score {} is outside its range, {low} to {high}", whole.score);
                return Err(package.fault("data", &cause, ""));
            }
        }
        if package.root.ignores_sample() {
            let samples = marks.groups.iter_mut().filter(|(name, _)| name.starts_with("sample"));
            samples.for_each(|(_, mark)| mark.score = 0.0);
        }
        marks.groups.insert(String::new(), whole);
        Ok(marks)
    }

    pub fn whole(&self) -> Mark {
        self.groups[""]
    }
}

struct Walk<'a> {
    package: &'a Package,
    results: &'a mut dyn Results,
    marks: Marks,
}

impl Walk<'_> {
    fn group(&mut self, group: &Group) -> Result<Mark> {
        let needed = group.requirements().iter().filter_map(|name| self.marks.groups.get(name));
        if let Some(unmet) = needed.copied().find(|mark| !mark.is_accepted()) {
            let skipped = Mark { score: 0.0, ..unmet };
            self.marks.groups.extend(group.all().map(|part| (part.name.clone(), skipped)));
            return Ok(skipped);
        }
        let mut marks = Vec::new();
        for item in &group.items {
            let mark = match item {
                Item::Test(place) => self.test(*place)?,
                Item::Group(inner) => self.group(inner)?,
            };
            marks.push(mark);
            if !mark.is_accepted() && group.stops_at_failure() {
                break;
            }
        }
        let mark = match &group.rule {
            Rule::Graded(rule) if rule.is_custom => {
                let (verdict, score) = self.results.grade(&group.name, &rule.flags, &marks)?;
                let alike = marks.iter().find(|mark| code(mark.verdict) == code(verdict));
                alike.map_or(Mark { verdict, score, blamed: None }, |mark| Mark { score, ..*mark })
            }
            Rule::Graded(rule) => rule.combine(&marks, group.name.is_empty()),
            Rule::Points { aggregation, .. } => self.aggregate(group, *aggregation, &marks)?,
        };
        self.marks.groups.insert(group.name.clone(), mark);
        Ok(mark)
    }

    fn aggregate(&self, group: &Group, aggregation: Aggregation, marks: &[Mark]) -> Result<Mark> {
        let failure = marks.iter().find(|mark| !mark.is_accepted());
        let scores = marks.iter().map(|mark| mark.score);
        let score = match aggregation {
            Aggregation::PassFail if failure.is_some() => 0.0,
            Aggregation::PassFail => group.most,
            Aggregation::Sum => rounded(scores.sum(), 1e9),
            Aggregation::Min => scores.fold(f64::INFINITY, f64::min),
        };
        if score > group.most + 1e-6 {
            let cause = format!("the score {score} is above its `max_score` of {}", group.most);
            return Err(self.package.fault(&group.name, &cause, ""));
        }
        Ok(Mark::after(failure, score))
    }

    fn test(&mut self, place: usize) -> Result<Mark> {
        let (verdict, reported) = self.results.of_test(place)?;
        let score = self.package.score_of(place, verdict, &reported)?;
        self.marks.tests.push((place, verdict, score));
        let blamed = (verdict != Verdict::Accepted).then_some(place);
        Ok(Mark { verdict, score: score.unwrap_or(0.0), blamed })
    }
}

impl Package {
    pub(super) fn group_of(&self, place: usize) -> &Group {
        self.root.around(place).pop().unwrap_or(&self.root)
    }

    /// `None` for a test with no score of its own.
    pub(super) fn score_of(
        &self,
        place: usize,
        verdict: Verdict,
        reported: &Reported,
    ) -> Result<Option<f64>> {
        let (group, is_accepted) = (self.group_of(place), verdict == Verdict::Accepted);
        let score = match &group.rule {
            _ if !self.metadata.is_scoring => Ok(None),
            Rule::Graded(rule) => {
                rule.score_test(is_accepted, reported.clone(), &self.metadata).map(Some)
            }
            Rule::Points { .. } if group.name.starts_with("sample") => Ok(None),
            Rule::Points { aggregation, .. } => {
                score_test(group, *aggregation, is_accepted, reported.clone())
            }
        };
        score.map_err(|cause| {
            self.fault(&self.tests[place].name, &format!("its validator {cause}"), "")
        })
    }

    /// The score and the most that it could be, of an accepted test that lost points.
    pub(super) fn shortfall(&self, place: usize, run: &Run) -> Option<(f64, f64)> {
        let group =
            Some(self.group_of(place)).filter(|it| matches!(it.rule, Rule::Points { .. }))?;
        let score = self.score_of(place, run.verdict(), &run.reported).ok()??;
        let most = group.most_of_a_test();
        (run.fault.is_none() && most.is_finite() && score < most).then_some((score, most))
    }
}

fn score_test(
    group: &Group,
    aggregation: Aggregation,
    is_accepted: bool,
    reported: Reported,
) -> Result<Option<f64>, String> {
    let (most, has_score) = (group.most_of_a_test(), aggregation != Aggregation::PassFail);
    Ok(Some(match reported {
        Reported::Nothing if !has_score => return Ok(None),
        Reported::Nothing if !is_accepted => 0.0,
        Reported::Nothing if most.is_finite() => most,
        Reported::Nothing => {
            return Err("wrote no score.txt, which an unbounded group needs".into());
        }
        Reported::Broken(cause) => return Err(cause),
        _ if !is_accepted => return Err("gave a score to an output that it rejected".into()),
        _ if !has_score => return Err("gave a score in a pass-fail group".into()),
        Reported::Score(score) if (0.0..=most + 1e-9).contains(&score) => score.min(most),
        Reported::Score(score) => {
            return Err(format!("gave {score}, which is outside 0 to {most}"));
        }
        Reported::Multiplier(_) if most.is_infinite() => {
            return Err("wrote score_multiplier.txt in an unbounded group".into());
        }
        Reported::Multiplier(share) if (0.0..=1.0).contains(&share) => share * most,
        Reported::Multiplier(share) => {
            return Err(format!("gave the multiplier {share}, outside 0 to 1"));
        }
    }))
}

/// Without the dust that sums of binary fractions leave.
fn rounded(score: f64, steps: f64) -> f64 {
    if score.abs() * steps < 1e15 { (score * steps).round() / steps } else { score }
}

impl Graded {
    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag)
    }

    /// Of flags that conflict, the last counts. The first of `modes` is the default.
    fn mode(&self, modes: &[&'static str]) -> &str {
        self.flags.iter().rfind(|flag| modes.contains(&flag.as_str())).map_or(modes[0], |flag| flag)
    }

    fn verdict_mode(&self) -> &str {
        self.mode(&["worst_error", "no_errors", "first_error", "always_accept"])
    }

    pub fn total(&self, scores: &[f64]) -> f64 {
        let all = scores.iter().copied();
        let total = match self.mode(&["sum", "avg", "min", "max"]) {
            "avg" => all.sum::<f64>() / scores.len() as f64,
            "min" => all.fold(f64::INFINITY, f64::min),
            "max" => all.fold(f64::NEG_INFINITY, f64::max),
            _ => all.sum(),
        };
        rounded(total, 1e6)
    }

    pub fn counted<'a, T>(&self, parts: &'a [T], is_root: bool) -> &'a [T] {
        if is_root && self.has("ignore_sample") { &parts[parts.len() - 1..] } else { parts }
    }

    /// The default grader.
    fn combine(&self, marks: &[Mark], is_root: bool) -> Mark {
        use Verdict::{Idle, MemoryLimit, OutputLimit, RuntimeError, TimeLimit};
        let marks = self.counted(marks, is_root);
        let mut failures = marks.iter().filter(|mark| !mark.is_accepted());
        let gravity = |mark: &&Mark| {
            let order = [RuntimeError, MemoryLimit, TimeLimit, Idle, OutputLimit];
            order.iter().position(|it| *it == mark.verdict).unwrap_or(order.len())
        };
        let cause = match self.verdict_mode() {
            _ if self.has("accept_if_any_accepted") && marks.iter().any(Mark::is_accepted) => None,
            "always_accept" => None,
            "first_error" => failures.next(),
            _ => failures.min_by_key(gravity),
        };
        Mark::after(cause, self.total(&Vec::from_iter(marks.iter().map(|mark| mark.score))))
    }

    fn score_test(
        &self,
        is_accepted: bool,
        reported: Reported,
        metadata: &Metadata,
    ) -> Result<f64, String> {
        let may_score = metadata.validator_scores || metadata.version != Version::Legacy;
        match reported {
            _ if !is_accepted => Ok(self.reject_score),
            Reported::Nothing if !metadata.validator_scores => Ok(self.accept_score),
            Reported::Broken(cause) => Err(cause),
            Reported::Score(score) if may_score => Ok(score),
            Reported::Score(_) => {
                Err("wrote score.txt, though `validation` does not say `score`".into())
            }
            Reported::Nothing | Reported::Multiplier(_) => Err("wrote no score.txt".into()),
        }
    }
}

impl Group {
    /// Under the rules of 2025-09.
    pub fn most_of_a_test(&self) -> f64 {
        let is_sum = matches!(self.rule, Rule::Points { aggregation: Aggregation::Sum, .. });
        self.most / if is_sum { self.items.len() as f64 } else { 1.0 }
    }

    pub fn stops_at_failure(&self) -> bool {
        match &self.rule {
            Rule::Graded(rule) => rule.stops_at_failure,
            Rule::Points { aggregation: Aggregation::Sum, .. } => false,
            Rule::Points { aggregation: Aggregation::Min, .. } => self.subgroups().next().is_none(),
            Rule::Points { aggregation: Aggregation::PassFail, .. } => true,
        }
    }

    /// Whether the failure of any part is surely its own too.
    pub fn fails_with_a_part(&self) -> bool {
        let Rule::Graded(rule) = &self.rule else { return true };
        let forgives = rule.has("accept_if_any_accepted") || rule.verdict_mode() == "always_accept";
        !forgives && !rule.is_custom
    }

    pub fn requirements(&self) -> &[String] {
        if let Rule::Points { require_pass, .. } = &self.rule { require_pass } else { &[] }
    }

    /// Whether its score is just that of its subgroups added up.
    pub fn is_sum_of_subgroups(&self) -> bool {
        let sums = match &self.rule {
            Rule::Graded(rule) => {
                !rule.is_custom && rule.mode(&["sum", "avg", "min", "max"]) == "sum"
            }
            Rule::Points { aggregation, .. } => *aggregation == Aggregation::Sum,
        };
        let parts: f64 = self.subgroups().map(|group| group.most).sum();
        sums && self.subgroups().count() == self.items.len() && rounded(parts, 1e6) == self.most
    }

    /// Whether the sample's score counts for nothing in this root.
    pub fn ignores_sample(&self) -> bool {
        matches!(&self.rule, Rule::Graded(rule) if rule.has("ignore_sample") && !rule.is_custom)
    }
}
