//! From a session's runs to the findings that a report shows.

use super::Package;
use super::judging::{Excerpt, Run, Session};
use super::read::{DataFile, Group};
use super::record::{Kept, Record, Shown, on_test};
use super::scoring::Marks;
use crate::compile::Symptom;
use crate::error::{Blame, Result};
use crate::problem::{
    self, FAILED, Failure, Fault, Findings, Form, NOT_REACHED, RIGHT, Rejection, Request,
    TestResult, Verdict, round_down,
};
use crate::text::{counted, number};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

const MOST_SHOWN: usize = 10;

/// The verdict and the score of each test that was reached, by its place.
pub type Reached = BTreeMap<usize, (Verdict, Option<f64>)>;

impl Package {
    /// The groups whose points add up to the problem's.
    pub(super) fn units(&self) -> Vec<&Group> {
        let parts = |group| match Group::is_sum_of_subgroups(group) && self.metadata.is_scoring {
            true => Vec::from_iter(Group::subgroups(group)),
            false => vec![group],
        };
        match self.root.is_sum_of_subgroups()
            || self.root.ignores_sample()
            || !self.metadata.is_scoring
        {
            true => self.root.subgroups().flat_map(parts).collect(),
            false => vec![&self.root],
        }
    }

    pub(super) fn unbuilt(&self, request: &Request, language: String, why: Rejection) -> Findings {
        let groups = self.groups_of(request, &Reached::new(), None);
        Findings { fault: Some(why), groups, ..self.findings(language, Vec::new()) }
    }

    /// `marks` is `None` for tests that the user chose.
    pub(super) fn summarise(
        &self,
        request: &Request,
        language: String,
        session: &Session,
        reached: &Reached,
        marks: Option<&Marks>,
        shows_all: bool,
    ) -> Result<Findings> {
        let run =
            |place| session.run_of(place).expect("it was reached").as_ref().map_err(Clone::clone);
        let failures = reached.iter().filter(|(_, (verdict, _))| *verdict != Verdict::Accepted);
        let failures = Vec::from_iter(failures.map(|(place, _)| *place));
        let blamed = marks.map_or(failures.first().copied(), |marks| marks.whole().blamed);
        let mut seen = HashSet::new();
        let is_new = |place: &usize| {
            let (test, group) = (&self.tests[*place], Some(&self.group_of(*place).name));
            let is_first = seen.insert((group, Err(test.is_public)));
            (is_first || shows_all) && seen.insert((None, Ok(test.first_equal)))
        };
        let alone =
            reached.keys().copied().filter(|place| shows_all || Some(*place) == session.ordinary());
        let short = reached
            .keys()
            .copied()
            .find(|place| run(*place).is_ok_and(|it| self.shortfall(*place, it).is_some()));
        let places = blamed
            .into_iter()
            .chain(failures.iter().copied())
            .chain(short)
            .chain(alone)
            .filter(is_new);
        let shown = places.take(MOST_SHOWN).map(|place| self.shown(place, run(place)?));
        let mut findings = self.findings(language, shown.collect::<Result<_>>()?);
        if let Some(place) = blamed {
            let (name, run) = (&self.tests[place].name, run(place)?);
            let stderr = run.evidence.as_ref().and_then(|it| it.stderr.clone()).unwrap_or_default();
            let failure = Failure { test: Some(name.clone()), stderr, ..Failure::default() };
            let located = |fault: Fault| Fault { message: on_test(name, &fault.message), ..fault };
            findings.fault = run.fault.clone().map(located).zip(Some(failure));
            findings.advice = self.advice(request, run);
        } else if let Some(whole) = marks.map(Marks::whole).filter(|whole| !whole.is_accepted()) {
            let fault = whole.verdict.because("the problem's grader rejects its results");
            findings.fault = Some((fault, Failure::default()));
        }
        let result = |(place, (verdict, score)): (&usize, &(Verdict, Option<f64>))| TestResult {
            score: *score,
            ..TestResult::new(self.tests[*place].name.clone(), *verdict)
        };
        findings.tests = reached.iter().map(result).collect();
        findings.groups = self.groups_of(request, reached, marks);
        let earned =
            |unit: &Group| Some(scaled(unit, marks?.groups.get(&unit.name)?.score, request));
        findings.score = self.units().into_iter().filter_map(earned).sum::<f64>() + 0.0;
        Ok(findings)
    }

    fn findings(&self, language: String, shown: Vec<Shown>) -> Findings {
        let details = Arc::new(Record { package: Kept { kind: self.metadata.kind(), shown } });
        let (digest, fault, advice, score, groups, tests) = Default::default();
        Findings {
            form: Form::Protocol,
            language: Some(language),
            digest,
            fault,
            advice,
            score,
            groups,
            tests,
            details: Some(details),
        }
    }

    fn advice(&self, request: &Request, run: &Run) -> Option<String> {
        let symptom = run.fault.as_ref()?.symptom;
        if self.metadata.allows_file_writing
            && matches!(symptom, Some(Symptom::Crash | Symptom::Silent))
        {
            return Some(String::new());
        }
        // A prompt, unless the answer has such labels too.
        let difference = run.evidence.as_ref()?.difference.as_ref()?;
        let (output, answer) = (&difference.output, &difference.answer);
        let has_labels = [&answer.before, &answer.token, &answer.after]
            .iter()
            .any(|it| it.contains([':', '?', '>']));
        let stray = format!("{}{}", output.token, output.after.lines().next().unwrap_or_default());
        request
            .submission
            .advice(Symptom::StrayOutput, &stray, request.builder.languages())
            .filter(|_| !has_labels)
    }

    fn groups_of(
        &self,
        request: &Request,
        reached: &Reached,
        marks: Option<&Marks>,
    ) -> Vec<problem::Group> {
        let is_chosen = |group: &&Group| {
            !request.points.is_empty() || reached.range(group.tests.clone()).next().is_some()
        };
        let mut groups = Vec::new();
        for unit in self.units().into_iter().filter(is_chosen) {
            for group in unit.all().filter(is_chosen).filter(|group| !group.name.is_empty()) {
                let mark = marks.and_then(|marks| marks.groups.get(&group.name));
                let results = group
                    .tests
                    .clone()
                    .map(|place| reached.get(&place).map(|(verdict, _)| *verdict));
                let signs = results
                    .filter(|it| it.is_some() || !request.points.is_empty() || self.is_seeded())
                    .map(|verdict| match verdict {
                        Some(Verdict::Accepted) => RIGHT,
                        Some(_) => FAILED,
                        None => NOT_REACHED,
                    });
                let cases: String = signs.collect();
                let (passed, total) = (cases.matches(RIGHT).count(), cases.len());
                let share = |score: f64| round_down(scaled(unit, score, request));
                groups.push(problem::Group {
                    name: group.name.clone(),
                    score: mark.map_or(0.0, |mark| share(mark.score)),
                    max_score: if request.points.is_empty() { 0.0 } else { share(group.most) },
                    note: self.note(group, reached, passed, total),
                    passed: Some(passed),
                    total: Some(total),
                    cases: Some(cases),
                });
            }
        }
        groups
    }

    fn shown(&self, place: usize, run: &Run) -> Result<Shown> {
        let test = &self.tests[place];
        let lost = self.shortfall(place, run).map(|(score, most)| {
            format!("it earns {:.1}% of this test's points", round_down(100.0 * score / most))
        });
        let mut evidence = run.evidence.as_deref().cloned().unwrap_or_default();
        let start =
            |file: &Arc<DataFile>| Excerpt::of_file(&file.open()?).blame_host("cannot read a test");
        evidence.input = Some(evidence.input.map_or_else(|| start(&test.input), Ok)?);
        evidence.answer = test.output.as_ref().or(test.answer.as_ref()).map(start).transpose()?;
        Ok(Shown {
            name: test.name.clone(),
            verdict: run.verdict(),
            message: run
                .fault
                .as_ref()
                .map(|fault| fault.message.clone())
                .or(lost)
                .unwrap_or_default(),
            public: test.is_public,
            private_files: test.hides_files,
            concealed: false,
            hint: test.hint.clone().filter(|_| run.fault.is_some()),
            description: test.description.clone(),
            evidence,
        })
    }

    fn note(&self, group: &Group, reached: &Reached, passed: usize, total: usize) -> String {
        let mut own = reached.range(group.tests.clone());
        let mut tally = format!("{} of {} accepted", number(passed), counted(total, "test"));
        let scores = Vec::from_iter(own.clone().filter_map(|(_, (_, score))| *score));
        if self.is_seeded() && !scores.is_empty() {
            tally += &format!(
                ", with a mean score of {:.3}",
                scores.iter().sum::<f64>() / scores.len() as f64
            );
        }
        match own.clone().find(|(_, (verdict, _))| *verdict != Verdict::Accepted) {
            Some((place, (verdict, _))) => {
                let name = &self.tests[*place].name;
                format!(
                    "{verdict} on {}; {tally}",
                    name.strip_prefix(&format!("{}/", group.name)).unwrap_or(name)
                )
            }
            None if own.next().is_none() => "not reached".into(),
            None => tally,
        }
    }
}

/// In the points that the user gave the group.
fn scaled(unit: &Group, score: f64, request: &Request) -> f64 {
    let chosen = request.points.iter().find(|(name, _)| *name == unit.label());
    match chosen.filter(|(_, points)| *points != round_down(unit.most)) {
        Some((_, points)) => score / unit.most * points,
        None => score,
    }
}
