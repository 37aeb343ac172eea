//! One game's protocol, line by line, with no I/O of its own.

use super::game::moves::parse_integer;
use super::game::referee::letter;
use super::game::{Deal, Deck, GameId, Illegal, Move, Referee, Rules};
use super::record::{GameResult, Replay};
use crate::compile::{Program, Symptom};
use crate::problem::{Allowance, Conversation, Exchange, Fault, Verdict};
use crate::text::{counted, excerpt};
use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write;

/// Enough for the largest standard game, and for a game at N = 26 that runs to the flip limit.
const MAX_RECORDED_MOVES: usize = 100_000;
const LAST_MOVES: usize = 8;

#[derive(Clone)]
pub struct Dialogue {
    referee: Referee,
    allowance: Allowance,
    recorded: Vec<Move>,
    unrecorded: bool,
    latest: VecDeque<(Move, Option<u32>)>,
    faulty_line: Option<String>,
    reply: String,
    /// By how many flips had been made.
    prints: BTreeMap<u64, Vec<u8>>,
}

impl Dialogue {
    pub fn new(rules: Rules, deal: Deal) -> Dialogue {
        Dialogue {
            referee: Referee::new(rules, deal),
            allowance: Allowance::default(),
            recorded: Vec::new(),
            unrecorded: false,
            latest: VecDeque::with_capacity(LAST_MOVES),
            faulty_line: None,
            reply: String::new(),
            prints: BTreeMap::new(),
        }
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn result(&self, id: GameId, verdict: Verdict) -> GameResult {
        let par = self.referee.par().filter(|_| verdict == Verdict::Accepted);
        GameResult { id, pairs: id.pairs, verdict, flips: self.referee.flips(), par }
    }

    pub fn last_moves(&self) -> Vec<Exchange> {
        let rules = self.referee.rules();
        let legal = self
            .latest
            .iter()
            .map(|(said, shown)| (said.to_string(), shown.map(|value| rules.face(value))));
        let faulty = self.faulty_line.clone().map(|line| (line, None));
        legal.chain(faulty).map(|(said, reply)| Exchange { said, reply }).collect()
    }

    /// Keeps what was overheard after the last reply.
    pub fn overhear_last(&mut self, printed: Vec<u8>) {
        self.prints.extend((!printed.is_empty()).then(|| (self.referee.flips(), printed)));
    }

    pub fn into_replay(self, game: GameId, player: &Program) -> Replay {
        let prints = self.prints.iter().map(|(flips, text)| (*flips, player.tidy(text))).collect();
        let (rules, deck) = (self.referee.rules(), self.referee.deck());
        let needs_order = self.unrecorded && self.referee.pairs_left() == 0;
        let order =
            needs_order.then(|| Deck::new(self.referee.order().into())).and_then(Result::ok);
        Replay {
            game,
            rules,
            deck,
            moves: self.recorded,
            complete: !self.unrecorded,
            order,
            prints,
        }
    }

    fn judge(&mut self, line: &[u8]) -> Result<Option<u32>, Fault> {
        self.allowance.spend(line)?;
        let parsed = Move::parse(line);
        if self.is_over() && parsed != Ok(None) {
            return Err(Verdict::ProtocolError
                .because(format!("it printed `{}` after the last match", excerpt(line))));
        }
        let no_move = |why: &dyn std::fmt::Display| {
            let hint = match parse_integer(line.trim_ascii()) {
                Some(_) if self.referee.flips() == 0 => {
                    "If it is an answer to findpairs, choose that task. Debugging output belongs on standard error"
                }
                _ => "Debugging output belongs on standard error",
            };
            Verdict::ProtocolError
                .because(format!("`{}` is not a move: {why}. {hint}", excerpt(line)))
        };
        let Some(next) = parsed.map_err(|why| no_move(&why))? else { return Ok(None) };
        let shown = self.referee.play(next).map_err(|illegal| match illegal {
            Illegal::FlipLimit(flips) => Verdict::FlipLimit.because(format!(
                "it was stopped after {}, with {} left",
                counted(flips, "flip"),
                counted(self.referee.pairs_left(), "pair")
            )),
            Illegal::NoClaims => Verdict::ProtocolError.because(illegal.to_string()),
            Illegal::NoSuchCard { card, cards }
                if card > cards as i64 && self.referee.rules() == Rules::Memory =>
            {
                let size = format!(
                    "N was {} in this game, and must be read from the first line",
                    cards / 2
                );
                Verdict::IllegalMove
                    .because(format!("`{}` is illegal: {illegal}. {size}", excerpt(line)))
            }
            _ => Verdict::IllegalMove.because(format!("`{}` is illegal: {illegal}", excerpt(line))),
        })?;
        self.allowance.earn();
        if self.recorded.len() < MAX_RECORDED_MOVES {
            self.recorded.push(next);
        } else {
            self.unrecorded = true;
        }
        if self.latest.len() == LAST_MOVES {
            self.latest.pop_front();
        }
        self.latest.push_back((next, shown));
        Ok(shown)
    }
}

impl Conversation for Dialogue {
    fn opening(&self) -> String {
        self.referee.pairs().to_string()
    }

    fn hear(&mut self, line: &[u8]) -> Result<Option<&str>, Fault> {
        let judged = self.judge(line).inspect_err(|_| {
            self.faulty_line = Some(excerpt(line)).filter(|line| !line.is_empty())
        });
        let Some(value) = judged? else { return Ok(None) };
        self.reply.clear();
        let _ = match self.referee.rules() {
            Rules::Memory => write!(self.reply, "{value}"),
            Rules::Ioi2010 => self.reply.write_char(letter(value)),
        };
        Ok(Some(&self.reply))
    }

    /// It came before the flip that has just been answered.
    fn overhear(&mut self, printed: Vec<u8>) {
        self.prints.extend((!printed.is_empty()).then(|| (self.referee.flips() - 1, printed)));
    }

    fn is_over(&self) -> bool {
        self.referee.rules() == Rules::Memory && self.referee.pairs_left() == 0
    }

    fn owed(&self) -> Option<String> {
        let left = self.referee.pairs_left();
        (left > 0).then(|| format!("{} left", counted(left, "pair")))
    }

    fn explain_silence(&self) -> Fault {
        let waiting = "it is waiting for input while the judge is waiting for its next move";
        let reminder = match self.latest.back() {
            Some((Move::Matched(..), _)) => ". `matched` gets no reply, so do not read one",
            _ => "",
        };
        Verdict::Idle.because(format!("{waiting}{reminder}")).showing(Symptom::Waiting)
    }
}
