//! What a result has to teach: its smallest failure, and its smallest waste.

use super::{Playback, Step, sentence};
use crate::game::GameId;
use crate::report::command::{case_command, explain_command, repeat_command};
use crate::run::{FailedCase, Failure, Feedback, Outcome, Report};

/// How many turns lead up to the wasted one.
const MOST_STEPS: usize = 8;

#[derive(Default)]
pub struct Lesson<'a> {
    pub title: String,
    pub game: Option<Playback<'a>>,
    /// The wasted turn, counted from 1.
    pub turn: Option<usize>,
    pub failure: Option<&'a Failure>,
    /// A findPairs case: each label with its value.
    pub facts: Vec<(&'static str, String)>,
    pub why: Option<String>,
    pub commands: Vec<Command>,
}

pub struct Command {
    pub purpose: &'static str,
    pub line: String,
}

impl<'a> Lesson<'a> {
    /// Commands hold the seed, so there are some only if the `report` is given.
    pub fn all(outcome: &'a Outcome, feedback: Feedback, report: Option<&Report>) -> Vec<Self> {
        let about = |game, title, purpose| {
            Lesson::of_game(outcome, game, feedback, report, (title, purpose))
        };
        let failure = outcome.failure.as_ref().map(|failure| {
            let lesson = match (failure.game, &failure.case) {
                (Some(game), _) => about(game, "Smallest failing game", "Repeat it"),
                (None, Some(case)) => Lesson::of_case(outcome, case, report.is_some()),
                (None, None) => Lesson::default(),
            };
            Lesson { failure: Some(failure), ..lesson }
        });
        // With no points at all, the failure is the one thing to mend.
        let waste =
            outcome.waste.as_ref().filter(|_| failure.is_none() || outcome.score != Some(0.0));
        let waste = waste.map(|waste| Lesson {
            turn: Some(waste.turn),
            why: Some(match &waste.reason {
                Some(reason) => sentence(&format!("in turn {}, {reason}", waste.turn)),
                None => format!("Turn {} was the first to waste flips.", waste.turn),
            }),
            ..about(waste.game, "Smallest game with waste", "Replay it")
        });
        failure.into_iter().chain(waste).collect()
    }

    /// The kept games that show neither the failure nor the waste.
    pub fn of_other_games(
        outcome: &'a Outcome,
        feedback: Feedback,
        report: Option<&Report>,
    ) -> Vec<Self> {
        let failed = outcome.failure.as_ref().and_then(|failure| failure.game);
        let taught = [failed, outcome.waste.as_ref().map(|waste| waste.game)];
        let others = outcome.replays.iter().filter(|replay| !taught.contains(&Some(replay.game)));
        let words = ("Watch a game", "See it in a terminal");
        others
            .map(|replay| Lesson::of_game(outcome, replay.game, feedback, report, words))
            .collect()
    }

    fn of_game(
        outcome: &'a Outcome,
        game: GameId,
        feedback: Feedback,
        report: Option<&Report>,
        (title, purpose): (&str, &'static str),
    ) -> Self {
        let replay = outcome.replays.iter().find(|replay| replay.game == game);
        let line = report.map(|report| repeat_command(report, outcome, game));
        Lesson {
            title: format!("{title}: {game}"),
            game: replay.map(|replay| Playback::new(outcome, replay, feedback)),
            commands: line.map(|line| Command { purpose, line }).into_iter().collect(),
            ..Lesson::default()
        }
    }

    fn of_case(outcome: &Outcome, case: &FailedCase, with_commands: bool) -> Self {
        let answered = case.answered.map_or("nothing".to_owned(), |answer| answer.to_string());
        let mut commands =
            vec![Command { purpose: "Repeat it", line: case_command(outcome, &case.known) }];
        if case.reasoning.is_some() {
            commands.push(Command {
                purpose: "Ask for the reasoning",
                line: explain_command(&case.known),
            });
        }
        Lesson {
            title: "Shortest failing input".to_owned(),
            facts: vec![
                ("input", case.known.to_string()),
                ("expected", case.expected.to_string()),
                ("answered", answered),
            ],
            why: case.reasoning.clone(),
            commands: if with_commands { commands } else { Vec::new() },
            ..Lesson::default()
        }
    }

    /// A game that was not kept whole has no par, so its replay marks no turn.
    pub fn is_marked_in_game(&self) -> bool {
        self.lead_up().last().is_some_and(|step| step.waste > 0)
    }

    /// The last few turns, ending with the wasted one.
    pub fn lead_up(&self) -> &[Step] {
        let (Some(game), Some(turn)) = (&self.game, self.turn) else { return &[] };
        game.steps.get(turn.saturating_sub(MOST_STEPS)..turn).unwrap_or_default()
    }
}
