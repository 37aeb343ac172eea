//! Each task as a problem.

use super::choice::{Case, Choice};
use super::game::findpairs::Known;
use super::game::{Dealer, GameId, Task};
use super::icpc::{Export, Scoring};
use super::record::{Played, Record};
use super::statement::{description, sample_cases, starter, statement};
use super::{adapter, cases, games, recognise, seated, testdata};
use crate::bundle::{Bundle, Runtime};
use crate::compile::{Builder, Submission, Symptom};
use crate::error::Result;
use crate::problem::*;
use crate::statement::Statement;
use include_dir::{Dir, include_dir};
use std::sync::Arc;

/// Raised with any change to the rules, the suites or the scoring.
const REVISION: u32 = 1;
const SHUFFLES_TO_COMPARE: u32 = 1000;
/// Of each group. A platform starts a process for each, and a live contest cannot wait for all.
const CASES_TO_EXPORT: usize = 50;

impl Problem for Task {
    fn id(&self) -> &str {
        self.into()
    }

    fn title(&self) -> &str {
        &description(*self).title
    }

    fn digest(&self) -> blake3::Hash {
        let data = if self.rules().is_some() { "" } else { testdata::PUBLISHED };
        blake3::hash(format!("{self} {REVISION} {:?} {data}", self.groups()).as_bytes())
    }

    fn terms(&self) -> Terms {
        let is_measured = self.rules().is_some();
        let test = if is_measured { "game" } else { "case" };
        Terms { test, unit: "flip", least_waste: 2.0, is_measured }
    }

    fn statement(&self, _: &Builder) -> Result<Arc<Statement>> {
        Statement::from_markdown(statement(*self), &|_| Err("there is none".into())).map(Arc::new)
    }

    fn handout(&self, limits: Limits) -> Result<Bundle<'static>> {
        Ok(super::handout::handout(*self, limits))
    }

    fn starter(&self, language: &str) -> Option<Starter> {
        starter(language, *self)
    }

    fn shipped_solutions(&self, builder: &Builder) -> Vec<Submission> {
        static SOLUTIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/solutions");
        let files =
            SOLUTIONS.get_dir(self.id()).into_iter().flat_map(Dir::dirs).flat_map(Dir::files);
        let read = |file: &include_dir::File| {
            let files = vec![(file.path().file_name()?.to_str()?.into(), file.contents().into())];
            Submission::from_files(file.path().to_str()?, files, builder.languages()).ok()
        };
        files.filter_map(read).collect()
    }

    fn groups(&self) -> Vec<(&str, f64)> {
        description(*self).points()
    }

    fn limits(&self) -> Limits {
        description(*self).limits
    }

    fn size_of(&self, plan: &Plan) -> Result<f64, String> {
        let choice = Choice::of(plan);
        self.rules().map_or_else(|| cases::size_of(choice), |rules| games::size_of(rules, choice))
    }

    fn tests(&self, plan: &Plan, seed: u64) -> Result<Vec<PlannedTest>> {
        let Some(rules) = self.rules() else { return cases::planned(Choice::of(plan), seed) };
        let test = |id: GameId| PlannedTest { name: id.to_string(), selector: id.to_string() };
        Ok(games::planned(rules, Choice::of(plan)).into_iter().map(test).collect())
    }

    fn plan_for(&self, test: &str) -> Option<Plan> {
        Some(Choice::Game { id: test.parse().ok()? }.into())
    }

    fn plan_to_compare(&self) -> Plan {
        Choice::Extended { shuffles: SHUFFLES_TO_COMPARE }.into()
    }

    fn plan_to_repeat(&self, plan: &Plan, failure: &Failure) -> Option<Plan> {
        match (Choice::of(plan), &failure.case) {
            (Choice::Deck { .. }, _) => Some(plan.clone()),
            (_, Some(case)) => {
                let case = Case::from(case.input.parse::<Known>().ok()?);
                Some(Choice::Cases { cases: vec![case] }.into())
            }
            _ => self.plan_for(failure.test.as_ref()?),
        }
    }

    fn series(&self, like: &Plan, games: u32) -> Option<Plan> {
        let (dealer, pairs) = match *Choice::of(like) {
            Choice::Standard => (Dealer::Shuffle, games::STANDARD_PAIRS),
            Choice::Games { dealer, pairs, .. } if dealer != Dealer::Exhaustive => (dealer, pairs),
            _ => return None,
        };
        self.rules().map(|_| Choice::Games { dealer, pairs, games }.into())
    }

    fn public_plan(&self) -> Option<Plan> {
        let cases = || sample_cases().flat_map(|(known, _)| known.parse::<Known>()).map(Case::from);
        let choice = self
            .rules()
            .map_or_else(|| Choice::Cases { cases: cases().collect() }, |_| Choice::Public);
        Some(choice.into())
    }

    fn repeat(&self, plan: &Plan, seed: u64, selector: &str) -> Option<(&'static str, String)> {
        if self.rules().is_none() {
            return Some(("run", format!("--case={}", selector.parse::<Known>().ok()?)));
        }
        let game: GameId = selector.parse().ok()?;
        let options = match Choice::of(plan) {
            Choice::Deck { deck } if game.dealer == Dealer::Deck => format!("--deck \"{deck}\""),
            _ if seed == DEFAULT_SEED => format!("--game {game}"),
            _ => format!("--game {game} --seed {seed}"),
        };
        Some(("replay", options))
    }

    fn forms(&self, submission: &Submission) -> Vec<Form> {
        recognise::forms(submission, *self)
    }

    fn fit(&self, submission: &Submission, path: &str, assigned: &[&str]) -> Option<Fit> {
        recognise::fit(submission, path, *self, assigned)
    }

    fn judge(&self, request: &Request) -> Result<Findings> {
        let (form, built) = adapter::build(request, *self)?;
        let Played { fault, shares: mut groups, record } = match (built, self.rules()) {
            (Ok(ref program), Some(rules)) => games::judge(&Trial { program, request }, rules)?,
            (Ok(ref program), None) => cases::judge(&Trial { program, request })?,
            (Err(fault), rules) => Played {
                fault: Some(fault),
                shares: vec![games::all_or_nothing(false, "not built"); request.points.len()],
                record: Record { games: rules.map(|_| Default::default()), ..Record::default() },
            },
        };
        let points = request.points.iter().chain(&[(cases::OWN_GROUP, 0.0)]);
        for (group, &(name, most)) in groups.iter_mut().zip(points) {
            (group.name, group.max_score) = (name.to_owned(), most);
            group.score = round_down(most * group.score);
        }
        let symptom = fault.as_ref().and_then(|(fault, _)| fault.symptom);
        let never_ran = matches!(symptom, Some(Symptom::Silent | Symptom::NoBuild));
        let code = request.submission.code().filter(|_| form == Form::Protocol && never_ran);
        let advice = code.and_then(|code| recognise::why_uncalled(code, *self));
        let (score, details) = (groups.iter().map(|group| group.score).sum(), Arc::new(record));
        Ok(Findings {
            form,
            language: None,
            digest: None,
            fault,
            advice,
            score,
            groups,
            tests: Vec::new(),
            details: Some(details),
        })
    }

    fn run_on(&self, request: &Request, input: &[u8]) -> Result<Ran> {
        match adapter::build(request, *self)? {
            (form, Err(why)) => Ok(Ran::unbuilt(form, why)),
            (form, Ok(ref program)) => {
                let trial = Trial { program, request };
                trial.run_on(form, trial.sandbox()?, input)
            }
        }
    }

    fn referee(&self, plan: &Plan, seed: u64, seat: &Seat, tools: Tools) -> Result<Ruling> {
        let Some(rules) = self.rules() else {
            let samples = self.public_plan().filter(|_| plan.0.is_scored());
            return seated::ask(Choice::of(samples.as_ref().unwrap_or(plan)), seat, tools.progress);
        };
        let shuffles = self.series(plan, 1);
        seated::play(
            rules,
            Choice::of(shuffles.as_ref().unwrap_or(plan)),
            seed,
            seat,
            tools.progress,
        )
    }

    fn for_domjudge<'a>(
        &self,
        limits: Limits,
        seed: u64,
        runtime: &'a Runtime,
    ) -> Result<Bundle<'a>> {
        let (scoring, points) =
            (Scoring::PassFail { required: Vec::new() }, description(*self).points());
        let tests_per_group = self.rules().is_none().then_some(CASES_TO_EXPORT);
        let export = Export { task: *self, seed, limits, points, scoring, tests_per_group };
        Ok(export.package(runtime)?.bundle)
    }

    fn check_same(&self, old: &TestResult, new: &TestResult) -> Result<(), String> {
        // Dealt by order of reveal, a game gives every player the same luck.
        let by_reveal = [Dealer::Shuffle, Dealer::Adversary, Dealer::Exhaustive];
        let game = old.name.parse::<GameId>().ok().filter(|game| by_reveal.contains(&game.dealer));
        let Some((game, (one, other))) = game.zip(old.best.zip(new.best)) else { return Ok(()) };
        let cause =
            || format!("{game} had other cards: its par is {one} in one and {other} in the other");
        (one == other).then_some(()).ok_or_else(cause)
    }
}
