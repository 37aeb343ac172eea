//! Rounds on shared tests, and then fresh tests that had no part in the choice.

use super::batch::{Batch, Loss, Played, Table};
use super::schedule::{Clock, FEWEST_TESTS, FINALISTS, Round, Schedule};
use super::space::{Setting, draw};
use crate::error::Result;
use crate::problem::{Gap, Plan};
use crate::report::assignments;
use crate::text::counted;
use serde::Serialize;

/// Stricter than a comparison of two, since the leader of many has had luck too.
const CLEARLY_WORSE: f64 = 0.002;
/// The shares of a budget by which the first round is meant to end, must end, and the race ends.
const FIRST_ROUND: f64 = 0.3;
const FIRST_ROUND_AT_MOST: f64 = 0.55;
const RACE: f64 = 0.72;
/// The same for the fresh tests, with room for a wrong guess.
const FRESH: f64 = 0.92;
/// What the seeds of the rounds are drawn from, besides their numbers.
const PILOT_ROUND: u64 = u64::MAX - 1;
const FRESH_ROUND: u64 = u64::MAX;

pub struct Race<'a> {
    pub table: Table<'a>,
    pub clock: &'a Clock,
    /// The likeliest best first.
    pub entrants: Vec<Entrant>,
    /// The tests of one setting, if it stays to the end.
    pub full: usize,
    /// The tests are the task's own, of which every second one is held back.
    pub holds_back: bool,
    /// The budget has cut something short.
    pub was_hurried: bool,
    seconds_per_test: f64,
}

pub struct Entrant {
    pub setting: Setting,
    pub status: Status,
    pub tests: usize,
    pub figures: Vec<f64>,
    /// Those of the fresh tests, once it has passed them.
    pub fresh: Option<Vec<f64>>,
    pub loss: Option<Loss>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    Best,
    /// It stayed to the end.
    Contender,
    /// It was dropped, being behind by more than chance explains.
    Worse,
    /// It was trailing when a round could not afford all.
    SetAside,
    Failed,
    NotPlayed,
}

impl Entrant {
    pub fn has_passed(&self) -> bool {
        !matches!(self.status, Status::Failed | Status::NotPlayed)
    }

    /// Gives the figures, unless it failed.
    fn record(&mut self, played: Played) -> Option<Vec<f64>> {
        let fail = |loss| (self.status, self.loss) = (Status::Failed, Some(loss));
        played.figures.map_err(fail).ok()
    }
}

impl<'a> Race<'a> {
    pub fn new(table: Table<'a>, clock: &'a Clock) -> Race<'a> {
        let entrant = |setting| {
            let (tests, figures, fresh, loss) = Default::default();
            Entrant { setting, status: Status::NotPlayed, tests, figures, fresh, loss }
        };
        let settings =
            table.tuner.space.settings(table.tuner.most_settings, table.tuner.settings.seed);
        let entrants = settings.into_iter().map(entrant).collect();
        let (full, holds_back, was_hurried, seconds_per_test) = Default::default();
        Race { table, clock, entrants, full, holds_back, was_hurried, seconds_per_test }
    }

    pub fn run(&mut self, full: u32) -> Result<()> {
        match self.table.task.series(&self.table.tuner.settings.plan, full) {
            Some(_) => self.run_rounds(full).and_then(|()| self.confirm(full))?,
            None => self.run_on_own_tests()?,
        }
        let best = self.entrants.first_mut().filter(|entrant| entrant.has_passed());
        best.into_iter().for_each(|best| best.status = Status::Best);
        Ok(())
    }

    /// How far one is behind another, on the tests that both have played.
    pub fn gap(&self, ahead: &[f64], own: &[f64]) -> Option<Gap> {
        self.table.yardstick?.gap(ahead.iter().copied().zip(own.iter().copied()))
    }

    fn run_rounds(&mut self, full: u32) -> Result<()> {
        let schedule = Schedule { full, settings: self.entrants.len() };
        self.full = full as usize;
        let mut round = Round { tests: self.first_tests(&schedule)?, field: schedule.settings };
        let mut played = 0;
        for number in 0.. {
            let is_whole = self.play_round(number, round)?;
            self.sort_out();
            played += round.tests;
            let alive = self.entrants.iter().filter(|it| it.status == Status::Contender).count();
            if !is_whole || alive == 0 {
                break;
            }
            self.announce(number + 1, alive, played);
            let usual = schedule.next(alive, played, self.table.spent);
            let hurried = self.affordable(RACE).map(|left| schedule.hurried(alive, played, left));
            let cost = |round: Option<Round>| round.map(|it| it.field as u64 * u64::from(it.tests));
            let hurried = hurried.filter(|hurried| cost(*hurried) < cost(usual));
            self.was_hurried |= hurried.is_some();
            let Some(next) = hurried.unwrap_or(usual) else { break };
            self.entrants[next.field..alive].iter_mut().for_each(|it| it.status = Status::SetAside);
            round = next;
        }
        Ok(())
    }

    /// Under a budget, one setting is timed until it is clear how many tests all can play.
    fn first_tests(&mut self, schedule: &Schedule) -> Result<u32> {
        let (usual, mut tried) = (schedule.first_tests(), 1);
        while self.clock.until(1.0).is_some() && !self.table.is_stopped() {
            let (started, is_built) = (self.clock.seconds(), self.table.model.is_some());
            let batch = self.batch(PILOT_ROUND, tried);
            self.table.play(&[&self.entrants[0].setting], &batch, || false)?;
            self.table.spent = 0;
            let of_first = self.table.model.as_ref().filter(|_| !is_built);
            let seconds =
                of_first.map_or(self.clock.seconds() - started, |it| it.timing.play_seconds);
            let share =
                FIRST_ROUND * self.clock.until(1.0).unwrap_or(0.0) / schedule.settings as f64;
            // Too low if anything, since the cost of a start weighs less on more tests.
            let fitting = (f64::from(tried) * share / seconds) as u32;
            if fitting >= usual || fitting <= tried + tried / 2 {
                let tests = fitting.max(FEWEST_TESTS).min(usual);
                self.was_hurried |= tests < usual;
                return Ok(tests);
            }
            tried = fitting;
        }
        Ok(usual)
    }

    /// How many tests there is time for until that share of the budget is gone.
    fn affordable(&self, share: f64) -> Option<u64> {
        Some((self.clock.until(share)? / self.seconds_per_test) as u64)
    }

    fn batch(&self, round: u64, tests: u32) -> Batch {
        let settings = &self.table.tuner.settings;
        let plan = self.table.task.series(&settings.plan, tests).unwrap_or_default();
        // Short enough to read in a command.
        Batch { plan, seed: draw(&[settings.seed, round]) >> 32, tests: tests as usize }
    }

    /// Says whether the race can go on.
    fn play_round(&mut self, number: u64, Round { tests, field }: Round) -> Result<bool> {
        let (batch, clock, is_first) = (self.batch(number, tests), self.clock, number == 0);
        let (started, spent) = (clock.seconds(), self.table.spent);
        let settings = Vec::from_iter(self.entrants[..field].iter().map(|it| &it.setting));
        let deadline = if is_first { FIRST_ROUND_AT_MOST } else { FRESH };
        let results = self.table.play(&settings, &batch, || clock.has_used(deadline))?;
        self.seconds_per_test =
            (clock.seconds() - started) / (self.table.spent - spent).max(1) as f64;
        let is_whole = results.iter().all(Option::is_some);
        self.was_hurried |= !is_whole;
        for (entrant, played) in self.entrants.iter_mut().zip(results) {
            let figures = played.and_then(|played| entrant.record(played));
            // Settings are compared only on the same tests, so half a round is of no use.
            if let Some(figures) = figures.filter(|_| is_whole || is_first) {
                (entrant.status, entrant.tests) = (Status::Contender, entrant.tests + batch.tests);
                entrant.figures.extend(figures);
            }
        }
        Ok((is_whole || is_first) && !self.table.is_stopped())
    }

    /// Puts the best first, and drops those that are clearly worse than it.
    fn sort_out(&mut self) {
        self.rank();
        for index in 1..self.entrants.len() {
            let (leader, own) = (&self.entrants[0], &self.entrants[index]);
            let gap =
                (own.status == Status::Contender).then(|| self.gap(&leader.figures, &own.figures));
            if gap.flatten().is_some_and(|gap| gap.is_behind() && gap.p_value <= CLEARLY_WORSE) {
                self.entrants[index].status = Status::Worse;
            }
        }
        self.rank();
    }

    fn rank(&mut self) {
        let yardstick = self.table.yardstick;
        let loss = |it: &Entrant| yardstick.map_or(0.0, |own| own.loss(it.figures.iter().sum()));
        let stage = |it: &Entrant| {
            let is_out = it.status != Status::Contender;
            (
                it.status == Status::NotPlayed,
                it.status == Status::Failed,
                is_out,
                usize::MAX - it.tests,
            )
        };
        self.entrants
            .sort_by(|a, b| stage(a).cmp(&stage(b)).then_with(|| loss(a).total_cmp(&loss(b))));
    }

    fn announce(&self, round: u64, alive: usize, played: u32) {
        let tuner = self.table.tuner;
        let leader = assignments(&tuner.space.variables(&self.entrants[0].setting));
        let (left, tests) =
            (counted(alive, "setting"), counted(played, self.table.task.terms().test));
        tuner.progress.note(&format!("Round {round}: {left} left after {tests}; {leader} leads."));
    }

    /// The finalists play fresh tests. Whoever fails there gives its place to the next.
    fn confirm(&mut self, full: u32) -> Result<()> {
        let each = self.affordable(FRESH).map_or(u64::MAX, |tests| tests / FINALISTS as u64);
        let tests = each.max(FEWEST_TESTS.into()).min(full.into()) as u32;
        self.was_hurried |= tests < full;
        let batch = self.batch(FRESH_ROUND, tests);
        while !self.table.is_stopped() {
            let finalists = self.entrants.iter_mut().filter(|it| it.has_passed()).take(FINALISTS);
            let waiting = Vec::from_iter(finalists.filter(|it| it.fresh.is_none()));
            if waiting.is_empty() {
                break;
            }
            let settings = Vec::from_iter(waiting.iter().map(|it| &it.setting));
            let results = self.table.play(&settings, &batch, || false)?;
            for (entrant, played) in waiting.into_iter().zip(results) {
                entrant.fresh = played.and_then(|played| entrant.record(played));
            }
            self.rank();
        }
        Ok(())
    }

    /// No more tests can be made, so every second one stands for a fresh one.
    fn run_on_own_tests(&mut self) -> Result<()> {
        let (task, settings, clock) = (self.table.task, &self.table.tuner.settings, self.clock);
        let is_standard = settings.plan == Plan::default();
        let plan = if is_standard { task.plan_to_compare() } else { settings.plan.clone() };
        let tests = task.tests(&plan, settings.seed)?.len();
        let batch = Batch { plan, seed: settings.seed, tests };
        let field = Vec::from_iter(self.entrants.iter().map(|it| &it.setting));
        let results = self.table.play(&field, &batch, || clock.has_used(1.0))?;
        (self.full, self.holds_back) = (tests, true);
        self.was_hurried |= results.iter().any(Option::is_none);
        for (entrant, played) in self.entrants.iter_mut().zip(results) {
            let Some(figures) = played.and_then(|played| entrant.record(played)) else { continue };
            let half = |first| Vec::from_iter(figures.iter().copied().skip(first).step_by(2));
            (entrant.figures, entrant.fresh) = (half(0), Some(half(1)));
            let counted = if figures.is_empty() { tests } else { entrant.figures.len() };
            (entrant.status, entrant.tests) = (Status::Contender, counted);
        }
        self.sort_out();
        Ok(())
    }
}
