//! What a race found. Saved as JSON, so a field once released keeps its name and meaning.

use super::batch::Loss;
use super::race::{Entrant, Race, Status};
use super::schedule::FINALISTS;
use super::space::{Setting, Space};
use crate::compile::Variables;
use crate::problem::{Gap, Mean, Terms, Yardstick};
use crate::report::run_command;
use serde::Serialize;
use serde_with::{DisplayFromStr, serde_as, skip_serializing_none};
use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;

const SCHEMA: u32 = 1;

#[serde_as]
#[derive(Serialize)]
pub struct Tuning {
    schema: u32,
    pub solution: String,
    pub task: String,
    #[serde_as(as = "DisplayFromStr")]
    pub seed: u64,
    pub sandbox: String,
    /// What every setting was given besides its own values.
    pub env: Variables,
    pub best: Option<Variables>,
    /// The best beat its nearest rivals on fresh tests, by more than chance explains.
    pub winner: bool,
    pub conclusion: Conclusion,
    pub yardstick: Option<Yardstick>,
    /// The best one's, on fresh tests.
    pub figure: Option<Mean>,
    /// The fresh tests are some of the task's own.
    pub held_back: bool,
    pub stopped: Option<Stop>,
    /// How many settings there are.
    pub space: u64,
    /// How many tests all have played, and how many one plays in full.
    pub games: u64,
    pub games_in_full: usize,
    /// The parameters that changed no result.
    pub without_effect: Vec<String>,
    /// Judges the best on the standard suite.
    pub command: Option<String>,
    pub settings: Vec<Tried>,
    pub seconds: f64,
    #[serde(skip)]
    pub parameters: Space,
    #[serde(skip)]
    pub terms: Terms,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Conclusion {
    Winner,
    NoClearWinner,
    /// No other setting passed.
    OnlyOne,
    /// It was stopped before the fresh tests were over.
    Unconfirmed,
    NonePassed,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    Budget,
    Interrupt,
}

#[skip_serializing_none]
#[derive(Serialize)]
pub struct Tried {
    pub values: Variables,
    pub status: Status,
    /// In the race.
    pub games: usize,
    pub mean: Option<f64>,
    pub behind: Option<Gap>,
    /// For finalists, on the fresh tests.
    pub fresh: Option<Mean>,
    pub behind_on_fresh: Option<Gap>,
    pub failure: Option<Loss>,
    #[serde(skip)]
    pub setting: Setting,
}

impl Tuning {
    pub(super) fn of(race: Race) -> Tuning {
        let (tuner, yardstick) = (race.table.tuner, race.table.yardstick);
        let passed = race.entrants.iter().take_while(|it| it.has_passed()).count();
        let settings =
            Vec::from_iter((0..race.entrants.len()).map(|place| Tried::of(&race, place)));
        let finalists = 0..passed.min(FINALISTS);
        let is_confirmed = race.entrants[finalists.clone()].iter().all(|it| it.fresh.is_some());
        let is_beaten = |it: &Tried| it.behind_on_fresh.is_some_and(|gap| gap.is_behind());
        let conclusion = match passed {
            0 => Conclusion::NonePassed,
            _ if !is_confirmed => Conclusion::Unconfirmed,
            1 => Conclusion::OnlyOne,
            _ if settings[finalists].iter().skip(1).all(is_beaten) => Conclusion::Winner,
            _ => Conclusion::NoClearWinner,
        };
        let best = settings.first().filter(|_| passed > 0);
        let command = best.zip(race.table.model.clone()).and_then(|(best, mut model)| {
            model.given.env.extend(best.values.clone());
            run_command(&model)
        });
        let was_cut = race.was_hurried || conclusion == Conclusion::Unconfirmed;
        let interrupted = tuner.interrupt.load(Relaxed).then_some(Stop::Interrupt);
        Tuning {
            schema: SCHEMA,
            solution: tuner.submission.name().to_owned(),
            task: race.table.task.to_string(),
            seed: tuner.settings.seed,
            sandbox: tuner.engine.builder.protection().to_string(),
            env: tuner.settings.conditions.variables.clone(),
            best: best.map(|it| it.values.clone()),
            winner: conclusion == Conclusion::Winner,
            conclusion,
            yardstick,
            figure: best.and_then(|it| it.fresh),
            held_back: race.holds_back,
            stopped: interrupted.or(was_cut.then_some(Stop::Budget)),
            space: tuner.space.size(),
            games: race.table.spent,
            games_in_full: race.full,
            without_effect: without_effect(&race),
            command,
            settings,
            seconds: race.clock.seconds(),
            parameters: tuner.space.clone(),
            terms: race.table.task.terms(),
        }
    }
}

impl Tried {
    fn of(race: &Race, place: usize) -> Tried {
        let (best, own, yardstick) =
            (&race.entrants[0], &race.entrants[place], race.table.yardstick);
        let mean = |figures: &[f64]| yardstick.filter(|_| own.has_passed())?.mean(figures);
        let is_rival = place > 0 && own.has_passed();
        let fresh = own.fresh.as_ref().filter(|_| place < FINALISTS);
        let both_fresh = best.fresh.as_ref().zip(fresh).filter(|_| is_rival);
        Tried {
            values: race.table.tuner.space.variables(&own.setting),
            status: own.status,
            games: own.tests,
            mean: mean(&own.figures).map(|it| it.mean),
            behind: is_rival.then(|| race.gap(&best.figures, &own.figures)).flatten(),
            fresh: fresh.and_then(|figures| mean(figures)),
            behind_on_fresh: both_fresh.and_then(|(best, own)| race.gap(best, own)),
            failure: own.loss.clone(),
            setting: own.setting.clone(),
        }
    }
}

/// Those of which two values, with all else the same, were tried and never made a difference.
fn without_effect(race: &Race) -> Vec<String> {
    let played = Vec::from_iter(race.entrants.iter().filter(|it| it.status != Status::NotPlayed));
    let are_alike = |(one, other): (&Entrant, &Entrant)| {
        let is_same = one.figures.iter().zip(&other.figures).all(|(one, other)| one == other);
        is_same && one.has_passed() == other.has_passed()
    };
    let all_alike = played.len() > 1 && played.iter().all(|it| are_alike((it, played[0])));
    let is_idle = |column: usize| {
        let (mut firsts, mut pairs) = (HashMap::new(), Vec::new());
        for &entrant in &played {
            let mut others = entrant.setting.clone();
            others.remove(column);
            let first = *firsts.entry(others).or_insert(entrant);
            pairs.extend((first.setting != entrant.setting).then_some((first, entrant)));
        }
        all_alike || (!pairs.is_empty() && pairs.into_iter().all(are_alike))
    };
    let parameters = race.table.tuner.space.0.iter().enumerate();
    let can_tell = race.table.yardstick.is_some();
    let idle = parameters.filter(|(column, it)| can_tell && it.count() > 1 && is_idle(*column));
    idle.map(|(_, parameter)| parameter.name.clone()).collect()
}
