//! Looks for a game that a new solution fails and an old one does not.

use crate::build::Submission;
use crate::error::Result;
use crate::game::GameId;
use crate::run::tasks::games::planned_games;
use crate::run::{Engine, GameResult, Outcome, Plan, Progress, Settings, Verdict, in_order};
use serde::Serialize;
use std::ops::ControlFlow;

/// Two solutions that fail nearly every game are not worth a million more.
const MOST_SHARED_FAILURES: usize = 50;
/// A game that runs into a limit of time or flips takes seconds, so it counts as this many.
const SLOW_FAILURE: usize = 10;

/// What became of the games that the new solution fails.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Failures {
    /// The first that the old one is not known to fail.
    pub lost: Option<LostGame>,
    /// How many before it both fail.
    pub shared: usize,
    /// The games left unplayed after the last shared failure.
    pub not_compared: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct LostGame {
    pub id: GameId,
    pub verdict: Verdict,
    pub message: String,
    /// False if the old one's run ended before this game.
    pub old_finished: bool,
}

/// One side of a comparison.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub outcome: &'a Outcome,
    /// `None` for a saved report, which can play no more games.
    pub submission: Option<&'a Submission>,
}

/// A run ends at its first failure, so it says nothing of the games after that. This plays them.
pub struct Search<'a> {
    pub engine: &'a Engine,
    pub settings: &'a Settings,
    pub progress: &'a dyn Progress,
}

enum Meeting {
    Finished,
    BothFail { weight: usize },
    Lost(LostGame),
}

impl Search<'_> {
    pub fn failures(&self, old: Player, new: Player) -> Result<Failures> {
        let mut found = Failures::default();
        let (Some(rules), Some(first)) = (new.outcome.task.rules(), first_failure(new.outcome))
        else {
            return Ok(found);
        };
        // Without a program, or with no time left, the old one fails all the rest.
        let ran_out_first = has_used_its_total(old.outcome)
            && first_failure(old.outcome).is_some()
            && up_to_failure(old.outcome).len() <= up_to_failure(new.outcome).len();
        if old.outcome.verdict == Verdict::CompileError || ran_out_first {
            return Ok(found);
        }
        let planned = planned_games(rules, &self.settings.plan);
        let later = planned.into_iter().skip(up_to_failure(new.outcome).len());
        let games: Vec<GameId> = [first.id].into_iter().chain(later).collect();
        let can_play_on = old.submission.is_some() && new.submission.is_some();
        let end = if can_play_on { games.len() } else { 1 };
        self.progress.planned(end);
        let (mut next, mut spent) = (0, 0);
        while next < end && spent < MOST_SHARED_FAILURES {
            for meeting in self.meet_in(&games[next..end], old, new)? {
                next += 1;
                match meeting {
                    Meeting::Finished => {}
                    Meeting::BothFail { weight } => {
                        found.shared += 1;
                        spent += weight;
                    }
                    Meeting::Lost(game) => return Ok(Failures { lost: Some(game), ..found }),
                }
            }
        }
        Ok(Failures { not_compared: games.len() - next, ..found })
    }

    /// Plays up to the first game that the new one fails.
    fn meet_in(&self, games: &[GameId], old: Player, new: Player) -> Result<Vec<Meeting>> {
        let meet = |_: &mut (), index: usize| {
            let meeting = self.meet(games[index], old, new)?;
            self.progress.judged(1);
            Ok(match meeting {
                Meeting::Finished => ControlFlow::Continue(meeting),
                _ => ControlFlow::Break(meeting),
            })
        };
        in_order(self.settings.jobs, games.len(), || Ok(()), meet)
    }

    fn meet(&self, id: GameId, old: Player, new: Player) -> Result<Meeting> {
        let Some((verdict, message)) =
            self.result(new, id)?.filter(|(verdict, _)| *verdict != Verdict::Accepted)
        else {
            return Ok(Meeting::Finished);
        };
        // An accepted run lacks only the largest game, which it did not earn.
        let old = Player {
            submission: old.submission.filter(|_| old.outcome.verdict != Verdict::Accepted),
            ..old
        };
        Ok(match self.result(old, id)? {
            Some((own, _)) if own != Verdict::Accepted => {
                Meeting::BothFail { weight: weight(own).max(weight(verdict)) }
            }
            known => {
                Meeting::Lost(LostGame { id, verdict, message, old_finished: known.is_some() })
            }
        })
    }

    /// The verdict of one game, and its cause: from the run, or else from playing it now.
    fn result(&self, player: Player, id: GameId) -> Result<Option<(Verdict, String)>> {
        let Player { outcome, submission } = player;
        if let Some(game) = up_to_failure(outcome).iter().find(|game| game.id == id) {
            return Ok(Some((game.verdict, outcome.message.clone())));
        }
        let Some(submission) = submission else { return Ok(None) };
        let settings = Settings {
            plan: Plan::Game { id },
            task: Some(outcome.task),
            form: Some(outcome.form),
            time_limit: Some(outcome.limits.cpu_seconds),
            memory_limit: Some(outcome.limits.memory_mib),
            ..self.settings.clone()
        };
        let played = self.engine.judge(submission, &settings, &())?;
        Ok(Some((played.verdict, played.message)))
    }
}

fn weight(failure: Verdict) -> usize {
    match failure {
        Verdict::TimeLimit | Verdict::Idle | Verdict::FlipLimit => SLOW_FAILURE,
        _ => 1,
    }
}

fn has_used_its_total(Outcome { limits, timing, .. }: &Outcome) -> bool {
    timing.total_cpu_seconds >= limits.total().cpu.as_secs_f64()
        || timing.total_sleep_seconds >= limits.total().sleep.as_secs_f64()
}

fn first_failure(outcome: &Outcome) -> Option<&GameResult> {
    up_to_failure(outcome).last().filter(|game| game.verdict != Verdict::Accepted)
}

/// A saved report may list the largest game after a failed one, out of its place.
pub fn up_to_failure(outcome: &Outcome) -> &[GameResult] {
    let games = outcome.games();
    let failed = games.iter().position(|game| game.verdict != Verdict::Accepted);
    failed.map_or(games, |last| &games[..=last])
}
