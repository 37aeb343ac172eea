//! A saved game, gone over and ready to show.

use crate::memory::game::GameId;
use crate::memory::game::review::Turn;
use crate::memory::record::{Record, Replay};
use crate::problem::{Feedback, Verdict, View};
use crate::text::{counted, number, one_line, sentence};

const WHY_FREE: &str = "By luck that wasted nothing: with the cards in this order, best play also \
    needs a turn without a pair to see as much";

pub struct Playback<'a> {
    pub replay: &'a Replay,
    /// By position, as the player sees them.
    pub faces: Vec<String>,
    pub steps: Vec<Step>,
    pub flips: u64,
    /// `None` for a game that was not finished.
    pub par: Option<u64>,
    /// Present if this is the game that the solution failed.
    pub fault: Option<Verdict>,
    /// What the solution wrote for debugging after its last flip.
    pub last_print: Option<Print>,
}

/// What a solution wrote for debugging between two flips.
#[derive(serde::Serialize)]
pub struct Print {
    /// How many of its turn's flips came before it.
    pub flips: usize,
    /// Such as `before card 7`.
    pub when: String,
    pub text: String,
}

/// One turn, with no more than the feedback allows.
#[serde_with::skip_serializing_none]
#[derive(serde::Serialize)]
pub struct Step {
    /// Counted from 1, as the cards are.
    #[serde(skip)]
    pub number: usize,
    pub cards: Vec<u32>,
    pub won: bool,
    pub waste: u64,
    /// Why it was wasted, or poor though free.
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub prints: Vec<Print>,
}

impl<'a> Playback<'a> {
    /// `None` if the game was not kept.
    pub fn of(
        record: &'a Record,
        id: GameId,
        View { outcome, feedback, .. }: View,
    ) -> Option<Self> {
        let replay = record.replays.iter().find(|replay| replay.game == id)?;
        let tells_why = feedback == Feedback::Full;
        let print = |made: u64, flips: usize, when: String| {
            let text = replay.prints.get(&made)?.trim_end().trim_start_matches('\n').to_owned();
            (!text.is_empty()).then_some(Print { flips, when, text })
        };
        let step = |(number, turn): (usize, Turn)| {
            let free = turn.free_slip.map(|slip| format!("{slip}. {WHY_FREE}"));
            let reason = turn.reason.or(free).filter(|_| tells_why);
            let before = |(flips, card): (usize, u32)| {
                print((2 * (number - 1) + flips) as u64, flips, format!("before card {card}"))
            };
            let cards = turn.flips.iter().map(|flip| flip.card);
            Step {
                number,
                prints: cards.clone().enumerate().filter_map(before).collect(),
                cards: cards.collect(),
                won: turn.won,
                waste: turn.waste,
                reason: reason.map(|reason| sentence(&one_line(reason))),
            }
        };
        let steps = Vec::from_iter((1..).zip(replay.turns()).map(step));
        let recorded = record.games().iter().find(|game| game.id == replay.game);
        let (flips, par) = match recorded {
            Some(game) if !replay.complete => (game.flips, game.par),
            _ => totals(&steps, replay.deck.pairs()),
        };
        let has_failed =
            outcome.failure.as_ref().is_some_and(|failure| failure.test == Some(id.to_string()));
        let fault = has_failed.then_some(outcome.verdict);
        let faces = replay.deck.values().iter().map(|value| one_line(replay.rules.face(*value)));
        let last_print = print(flips, 0, "after the last flip".into());
        Some(Playback { replay, faces: faces.collect(), steps, flips, par, fault, last_print })
    }

    /// `4 pairs, 16 flips, par 12: 4 wasted`.
    pub fn summary(&self) -> String {
        format!("{}, {}", counted(self.replay.deck.pairs(), "pair"), self.result())
    }

    pub fn result(&self) -> String {
        let against_par = match self.par {
            Some(par) if par >= self.flips => format!("par {}, none wasted", number(par)),
            Some(par) => format!("par {}, {} wasted", number(par), number(self.flips - par)),
            None => "not finished".to_owned(),
        };
        format!("{}, {against_par}", counted(self.flips, "flip"))
    }

    /// What to say when the report kept only the start of the game.
    pub fn cut_short(&self) -> Option<String> {
        (!self.replay.complete).then(|| {
            let kept = counted(self.steps.len(), "turn");
            format!("The game is too long to keep whole: these are its first {kept}.")
        })
    }

    /// Why no turn is marked, in a game that has waste.
    pub fn why_unmarked(&self) -> Option<String> {
        let has_waste = self.par.is_some_and(|par| par < self.flips);
        let kept = counted(self.steps.len(), "turn");
        (has_waste && self.steps.iter().all(|step| step.waste == 0)).then(|| match self.replay.order {
            Some(_) => format!("No turn is marked: the waste came after the first {kept}, which are all that was kept of this long game."),
            None => "No turn is marked: that takes the whole game, which was too long to keep.".into(),
        })
    }

    /// What is said after the last turn.
    pub fn ending(&self) -> Option<String> {
        self.cut_short().or(self.fault.map(|verdict| format!("Then came the fault: {verdict}.")))
    }

    /// `card 3 shows 7, card 4 shows 1`.
    pub fn describe(&self, step: &Step) -> String {
        let flip = |card: &u32| format!("card {card} shows {}", self.faces[*card as usize - 1]);
        step.cards.iter().map(flip).collect::<Vec<_>>().join(", ")
    }
}

/// The flips, and par if every pair was won.
fn totals(steps: &[Step], pairs: u32) -> (u64, Option<u64>) {
    let flips: u64 = steps.iter().map(|step| step.cards.len() as u64).sum();
    let wasted: u64 = steps.iter().map(|step| step.waste).sum();
    let is_finished = steps.iter().filter(|step| step.won).count() == pairs as usize;
    (flips, is_finished.then(|| flips.saturating_sub(wasted)))
}
