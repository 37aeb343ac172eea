//! What each task plays, and what earns its points.

pub mod findpairs;
pub mod games;
mod sharing;

pub use sharing::{FAILED, NOT_REACHED, RIGHT};

use super::trial::Trial;
use super::{Failure, Fault, GameResult, Plan, Replay, Waste};
use crate::error::Result;
use crate::game::{Rules, Task};

/// One task's games or cases and its scoring. The sandbox and the reports know nothing of it.
pub trait Suite: Sync {
    /// The groups in order, with their standard points.
    fn points(&self) -> &'static [(&'static str, f64)];
    /// The standard limit for each game or case.
    fn cpu_seconds(&self) -> f64;
    /// The standard limit for the whole standard suite.
    fn total_cpu_seconds(&self) -> f64;
    /// How many times as much work a plan is as the standard suite.
    fn size_of(&self, plan: &Plan) -> f64;
    /// Says why a plan does not fit this task, if it does not.
    fn check(&self, plan: &Plan) -> Result<(), String>;
    fn judge(&self, trial: &Trial) -> Result<Findings>;
}

pub fn suite(task: Task) -> &'static dyn Suite {
    match task {
        Task::Memory => &games::Games(Rules::Memory),
        Task::Ioi2010 => &games::Games(Rules::Ioi2010),
        Task::FindPairs => &findpairs::FindPairs,
    }
}

/// A fault with its details.
pub(super) type Loss = (Fault, Failure);

/// What a suite found, before points are put on it.
#[derive(Default)]
pub struct Findings {
    pub(super) fault: Option<Loss>,
    /// In the order of [`Suite::points`], if the plan is scored.
    pub(super) groups: Vec<Earned>,
    pub(super) games: Vec<GameResult>,
    pub(super) waste: Option<Waste>,
    pub(super) replays: Vec<Replay>,
}

/// How much of one group was earned.
#[derive(Clone, Debug, PartialEq)]
pub struct Earned {
    /// From 0 to 1.
    pub share: f64,
    pub note: String,
    /// See [`super::Group::cases`].
    pub cases: Option<String>,
}

impl Earned {
    pub(super) fn all_or_nothing(earned: bool, note: impl Into<String>) -> Earned {
        Earned { share: f64::from(earned), note: note.into(), cases: None }
    }
}

/// To two decimals, so that only perfect play shows full marks. The nudge is for sums
/// such as 0.1 + 0.7, which fall just short in binary.
pub fn round_down(points: f64) -> f64 {
    (points * 100.0 + 1e-7).floor() / 100.0
}
