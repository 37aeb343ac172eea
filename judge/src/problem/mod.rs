//! What a problem is to the judge, and what judging a solution to one ends in.

mod change;
mod conversation;
mod details;
mod limits;
mod outcome;
mod own_input;
mod paired;
mod plan;
mod pool;
mod samples;
mod seat;
mod signs;
mod test_results;
mod trial;
mod verdict;
mod yardstick;

pub use change::{Change, TestChange};
pub use conversation::{Allowance, Conversation, converse, hold_to_the_end};
pub use details::{Details, Lesson, Medium, View};
pub use limits::{Limits, MAX_TESTS, MAX_TOTAL_SECONDS};
pub use outcome::*;
pub use own_input::Ran;
pub use paired::{FALSE_ALARM_RATE, Paired};
pub use plan::{DEFAULT_SEED, Plan, Selection};
pub use pool::in_order;
pub use samples::{SampleTest, SampleTool};
pub use seat::{Link, Ruling, Seat};
pub use test_results::{TestResult, TestResults};
pub use trial::{Findings, Progress, Quietly, Rejection, Request, Tools, Trial};
pub use verdict::{Fault, Verdict};
pub use yardstick::{Gap, Mean, Yardstick};

use crate::bundle::{Bundle, Runtime};
use crate::compile::{Builder, Submission};
use crate::error::Result;
use crate::statement::Statement;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Something that solutions are judged on. The rest of the judge knows a problem only by this.
pub trait Problem: Sync {
    fn id(&self) -> &str;
    fn title(&self) -> &str;
    /// Changes with whatever could change a result.
    fn digest(&self) -> blake3::Hash;
    fn terms(&self) -> Terms;
    /// With its samples.
    fn statement(&self, builder: &Builder) -> Result<Arc<Statement>>;
    /// A program that runs by itself and earns nothing.
    fn starter(&self, language: &str) -> Option<Starter>;
    /// The solutions that come with it, which a student may have found.
    fn shipped_solutions(&self, builder: &Builder) -> Vec<Submission>;
    /// The samples, a `testing_tool.py` and whatever else is needed to test at home.
    fn handout(&self, limits: Limits) -> Result<Bundle<'static>>;
    /// In order, with their standard points, which add up to the most that it gives and are
    /// infinite where no maximum is known. A group within another is named `outer/inner`.
    fn groups(&self) -> Vec<(&str, f64)>;
    /// For the standard plan.
    fn limits(&self) -> Limits;
    /// Its time limit, if it states none and that has to be worked out on this machine.
    fn measure_time_limit(&self, _tools: Tools) -> Result<Option<f64>> {
        Ok(None)
    }
    fn states_time_limit(&self) -> bool {
        true
    }
    /// A solution is right or wrong, and nothing between.
    fn is_pass_fail(&self) -> bool {
        false
    }
    /// A lower score is better, and only an accepted solution has one.
    fn minimises(&self) -> bool {
        false
    }
    /// The file or folder that it was read from, as the user named it.
    fn path(&self) -> Option<&Path> {
        None
    }
    /// A zip that another judge can open as this problem, unless it is built in.
    fn archive(&self) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }
    /// The files and folders that no solution may be able to read.
    fn secrets(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// How many times as much work a plan is as the standard one, or why it does not fit.
    fn size_of(&self, plan: &Plan) -> Result<f64, String>;
    /// In the order of judging, without those that have to be earned.
    fn tests(&self, plan: &Plan, seed: u64) -> Result<Vec<PlannedTest>>;
    /// A plan of just that test, if a failure can keep it from being reached.
    fn plan_for(&self, test: &str) -> Option<Plan>;
    /// What two solutions are compared on, unless the user says otherwise.
    fn plan_to_compare(&self) -> Plan;
    /// A plan of just the test that failed under `plan`.
    fn plan_to_repeat(&self, _plan: &Plan, failure: &Failure) -> Option<Plan> {
        self.plan_for(failure.test.as_ref()?)
    }
    /// That many tests of the kind that `like` has, if each seed makes others.
    fn series(&self, like: &Plan, count: u32) -> Option<Plan>;
    /// Tests that anyone may see in full, if it has any.
    fn public_plan(&self) -> Option<Plan>;
    /// The command, and the options after the solution, that judge one test again.
    fn repeat(&self, plan: &Plan, seed: u64, selector: &str) -> Option<(&'static str, String)>;

    /// The forms that a solution may be in, the likelier first.
    fn forms(&self, submission: &Submission) -> Vec<Form>;
    /// How surely a program at `path` is meant for this problem, of all those `assigned`.
    fn fit(&self, submission: &Submission, path: &str, assigned: &[&str]) -> Option<Fit>;
    /// Builds, runs and scores. An error is the fault of the user, the problem or the host.
    fn judge(&self, request: &Request) -> Result<Findings>;
    /// Builds, and runs once on an input of the author's own, which nothing judges.
    fn run_on(&self, request: &Request, input: &[u8]) -> Result<Ran>;
    /// Referees the first test of a plan for whoever is at the `seat`, with no limit on time.
    fn referee(&self, plan: &Plan, seed: u64, seat: &Seat, tools: Tools) -> Result<Ruling>;
    /// As a pass-fail package in the one shape that DOMjudge's importer reads whole.
    fn for_domjudge<'a>(
        &self,
        limits: Limits,
        seed: u64,
        runtime: &'a Runtime,
    ) -> Result<Bundle<'a>>;

    /// Says why two results of one name cannot be of the same test, if they cannot.
    fn check_same(&self, old: &TestResult, new: &TestResult) -> Result<(), String>;
}

/// The words for a problem's tests, and for what they measure. Less of that is better.
#[derive(Clone, Copy)]
pub struct Terms {
    pub test: &'static str,
    pub unit: &'static str,
    /// The least by which a measure can miss its best.
    pub least_waste: f64,
    pub is_measured: bool,
}

impl Terms {
    /// For tests that are only right or wrong.
    pub const PLAIN: Terms =
        Terms { test: "test", unit: "unit", least_waste: 1.0, is_measured: false };
}

pub struct Starter {
    pub file_name: String,
    pub source: String,
}

pub struct PlannedTest {
    pub name: String,
    /// What stands for it on a command line.
    pub selector: String,
}

/// The surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Evident,
    /// It solves a variant that is not assigned.
    Related,
    Possible,
    /// It lacks what any working solution has.
    Doubtful,
    /// It is evidently for something else, but nothing else is assigned.
    Unlikely,
}

/// To two decimals, so that only a perfect solution shows full marks. The nudge is for sums
/// such as 0.1 + 0.7, which fall just short in binary.
pub fn round_down(points: f64) -> f64 {
    (points * 100.0 + 1e-7).floor() / 100.0
}
