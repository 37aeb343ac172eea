//! Decides which tests run, and runs them on all of a request's jobs.
//!
//! The scoring asks for tests one by one, and that alone decides the result. Running ahead only
//! has the answers ready, and leaves out what a failure has surely made needless.

use super::worker::Worker;
use super::{Grader, Run};
use crate::compile::Program;
use crate::error::Result;
use crate::package::Package;
use crate::package::scoring::{Marks, code};
use crate::problem::{Trial, in_order};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whose evidence is kept, since that of thousands of tests would fill the memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// In each group, that of the first public and the first secret failure, and of the
    /// first test that lost points.
    FirstFailures,
    Everything,
    /// Only what the validator said to the judges.
    Messages,
}

/// How far to run ahead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Not the tests that the scoring will not ask for.
    Lazy,
    All,
    /// All, unless one runs out of time.
    UntilTooSlow,
}

pub struct Session<'a> {
    package: &'a Package,
    trial: &'a Trial<'a>,
    validators: &'a [Program],
    keep: Keep,
    /// By the place of the first of equal tests.
    runs: Vec<OnceLock<Result<Run>>>,
    first_failures: Mutex<HashMap<(&'a str, bool, bool), usize>>,
}

impl<'a> Session<'a> {
    pub fn new(
        package: &'a Package,
        trial: &'a Trial<'a>,
        validators: &'a [Program],
        keep: Keep,
    ) -> Self {
        let runs = package.tests.iter().map(|_| OnceLock::new()).collect();
        Session { package, trial, validators, keep, runs, first_failures: Mutex::default() }
    }

    /// Takes a result from an earlier time.
    pub fn know(&self, place: usize, run: Run) {
        let _ = self.runs[self.package.tests[place].first_equal].set(Ok(run));
    }

    /// The test that a replay shows if nothing is lost.
    pub fn ordinary(&self) -> Option<usize> {
        self.trial.program.is_overheard().then_some(0)
    }

    /// `None` if it has not been run.
    pub fn run_of(&self, place: usize) -> Option<&Result<Run>> {
        self.runs[self.package.tests[place].first_equal].get()
    }

    /// An error stops it, and is kept as that test's run.
    pub fn run_ahead(&self, places: Range<usize>, pace: Pace) -> Result<()> {
        let (package, progress) = (self.package, self.trial.request.progress);
        let needless = Vec::from_iter(package.tests.iter().map(|_| AtomicBool::new(false)));
        progress.planned(places.len());
        let each = |worker: &mut Option<Worker<'a>>, index: usize| {
            let place = places.start + index;
            let run = (!needless[place].load(Relaxed)).then(|| self.run(worker, place));
            progress.judged(1);
            match run {
                Some(Err(_)) => return Ok(ControlFlow::Break(())),
                Some(Ok(run)) if pace == Pace::UntilTooSlow && code(run.verdict()) == "TLE" => {
                    return Ok(ControlFlow::Break(()));
                }
                Some(Ok(Run { fault: Some(_), .. })) if pace == Pace::Lazy => {
                    let places = package.needless_after(place).into_iter().flatten();
                    places.for_each(|later| needless[later].store(true, Relaxed));
                }
                _ => {}
            }
            Ok(ControlFlow::Continue(()))
        };
        in_order(self.trial.request.jobs, places.len(), || Ok(None), each).map(drop)
    }

    pub fn marks(&self) -> Result<Marks> {
        let mut worker = None;
        Grader::marks(self.package, self.trial.request.tools(), &mut |place| {
            let run = self.run(&mut worker, place).as_ref().map_err(Clone::clone)?;
            Ok((run.verdict(), run.reported.clone()))
        })
    }

    fn run(&self, worker: &mut Option<Worker<'a>>, place: usize) -> &Result<Run> {
        let test = &self.package.tests[self.package.tests[place].first_equal];
        self.runs[test.first_equal].get_or_init(|| {
            let new = || Worker::new(self.package, self.trial, self.validators);
            let ready = worker.take().map_or_else(new, Ok)?;
            let mut run = worker.insert(ready).run(test)?;
            let has_failed = run.fault.is_some();
            let has_lost = has_failed || self.package.shortfall(place, &run).is_some();
            let is_first_failure = || {
                let group = &*self.package.group_of(place).name;
                let mut firsts = self.first_failures.lock();
                let first = firsts.entry((group, test.is_public, has_failed)).or_insert(place);
                *first = place.min(*first);
                *first == place
            };
            run.evidence = run.evidence.and_then(|evidence| match self.keep {
                Keep::Everything => Some(evidence),
                Keep::FirstFailures if Some(place) == self.ordinary() => Some(evidence),
                Keep::FirstFailures => {
                    (has_lost && (is_first_failure() || test.has_equal)).then_some(evidence)
                }
                Keep::Messages => evidence.judge_message.map(|said| {
                    Box::new(super::Evidence { judge_message: Some(said), ..Default::default() })
                }),
            });
            Ok(run)
        })
    }
}

impl Package {
    /// The tests that no longer matter once the one at `place` has failed.
    fn needless_after(&self, place: usize) -> Vec<Range<usize>> {
        let mut needless = Vec::new();
        for group in self.root.around(place).into_iter().rev() {
            needless.extend(group.stops_at_failure().then_some(place + 1..group.tests.end));
            if !group.fails_with_a_part() {
                break;
            }
            let dependent = self.root.all().filter(|it| it.requirements().contains(&group.name));
            needless.extend(dependent.map(|it| it.tests.clone()));
        }
        needless
    }
}
