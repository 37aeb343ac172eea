//! Plays a list of games, and keeps the few that are worth seeing again.

use super::choice::Choice;
use super::dialogue::Dialogue;
use super::game::{Dealer, GameId, Rules};
use super::record::{GameResult, Played, Record, Replay, Waste};
use crate::error::Result;
use crate::problem::{Failure, Group, Rejection, Trial, Verdict};
use crate::sandbox::Sandbox;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The games that a solution has played so far, smallest first.
pub(super) struct Match<'a> {
    trial: &'a Trial<'a>,
    rules: Rules,
    games: Vec<GameResult>,
    failed: Option<Kept>,
    wasteful: Option<Kept>,
    ordinary: Option<Kept>,
}

#[derive(Clone)]
struct Kept {
    replay: Replay,
    fault: Option<Rejection>,
}

impl<'a> Match<'a> {
    pub fn new(trial: &'a Trial<'a>, rules: Rules) -> Self {
        Match { trial, rules, games: Vec::new(), failed: None, wasteful: None, ordinary: None }
    }

    /// Plays up to the first failure, and gives these games' results.
    pub fn play(&mut self, ids: &[GameId]) -> Result<&[GameResult]> {
        self.trial.request.progress.planned(ids.len());
        let ordinary = ids.iter().position(|id| id.dealer == Dealer::Shuffle).unwrap_or(0);
        let first_waste = AtomicUsize::new(usize::MAX);
        let played = self.trial.in_order(ids.len(), |sandbox, index| {
            let (result, dialogue, fault) = self.play_one(sandbox, ids[index])?;
            self.trial.request.progress.judged(1);
            let failed = fault.is_some();
            let wasteful =
                result.wasted() > Some(0) && first_waste.fetch_min(index, Relaxed) > index;
            let kept = (failed || wasteful || index == ordinary).then(|| {
                Box::new(Kept {
                    replay: dialogue.into_replay(ids[index], self.trial.program),
                    fault,
                })
            });
            Ok(if failed { Break((result, kept)) } else { Continue((result, kept)) })
        })?;
        let start = self.games.len();
        self.games.reserve(played.len());
        for (index, (result, kept)) in played.into_iter().enumerate() {
            self.games.push(result);
            let Some(kept) = kept else { continue };
            let uses = [
                (&mut self.failed, kept.fault.is_some()),
                (&mut self.wasteful, result.wasted() > Some(0)),
                (&mut self.ordinary, index == ordinary),
            ];
            for (slot, _) in uses.into_iter().filter(|(_, applies)| *applies) {
                slot.get_or_insert_with(|| Kept::clone(&kept));
            }
        }
        Ok(&self.games[start..])
    }

    fn play_one(
        &self,
        sandbox: &mut Sandbox,
        id: GameId,
    ) -> Result<(GameResult, Dialogue, Option<Rejection>)> {
        let deal = Choice::of(self.trial.request.plan).deal(id, self.trial.request.seed)?;
        let mut dialogue = Dialogue::new(self.rules, deal);
        let ended = self.trial.hold(&mut dialogue, sandbox)?;
        dialogue.overhear_last(ended.last_prints);
        let result = dialogue
            .result(id, ended.fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict));
        let fault = ended.fault.map(|fault| {
            let stderr = self.trial.program.tidy(&ended.ending.stderr);
            let (test, last_moves) = (Some(id.to_string()), dialogue.last_moves());
            (fault, Failure { test, last_moves, stderr, ..Failure::default() })
        });
        Ok((result, dialogue, fault))
    }

    pub fn ending_in(self, shares: Vec<Group>) -> Played {
        let waste = self.wasteful.as_ref().and_then(|kept| first_waste(&kept.replay));
        let fault = self.failed.as_ref().and_then(|kept| kept.fault.clone());
        let mut replays: Vec<Replay> = Vec::new();
        for kept in [self.failed, self.wasteful, self.ordinary].into_iter().flatten() {
            if replays.iter().all(|replay| replay.game != kept.replay.game) {
                replays.push(kept.replay);
            }
        }
        let record = Record { games: Some(self.games.into()), waste, replays, ..Record::default() };
        Played { fault, shares, record }
    }
}

fn first_waste(replay: &Replay) -> Option<Waste> {
    let (index, turn) = replay.turns().into_iter().enumerate().find(|(_, turn)| turn.waste > 0)?;
    Some(Waste { game: replay.game, turn: index + 1, reason: turn.reason })
}
