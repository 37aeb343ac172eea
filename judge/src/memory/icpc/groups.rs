//! The standard suites as a tree of test groups, which the platform's graders turn into points.

use super::game_test::{Award, GameTest, Goal};
use super::{Bundle, Export};
use crate::error::Result;
use crate::memory::cases::standard_cases;
use crate::memory::choice::Case;
use crate::memory::game::par::par;
use crate::memory::game::{Deal, GameId, Rules};
use crate::memory::games::{SCALE_GAME, saved, standard_games};
use crate::problem::round_down;

pub(super) struct Test {
    pub name: String,
    pub input: String,
    pub answer: String,
    pub interaction: Option<String>,
}

pub(super) struct Group {
    name: &'static str,
    points: f64,
    grader: Grader,
    stops_at_failure: bool,
    tests: Vec<Test>,
    groups: Vec<Group>,
}

/// With its flags. `Custom` is the package's `grader.py`.
enum Grader {
    Default(&'static str),
    Custom(&'static str),
}

impl Test {
    pub fn of_game(name: String, game: &GameTest) -> Test {
        Test { name, input: game.to_string(), answer: String::new(), interaction: None }
    }

    pub fn of_case(name: String, case: &Case) -> Test {
        let (input, answer) = (format!("{}\n", case.known), format!("{}\n", case.answer));
        Test { name, input, answer, interaction: None }
    }
}

impl Group {
    /// Worth as much as its worst test.
    pub fn of_tests(name: &'static str, points: f64, tests: Vec<Test>) -> Group {
        let grader = Grader::Default("min");
        Group { name, points, grader, stops_at_failure: true, tests, groups: Vec::new() }
    }

    fn of_groups(name: &'static str, grader: Grader, groups: Vec<Group>) -> Group {
        let points = round_down(groups.iter().map(|group| group.points).sum());
        Group { grader, groups, ..Group::of_tests(name, points, Vec::new()) }
    }

    pub fn data(sample: Group, secret: Group) -> Group {
        let data = Group::of_groups("data", Grader::Default("ignore_sample"), vec![sample, secret]);
        Group { stops_at_failure: false, ..data }
    }

    pub fn test_count(&self) -> usize {
        self.tests.len() + self.groups.iter().map(Group::test_count).sum::<usize>()
    }

    /// The tests as a statement shows them.
    pub fn as_examples(&self) -> String {
        let show = |test: &Test| match &test.interaction {
            Some(lines) => format!(
                "\nYour program reads the lines with <, and prints those with >.\n\n{lines}"
            ),
            None => format!("\nInput:  {}Output: {}", test.input, test.answer),
        };
        self.tests.iter().map(show).collect()
    }

    /// Platforms go by name, so a number in front keeps the order: smallest first.
    pub fn add_to(self, bundle: &mut Bundle, prefix: &str, is_scored: bool) {
        let folder = format!("{prefix}{}", self.name);
        if is_scored {
            bundle.text(format!("{folder}/testdata.yaml"), self.settings());
        }
        let digits = self.tests.len().to_string().len();
        for (number, test) in (1..).zip(self.tests) {
            let stem = format!("{folder}/{number:0digits$}-{}", test.name);
            bundle.text(format!("{stem}.in"), test.input);
            bundle.text(format!("{stem}.ans"), test.answer);
            if let Some(interaction) = test.interaction {
                bundle.text(format!("{stem}.interaction"), interaction);
            }
        }
        for (number, group) in (1..).zip(self.groups) {
            // The format fixes the names `sample` and `secret`.
            let order = if prefix.is_empty() { String::new() } else { format!("{number}-") };
            group.add_to(bundle, &format!("{folder}/{order}"), is_scored);
        }
    }

    /// Every key is written, because a group inherits those that it leaves out.
    fn settings(&self) -> String {
        let (grading, flags) = match self.grader {
            Grader::Default(flags) => ("default", flags),
            Grader::Custom(flags) => ("custom", flags),
        };
        let (on_reject, points) =
            (if self.stops_at_failure { "break" } else { "continue" }, self.points);
        format!(
            "on_reject: {on_reject}\ngrading: {grading}\ngrader_flags: {flags}\n\
             accept_score: {points}\nrange: 0 {points}\n"
        )
    }
}

pub(super) fn secret(export: &Export) -> Result<Group> {
    let groups = match export.task.rules() {
        None => case_groups(export)?,
        Some(rules) if export.is_scored() => scored_games(export, rules),
        Some(rules) => required_games(export, rules),
    };
    let partial = "first_error accept_if_any_accepted";
    let flags = if export.gives_partial_credit() { partial } else { "first_error" };
    let secret = Group::of_groups("secret", Grader::Default(flags), groups);
    // The groups of games build on `finish`, and those of cases stand alone.
    Ok(Group { stops_at_failure: export.task.rules().is_some(), ..secret })
}

/// One case a test, because a right solution may answer one line and exit.
fn case_groups(export: &Export) -> Result<Vec<Group>> {
    let group = |(name, cases): (&'static str, Vec<Case>)| {
        let test = |case: &Case| Test::of_case(format!("n{}", case.known.class().total()), case);
        Group::of_tests(name, export.points(name), thin(export, cases).iter().map(test).collect())
    };
    let cases = standard_cases(export.seed)?;
    Ok(export.group_names().into_iter().zip(cases).map(group).collect())
}

fn scored_games(export: &Export, rules: Rules) -> Vec<Group> {
    let games = dealt(export, standard_games(rules));
    let group = |name, games: &[_], required, award: &dyn Fn(f64) -> Award| {
        let points = export.points(name);
        Group::of_tests(name, points, tests(games, required, Some(award(points))))
    };
    let finish = group("finish", &games, Goal::Finish, &Award::ForFinishing);
    if rules == Rules::Ioi2010 {
        return vec![finish, group("bound", &games, Goal::Finish, &Award::WithinBound)];
    }
    // Dealt by reveal, a game has the same par for everyone, so each saved flip has a fixed worth.
    let savable = |(id, deal): &(GameId, Deal)| saved(id.pairs, par(deal.cards().values()));
    let savable = games.iter().map(savable).sum::<f64>();
    let efficiency =
        group("efficiency", &games, Goal::Finish, &|points| Award::PerFlipSaved(points / savable));
    // Only a failed test keeps a platform from going on to `scale`, so here the bound is required.
    let bound = group("bound", &games, Goal::Bound, &Award::ForFinishing);
    let scale = group("scale", &dealt(export, vec![SCALE_GAME]), Goal::Finish, &Award::WithinBound);
    let gate = if export.gives_partial_credit() { "gate partial" } else { "gate" };
    vec![
        finish,
        Group { grader: Grader::Custom("total"), ..efficiency },
        Group::of_groups("bound-and-scale", Grader::Custom(gate), vec![bound, scale]),
    ]
}

fn required_games(export: &Export, rules: Rules) -> Vec<Group> {
    let (name, goal) = [("efficiency", Goal::Par), ("bound", Goal::Bound)]
        .into_iter()
        .find(|(name, _)| export.requires(name))
        .unwrap_or(("finish", Goal::Finish));
    let group =
        |name, ids, goal| Group::of_tests(name, 0.0, tests(&dealt(export, ids), goal, None));
    let scale = export.requires("scale").then(|| group("scale", vec![SCALE_GAME], Goal::Bound));
    [group(name, standard_games(rules), goal)].into_iter().chain(scale).collect()
}

fn dealt(export: &Export, ids: Vec<GameId>) -> Vec<(GameId, Deal)> {
    let deal = |id| Some((id, Deal::of(id, export.seed)?));
    thin(export, ids).into_iter().filter_map(deal).collect()
}

fn tests(games: &[(GameId, Deal)], required: Goal, award: Option<Award>) -> Vec<Test> {
    let test = |(id, deal): &(GameId, Deal)| {
        Test::of_game(id.to_string(), &GameTest::new(deal.clone(), required, award))
    };
    games.iter().map(test).collect()
}

/// An even spread that has the first and the last.
fn thin<T: Clone>(export: &Export, all: Vec<T>) -> Vec<T> {
    let Some(kept) = export.tests_per_group.filter(|kept| *kept < all.len()) else { return all };
    (0..kept).map(|step| all[step * (all.len() - 1) / (kept - 1).max(1)].clone()).collect()
}
