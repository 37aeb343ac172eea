//! What a run ends in. Saved as JSON, so a field once released keeps its name and meaning.

use super::{Limits, Plan, Verdict};
use crate::build::Form;
use crate::game::findpairs::Known;
use crate::game::{Deck, GameId, Move, Rules, Task};
use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as, skip_serializing_none};

/// The version of the saved report's format.
pub const SCHEMA: u32 = 1;

#[serde_as]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub schema: u32,
    /// A string in JSON, because 64 bits do not survive every reader.
    #[serde_as(as = "DisplayFromStr")]
    pub seed: u64,
    /// The protection that was in force.
    pub sandbox: String,
    pub plan: Plan,
    pub feedback: Feedback,
    pub results: Vec<Outcome>,
}

/// How much of a loss is shown.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Feedback {
    /// Points, and faults of building, protocol or limits.
    Verdict,
    /// Also the failing input and the replay.
    Case,
    /// Also why, which gives the strategy away.
    Full,
}

/// One solution's result. All text that came from the solution is free of control characters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The solution as the user named it.
    pub solution: String,
    pub task: Task,
    pub language: String,
    pub form: Form,
    #[serde(default, skip_serializing_if = "Given::is_empty")]
    pub given: Given,
    pub verdict: Verdict,
    /// The cause in plain words; empty when accepted. It never holds a test case.
    pub message: String,
    /// `None` when the user chose the games or cases.
    pub score: Option<f64>,
    pub max_score: f64,
    pub groups: Vec<Group>,
    /// Smallest first, up to the first failure. `None` for findPairs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub games: Option<Vec<GameResult>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waste: Option<Waste>,
    /// The failing game, the smallest with waste, and one ordinary game, without repeats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replays: Vec<Replay>,
    pub limits: Limits,
    pub timing: Timing,
}

/// The options without which the solution would be judged otherwise, for a command that repeats it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Given {
    pub task: Option<Task>,
    pub form: Option<Form>,
    pub config: Option<String>,
    pub command: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub allow_read: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub score: f64,
    pub max_score: f64,
    /// What earned or lost the points, in a few words.
    pub note: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<usize>,
    /// For findPairs, one mark a case, shortest case first: `+` right, `x` failed, `?` not reached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cases: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    pub id: GameId,
    pub pairs: u32,
    pub verdict: Verdict,
    pub flips: u64,
    /// `None` for a game that was not finished.
    pub par: Option<u64>,
}

/// The details behind a verdict other than `accepted`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Failure {
    /// The compiler's messages.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub diagnostics: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<GameId>,
    /// The end of the dialogue. If a line was at fault, it is the last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub last_moves: Vec<Exchange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<FailedCase>,
    /// The part of the message that was read from standard error, such as an exception and its line.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub culprit: String,
    /// The start and end of the solution's standard error.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exchange {
    pub said: String,
    pub reply: Option<String>,
}

/// The shortest findPairs input that failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailedCase {
    pub known: Known,
    pub expected: i64,
    pub answered: Option<i64>,
    pub reasoning: Option<String>,
}

/// The first wasted turn of the smallest game that has one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waste {
    pub game: GameId,
    /// Counted from 1.
    pub turn: usize,
    pub reason: Option<String>,
}

/// A game as it was played, so that it can be seen again even if the solution plays at random.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    pub game: GameId,
    pub rules: Rules,
    /// By position.
    pub deck: Deck,
    /// The legal moves, up to a limit; `complete` says whether these are all of them.
    pub moves: Vec<Move>,
    pub complete: bool,
}

/// The measurements: the only part of a report that two runs may disagree on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub build_seconds: f64,
    pub play_seconds: f64,
    /// The most that any one process used.
    pub cpu_seconds: f64,
    pub peak_memory_mib: f64,
    /// Of all processes together.
    #[serde(default)]
    pub total_cpu_seconds: f64,
    #[serde(default)]
    pub total_sleep_seconds: f64,
}

impl Given {
    fn is_empty(&self) -> bool {
        *self == Given::default()
    }
}

impl GameResult {
    pub fn wasted(&self) -> Option<u64> {
        self.par.map(|par| self.flips.saturating_sub(par))
    }
}

impl Outcome {
    pub fn games(&self) -> &[GameResult] {
        self.games.as_deref().unwrap_or_default()
    }

    pub fn flips(&self) -> u64 {
        self.games().iter().fold(0, |sum, game| sum.saturating_add(game.flips))
    }

    /// Flips above par, over the finished games.
    pub fn wasted(&self) -> u64 {
        self.games().iter().filter_map(GameResult::wasted).sum()
    }

    /// Removes what `feedback` does not allow, so that no format can show it.
    pub fn restrict_to(&mut self, feedback: Feedback) {
        if feedback < Feedback::Full {
            self.waste.iter_mut().for_each(|waste| waste.reason = None);
            self.failure
                .iter_mut()
                .flat_map(|failure| &mut failure.case)
                .for_each(|case| case.reasoning = None);
        }
        if feedback < Feedback::Case {
            self.waste = None;
            self.replays.clear();
            self.groups.iter_mut().for_each(|group| group.cases = None);
            // Standard error goes too: a solution can print its input there.
            if let Some(failure) =
                self.failure.as_ref().filter(|failure| !failure.culprit.is_empty())
            {
                self.message = self.message.replacen(&format!(": {}", failure.culprit), "", 1);
            }
            let diagnostics = self
                .failure
                .take()
                .map(|failure| failure.diagnostics)
                .filter(|text| !text.is_empty());
            self.failure =
                diagnostics.map(|diagnostics| Failure { diagnostics, ..Failure::default() });
        }
    }
}
