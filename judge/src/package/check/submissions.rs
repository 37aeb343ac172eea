//! Holds each example submission to what is expected of it, and the time limit to their runs.

use super::or_finding;
use super::report::{Finding, Report, Row};
use crate::compile::Submission;
use crate::error::Result;
use crate::package::Package;
use crate::package::examples::{Example, Expectation, Unusable};
use crate::package::read::{Group, Version};
use crate::package::scoring::{Marks, code};
use crate::package::timing::{Examined, Examiner, PROVISIONAL_SECONDS};
use crate::problem::{Verdict, in_order, round_down};
use crate::text::excerpt;
use std::ops::ControlFlow::Continue;

const MOST_COLUMNS: usize = 12;

#[derive(Default)]
struct Checked {
    row: Option<Row>,
    findings: Vec<Finding>,
    /// Its slowest run, if it must be too slow.
    too_slow: Option<(f64, usize)>,
}

pub fn check(
    examiner: &Examiner,
    examples: &[Example],
    chosen: Option<f64>,
    report: &mut Report,
) -> Result<()> {
    let (package, jobs) = (examiner.package, examiner.tools.jobs);
    let mut usable = Vec::new();
    for example in examples {
        match &example.source {
            Ok(source) => usable.push((example, source)),
            Err(Unusable::Skipped(why)) => {
                report.findings.push(Finding::skipped(format!("{}: {why}", example.name)))
            }
            Err(Unusable::Unreadable(why)) => report.findings.push(Finding::wrong(why.clone())),
        }
    }
    if examples.iter().all(|example| !example.name.starts_with("accepted/")) {
        report.findings.push(Finding::wrong("it has no submission in submissions/accepted".into()));
    }
    let stated = chosen.or(package.metadata.time_limit);
    let slowest = examiner.lower_bound(examples, stated.unwrap_or(PROVISIONAL_SECONDS))?;
    let Some(limit) = stated.or(slowest.map(|(seconds, ..)| package.limit_for(seconds))) else {
        report.findings.push(Finding::skipped(
            "the submissions: no accepted one runs here to give a time limit".into(),
        ));
        return Ok(());
    };
    let others = usable
        .iter()
        .filter(|(it, _)| !it.expectations.iter().any(Expectation::is_lower_bound))
        .count();
    let each = |_: &mut (), index: usize| {
        let mut findings = Vec::new();
        let checked = check_one(examiner, usable[index], limit, jobs.div_ceil(others.max(1)));
        let checked = or_finding(checked, &mut findings)?;
        findings
            .iter_mut()
            .for_each(|it| it.text = format!("{}: {}", usable[index].0.name, it.text));
        Ok(Continue(checked.unwrap_or(Checked { findings, ..Checked::default() })))
    };
    let checked = in_order(jobs, usable.len(), || Ok(()), each)?;
    let too_slow = checked
        .iter()
        .zip(&usable)
        .filter_map(|(it, (example, _))| Some((it.too_slow?, &*example.name)));
    let fastest = too_slow
        .map(|((seconds, place), name)| (seconds, name, place))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    report.time_limit = Some((limit, stated.is_some()));
    report.margins = margins(package, limit, stated.is_some(), [slowest, fastest]);
    report.columns = columns(package)
        .iter()
        .map(|group| group.label().trim_start_matches("secret/").into())
        .collect();
    for Checked { row, findings, .. } in checked {
        report.rows.extend(row);
        report.findings.extend(findings);
    }
    Ok(())
}

fn check_one(
    examiner: &Examiner,
    (example, source): (&Example, &Submission),
    limit: f64,
    jobs: usize,
) -> Result<Checked> {
    let (package, Example { name, expectations, .. }) = (examiner.package, example);
    let upper = Vec::from_iter(expectations.iter().filter(|it| it.is_upper_bound()));
    // How much too slow it is shows only if it may run on.
    let allowed = if upper.is_empty() { limit } else { limit * package.metadata.margin };
    let mut is_lazy = expectations.iter().all(|it| it.is_overall || !it.is_about_tests());
    loop {
        let examined = match examiner.examine((example, source), allowed, is_lazy, jobs)? {
            Ok(examined) => examined,
            Err((fault, failure)) => {
                let is_expected = name.starts_with("compile");
                let kind = if is_expected { Finding::right } else { Finding::wrong };
                let details = if is_expected { "" } else { &failure.diagnostics };
                let findings =
                    vec![kind(format!("{name} does not build: {}\n{details}", fault.message))];
                return Ok(Checked { findings, ..Checked::default() });
            }
        };
        let marks = examiner.marks(&examined, limit)?;
        let results = marks.as_ref().map(|marks| Results {
            package,
            examined: &examined,
            marks,
            limit,
            is_lazy,
        });
        let misses = results.as_ref().map(|results| results.misses(example));
        if is_lazy
            && misses.as_ref().is_none_or(|misses| !misses.is_empty())
            && !name.starts_with("accepted/")
        {
            is_lazy = false;
            continue;
        }
        let (Some(results), Some(misses)) = (results, misses) else {
            return refuse!("it does not finish a test in {PROVISIONAL_SECONDS} s");
        };
        let too_slow = upper
            .iter()
            .filter_map(|it| examined.slowest(package, it))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let row = Some(results.row(name, misses.is_empty()));
        let findings =
            misses.into_iter().map(|miss| Finding::wrong(format!("{name} {miss}"))).collect();
        return Ok(Checked { row, findings, too_slow });
    }
}

struct Results<'a> {
    package: &'a Package,
    examined: &'a Examined,
    marks: &'a Marks,
    limit: f64,
    is_lazy: bool,
}

impl Results<'_> {
    /// Each test that counts here, by its place.
    fn verdicts(&self) -> Vec<(usize, Verdict)> {
        if self.is_lazy {
            return self.marks.tests.iter().map(|&(place, verdict, _)| (place, verdict)).collect();
        }
        let verdict =
            |place| Some((place, self.examined.at(self.package, place)?.verdict_at(self.limit)));
        self.package.root.tests.clone().filter_map(verdict).collect()
    }

    fn misses(&self, example: &Example) -> Vec<String> {
        let mut misses = Vec::from_iter(example.expectations.iter().filter_map(|it| self.miss(it)));
        let (whole, metadata) = (self.marks.whole(), &self.package.metadata);
        if example.name.starts_with("partially_accepted/") && metadata.is_scoring {
            let has_points = whole.is_accepted() || whole.score > 0.0;
            misses.extend((!has_points).then(|| format!("gets {} and no points", whole.verdict)));
            misses
                .extend((whole.score >= self.package.root.most).then(|| "gets full marks".into()));
        }
        misses
    }

    fn miss(&self, expected: &Expectation) -> Option<String> {
        let package = self.package;
        let mut verdicts = self.verdicts();
        verdicts.retain(|(place, _)| expected.covers(&package.tests[*place].name));
        // The format has no name for printing too much, and systems call it any of the three.
        let is_in = |verdict: Verdict, codes: &[String]| {
            codes
                .iter()
                .any(|it| it == code(verdict) || (verdict == Verdict::OutputLimit && it != "AC"))
        };
        let place =
            expected.scope.as_ref().map(|(name, _)| format!(" in {name}")).unwrap_or_default();
        let is_settled =
            expected.is_overall && is_in(self.marks.whole().verdict, &expected.required);
        let permitted = expected.permitted_overall();
        let stray = verdicts
            .iter()
            .find(|(_, verdict)| !permitted.is_empty() && !is_in(*verdict, &permitted));
        if let Some(&(test, verdict)) = stray.filter(|_| !is_settled) {
            let timed = self.examined.at(package, test)?;
            let cause = if timed.cause.is_empty() {
                format!("it took {:.2} s", timed.cpu_seconds)
            } else {
                timed.cause.clone()
            };
            return Some(format!(
                "gets {verdict} on {}, and may get only {}{place}\n{cause}",
                package.tests[test].name,
                permitted.join(" or ")
            ));
        }
        if !is_settled
            && !expected.required.is_empty()
            && !verdicts.iter().any(|(_, it)| is_in(*it, &expected.required))
        {
            return Some(format!(
                "must get {} on some test{place}, and does not",
                expected.required.join(" or ")
            ));
        }
        let said =
            |(test, _): &(usize, Verdict)| self.examined.at(package, *test)?.judge_message.as_ref();
        if let Some(words) = expected
            .message
            .as_ref()
            .filter(|words| !verdicts.iter().filter_map(said).any(|it| it.contains(*words)))
        {
            return Some(format!(
                "must be told `{}` by the validator{place}, and is not",
                excerpt(words)
            ));
        }
        let (low, high) = expected.score?;
        let is_meant = |group: &&Group| {
            expected
                .scope
                .as_ref()
                .map_or(group.name.is_empty(), |(_, glob)| glob.is_match(&group.name))
        };
        let mut scores = package
            .root
            .all()
            .filter(is_meant)
            .map(|group| self.marks.groups.get(&group.name).map_or(0.0, |it| it.score));
        let score = scores.find(|score| !(low - 1e-6..=high + 1e-6).contains(score))?;
        let wanted = if low == high { low.to_string() } else { format!("from {low} to {high}") };
        Some(format!("scores {score}{place}, and must score {wanted}"))
    }

    fn row(&self, name: &str, is_right: bool) -> Row {
        let (package, verdicts) = (self.package, self.verdicts());
        let cell = |group: &&Group| {
            let own = || {
                verdicts
                    .iter()
                    .filter(|(place, _)| group.tests.contains(place))
                    .map(|(_, verdict)| *verdict)
            };
            let verdict = own().find(|verdict| *verdict != Verdict::Accepted).or(own().next())?;
            let score = self.marks.groups.get(&group.name).map(|mark| round_down(mark.score));
            Some((verdict, score.filter(|score| package.metadata.is_scoring && *score != 0.0)))
        };
        let seconds = verdicts.iter().filter_map(|(place, _)| self.examined.at(package, *place));
        Row {
            name: name.to_owned(),
            language: self.examined.language.clone(),
            is_right,
            cells: columns(package).iter().map(cell).collect(),
            verdict: self.marks.whole().verdict,
            score: package.metadata.is_scoring.then_some(round_down(self.marks.whole().score)),
            seconds: seconds.map(|timed| timed.cpu_seconds).fold(0.0, f64::max),
        }
    }
}

/// The innermost groups, if they fit.
fn columns(package: &Package) -> Vec<&Group> {
    let has_tests = |group: &&Group| group.subgroups().count() < group.items.len();
    let inner = Vec::from_iter(package.root.all().filter(has_tests));
    if inner.len() <= MOST_COLUMNS { inner } else { package.root.subgroups().collect() }
}

/// Times depend on the machine, so a thin margin is a fault only where no limit at all would do.
fn margins(
    package: &Package,
    limit: f64,
    is_stated: bool,
    [slowest, fastest]: [Option<(f64, &str, usize)>; 2],
) -> Vec<Finding> {
    let (slack, margin) = (package.metadata.slack, package.metadata.margin);
    let run = |(seconds, name, place): (f64, &str, usize)| {
        format!("{seconds:.3} s ({name} on {})", package.tests[place].name)
    };
    let lower = slowest.map(|slowest| {
        let (ratio, run) = (limit / slowest.0.max(0.0001), run(slowest));
        let kind = if ratio >= slack { Finding::right } else { Finding::thin };
        kind(format!(
            "it is {ratio:.1} times the slowest run that must pass, {run}; {slack} is asked for"
        ))
    });
    let upper = fastest.map(|fastest| match fastest.0 / limit {
        ratio if ratio >= margin => Finding::right(format!("every submission that must be too slow needs over {margin} times the limit")),
        ratio => {
            let is_binding = !is_stated && package.metadata.version == Version::Current;
            let kind = if is_binding { Finding::wrong } else { Finding::thin };
            kind(format!("one that must be too slow needs only {ratio:.1} times the limit, {}; {margin} is asked for", run(fastest)))
        }
    });
    lower.into_iter().chain(upper).collect()
}
