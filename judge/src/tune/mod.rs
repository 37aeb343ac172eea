//! Finds the best setting of a solution's parameters, by racing settings on the same tests.

mod batch;
mod page;
mod race;
mod schedule;
mod space;
mod text;
mod tuning;

pub use page::page;
pub use space::{DEFAULT_SETTINGS, MAX_SETTINGS, Parameter, Space};
pub use text::{csv, text};
pub use tuning::Tuning;

use crate::compile::Submission;
use crate::error::Result;
use crate::problem::Progress;
use crate::run::{Engine, Report, Settings};
use crate::sandbox::Cancel;
use batch::Table;
use race::Race;
use schedule::Clock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

/// Of a task whose tests are measured, which take a millisecond, and of any other.
const DEFAULT_MEASURED_TESTS: u32 = 1000;
const DEFAULT_TESTS: u32 = 200;
const LOOK_EVERY: Duration = Duration::from_millis(20);

pub struct Tuner<'a> {
    pub engine: &'a Engine,
    pub settings: Settings,
    pub submission: &'a Submission,
    pub space: Space,
    /// A larger space is sampled.
    pub most_settings: usize,
    /// The most that one setting plays in the race, and as many fresh ones.
    pub tests: Option<u32>,
    pub budget: Option<Duration>,
    pub progress: &'a dyn Progress,
    /// Once this is set, it stops and gives the best so far.
    pub interrupt: &'a AtomicBool,
}

impl Tuner<'_> {
    /// The inner error is the report of a solution that does not build.
    pub fn tune(mut self) -> Result<Result<Tuning, Report>> {
        let task = self.engine.task_of(self.submission, &self.settings)?;
        self.space.check_beside(&self.settings.conditions.variables)?;
        self.settings.task = Some(task);
        let usual = if task.terms().is_measured { DEFAULT_MEASURED_TESTS } else { DEFAULT_TESTS };
        let (clock, cancel) = (Clock::start(self.budget), Cancel::default());
        let (interrupt, (racing, is_over)) = (self.interrupt, channel::<()>());
        thread::scope(|scope| {
            let (clock, cancel, _racing) = (&clock, &cancel, racing);
            scope.spawn(move || {
                while is_over.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                    if interrupt.load(Relaxed) || clock.has_used(1.0) {
                        return cancel.cancel();
                    }
                }
            });
            let mut race = Race::new(Table::new(&self, task, cancel), clock);
            race.run(self.tests.unwrap_or(usual))?;
            Ok(race.table.unbuilt.take().map_or_else(|| Ok(Tuning::of(race)), Err))
        })
    }
}
