//! Runs example submissions, remembers how they did, and works a time limit out from that.

use super::Package;
use super::examples::{Example, Expectation};
use super::judging::{Evidence, Grader, Keep, Pace, Reported, Run, Session};
use super::read::{Sources, Version};
use super::scoring::Marks;
use crate::compile::{Program, Submission, key};
use crate::error::Result;
use crate::problem::{
    DEFAULT_SEED, Limits, Plan, Problem, Rejection, Request, Tools, Trial, Verdict,
};
use crate::text::one_line;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::OnceLock;

/// What an example may use while the limit is not known.
pub const PROVISIONAL_SECONDS: f64 = 60.0;

/// One example on one test.
#[derive(Clone, Serialize, Deserialize)]
pub struct Timed {
    verdict: Verdict,
    pub cause: String,
    pub cpu_seconds: f64,
    /// What it was allowed.
    limit: f64,
    reported: Reported,
    pub judge_message: Option<String>,
}

/// One example on the tests that it has met, by their hashes.
#[derive(Default, Serialize, Deserialize)]
pub struct Examined {
    pub language: String,
    tests: HashMap<String, Timed>,
}

/// Runs examples, and builds the validators only if a test has to be run.
pub struct Examiner<'a> {
    pub package: &'a Package,
    pub tools: Tools<'a>,
    validators: OnceLock<Result<Vec<Program>>>,
}

impl Timed {
    pub fn verdict_at(&self, limit: f64) -> Verdict {
        if self.cpu_seconds > limit { Verdict::TimeLimit } else { self.verdict }
    }

    fn holds_at(&self, limit: f64) -> bool {
        limit <= self.limit || !matches!(self.verdict, Verdict::TimeLimit | Verdict::Idle)
    }
}

impl Examined {
    pub fn at(&self, package: &Package, place: usize) -> Option<&Timed> {
        self.tests.get(&*package.tests[place].hash.to_hex())
    }

    /// The slowest run that the chosen expectations cover, and its test.
    pub fn slowest(&self, package: &Package, expectation: &Expectation) -> Option<(f64, usize)> {
        let covered = (0..package.tests.len())
            .filter(|place| expectation.covers(&package.tests[*place].name));
        let times = covered.filter_map(|place| {
            let timed = self.at(package, place)?;
            Some((
                if timed.verdict == Verdict::Idle { timed.limit } else { timed.cpu_seconds },
                place,
            ))
        });
        times.max_by(|one, other| one.0.total_cmp(&other.0))
    }
}

impl<'a> Examiner<'a> {
    pub fn new(package: &'a Package, tools: Tools<'a>) -> Self {
        Examiner { package, tools, validators: OnceLock::new() }
    }

    pub fn validators(&self) -> Result<&[Program]> {
        let built = self.validators.get_or_init(|| self.package.build_validators(self.tools));
        built.as_deref().map_err(Clone::clone)
    }

    /// All but the test and the time limit that decides how an example does.
    fn key(&self, source: &Submission, entry: Option<&str>) -> blake3::Hash {
        let (package, builder) = (self.package, self.tools.builder);
        let programs =
            package.validators.iter().chain(package.includes.values()).map(Sources::hash);
        let conditions = format!(
            "example {} {} {entry:?} {:?} {} {:?} {}",
            env!("CARGO_PKG_VERSION"),
            source.digest(),
            builder.fingerprint(source.language()),
            builder.protection(),
            Vec::from_iter(programs),
            package.metadata.conditions(),
        );
        key([conditions.as_bytes()])
    }

    pub fn recall(&self, example: &Example, source: &Submission) -> Option<Examined> {
        self.tools.builder.recall(self.key(source, example.entry.as_deref()))
    }

    pub fn build(
        &self,
        example: &Example,
        source: &Submission,
    ) -> Result<Result<Program, Rejection>> {
        let plan = Plan::default();
        let request = self.request(source, &plan, 1.0, 1);
        Ok(self.package.build_solution(&request, example.entry.as_deref())?.1)
    }

    /// Runs what is not known at `limit`: every test, or else as many as its score needs.
    pub fn examine(
        &self,
        (example, source): (&Example, &Submission),
        limit: f64,
        is_lazy: bool,
        jobs: usize,
    ) -> Result<Result<Examined, Rejection>> {
        let (package, plan) = (self.package, Plan::default());
        let mut known = self.recall(example, source).unwrap_or_default();
        known.tests.retain(|_, timed| timed.holds_at(limit));
        let is_whole = (0..package.tests.len()).all(|place| known.at(package, place).is_some());
        if is_whole || (is_lazy && self.marks(&known, limit)?.is_some()) {
            return Ok(Ok(known));
        }
        let request = self.request(source, &plan, limit, jobs);
        let program = match package.build_solution(&request, example.entry.as_deref())? {
            (_, Err(why)) => return Ok(Err(why)),
            (language, Ok(program)) => {
                known.language = language;
                program
            }
        };
        let trial = Trial { program: &program, request: &request };
        let session = Session::new(package, &trial, self.validators()?, Keep::Messages);
        for place in 0..package.tests.len() {
            known.at(package, place).into_iter().for_each(|timed| {
                let fault = Some(timed.verdict_at(limit)).filter(|it| *it != Verdict::Accepted);
                let (fault, reported) = (fault.map(|it| it.because("")), timed.reported.clone());
                session.know(place, Run { fault, reported, ..Run::default() });
            });
        }
        let eager = if limit == PROVISIONAL_SECONDS { Pace::UntilTooSlow } else { Pace::All };
        session.run_ahead(package.root.tests.clone(), if is_lazy { Pace::Lazy } else { eager })?;
        let marks = is_lazy.then(|| session.marks()).transpose()?;
        let places = marks.map_or(Vec::from_iter(package.root.tests.clone()), |marks| {
            marks.tests.iter().map(|(place, ..)| *place).collect()
        });
        for place in places {
            let Some(run) = session.run_of(place).cloned().transpose()? else { break };
            let Evidence { judge_message, .. } =
                run.evidence.as_deref().cloned().unwrap_or_default();
            let (verdict, Run { fault, cpu_seconds, reported, .. }) = (run.verdict(), run);
            let cause = fault.map(|fault| fault.message).unwrap_or_default();
            let timed = Timed { verdict, cause, cpu_seconds, limit, reported, judge_message };
            known.tests.entry(package.tests[place].hash.to_string()).or_insert(timed);
        }
        self.tools.builder.remember(self.key(source, example.entry.as_deref()), &known);
        Ok(Ok(known))
    }

    /// `None` if the score needs a test that has not been run.
    pub fn marks(&self, examined: &Examined, limit: f64) -> Result<Option<Marks>> {
        let mut is_whole = true;
        let marks = Grader::marks(self.package, self.tools, &mut |place| {
            let Some(timed) = examined.at(self.package, place) else {
                is_whole = false;
                return Err(crate::error::Error::own_fault());
            };
            let is_in_time = timed.verdict_at(limit) == timed.verdict;
            Ok((
                timed.verdict_at(limit),
                if is_in_time { timed.reported.clone() } else { Reported::Nothing },
            ))
        });
        is_whole.then_some(marks).transpose()
    }

    fn request<'r>(
        &'r self,
        submission: &'r Submission,
        plan: &'r Plan,
        cpu_seconds: f64,
        jobs: usize,
    ) -> Request<'r> {
        let (form, points, secrets, timing) = Default::default();
        let Tools { builder, progress, .. } = self.tools;
        let limits = Limits { cpu_seconds, ..self.package.limits() };
        Request {
            submission,
            form,
            seed: DEFAULT_SEED,
            plan,
            points,
            limits,
            jobs,
            progress,
            builder,
            secrets,
            timing,
        }
    }

    /// The slowest run of the examples that must be in time: its seconds, its example and its test.
    pub fn lower_bound<'e>(
        &self,
        examples: &'e [Example],
        limit: f64,
    ) -> Result<Option<(f64, &'e str, usize)>> {
        let mut slowest: Option<(f64, &str, usize)> = None;
        for example in examples {
            let bounds =
                Vec::from_iter(example.expectations.iter().filter(|it| it.is_lower_bound()));
            // One that must be in time on only some tests may take far too long on the others.
            let is_lazy = self.package.metadata.version != Version::Current
                || bounds.iter().all(|it| it.scope.is_some());
            let (Ok(source), false) = (&example.source, bounds.is_empty()) else { continue };
            let Ok(examined) = self.examine((example, source), limit, is_lazy, self.tools.jobs)?
            else {
                continue;
            };
            for (seconds, place) in
                bounds.iter().filter_map(|it| examined.slowest(self.package, it))
            {
                if slowest.is_none_or(|(most, ..)| seconds > most) {
                    slowest = Some((seconds, &example.name, place));
                }
            }
        }
        Ok(slowest)
    }
}

impl Package {
    /// The least multiple of the resolution that leaves the slowest run its slack.
    pub(super) fn limit_for(&self, slowest: f64) -> f64 {
        let resolution = self.metadata.resolution;
        let steps = (slowest * self.metadata.slack / resolution).ceil().max(1.0);
        ((steps * resolution * 1e3).round() / 1e3).clamp(0.01, 3600.0)
    }

    pub(super) fn derived_time_limit(&self, tools: Tools) -> Result<f64> {
        let mut known = self.time_limit.lock();
        if let Some(limit) = *known {
            return Ok(limit);
        }
        let examples = self.examples(tools.builder)?;
        let progress = &Quietly(tools);
        let examiner = Examiner::new(self, Tools { progress, ..tools });
        let remedy = "Give --time-limit, or put `time_limit` under `limits` in problem.yaml";
        let Some((seconds, name, place)) = examiner.lower_bound(&examples, PROVISIONAL_SECONDS)?
        else {
            return refuse!(
                "{} states no time limit, and has no accepted submission that runs here to work one out from. {remedy}",
                self.id
            );
        };
        let (name, test) = (one_line(name), &self.tests[place].name);
        if seconds >= PROVISIONAL_SECONDS {
            return refuse!(
                "{} states no time limit, and {name} does not finish {test} in {PROVISIONAL_SECONDS} s. {remedy}",
                self.id
            );
        }
        let (limit, slack) = (self.limit_for(seconds), self.metadata.slack);
        tools.progress.note(&format!(
            "{} states no time limit, so it is {limit} s: {slack} times the {seconds:.2} s of {name} on {test}, rounded up.",
            self.id
        ));
        Ok(*known.insert(limit))
    }
}

/// The examples' tests are not the solution's, so they do not move its progress.
struct Quietly<'a>(Tools<'a>);

impl crate::problem::Progress for Quietly<'_> {
    fn cancel(&self) -> Option<&crate::sandbox::Cancel> {
        self.0.progress.cancel()
    }
}
