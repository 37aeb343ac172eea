//! A package as a problem.

use super::judging::{Keep, Pace, Session, USUAL_OUTPUT_BYTES};
use super::scoring::code;
use super::summary::Reached;
use super::{Package, Scope, starter};
use crate::bundle::{Bundle, Runtime};
use crate::compile::{Builder, Program, Submission};
use crate::error::{Error, Result};
use crate::problem::*;
use crate::statement::Statement;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

/// Stands in until the limit has been worked out.
const UNKNOWN_SECONDS: f64 = 1.0;

impl Problem for Package {
    fn id(&self) -> &str {
        &self.id
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn digest(&self) -> blake3::Hash {
        self.digest
    }

    fn terms(&self) -> Terms {
        Terms::PLAIN
    }

    fn statement(&self, builder: &Builder) -> Result<Arc<Statement>> {
        self.page(builder)
    }

    fn handout(&self, limits: Limits) -> Result<Bundle<'static>> {
        self.public_files(limits)
    }

    fn starter(&self, language: &str) -> Option<Starter> {
        starter::starter(self, language)
    }

    fn shipped_solutions(&self, builder: &Builder) -> Vec<Submission> {
        self.examples(builder).into_iter().flatten().flat_map(|example| example.source).collect()
    }

    fn groups(&self) -> Vec<(&str, f64)> {
        self.units().into_iter().map(|group| (group.label(), group.most)).collect()
    }

    fn limits(&self) -> Limits {
        let cpu_seconds = self.metadata.time_limit.unwrap_or(UNKNOWN_SECONDS);
        Limits { cpu_seconds, memory_mib: self.metadata.memory_mib, total_cpu_seconds: None }
    }

    fn measure_time_limit(&self, tools: Tools) -> Result<Option<f64>> {
        self.metadata.time_limit.is_none().then(|| self.derived_time_limit(tools)).transpose()
    }

    fn states_time_limit(&self) -> bool {
        self.metadata.time_limit.is_some()
    }

    fn is_pass_fail(&self) -> bool {
        !self.metadata.is_scoring
    }

    fn minimises(&self) -> bool {
        self.metadata.minimises
    }

    fn path(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn archive(&self) -> Result<Option<Vec<u8>>> {
        self.zipped().map(Some)
    }

    fn secrets(&self) -> Vec<PathBuf> {
        // A zip's own place is as secret as what it holds.
        self.tree.places().into_iter().chain([self.path.clone()]).collect()
    }

    fn size_of(&self, plan: &Plan) -> Result<f64, String> {
        let scope = Scope::of(plan)?;
        let Some(series) = scope.series(DEFAULT_SEED) else {
            return scope.places(self).map(|_| 1.0);
        };
        self.generator_path().and(series.check_size())?;
        Ok(series.indices.len() as f64 / self.tests.len() as f64)
    }

    fn tests(&self, plan: &Plan, seed: u64) -> Result<Vec<PlannedTest>> {
        let scope = Scope::of(plan).map_err(Error::Input)?;
        let planned = |name: String| PlannedTest { selector: name.clone(), name };
        if let Some(series) = scope.series(seed) {
            return Ok(series.names().map(planned).collect());
        }
        let places = scope.places(self).map_err(Error::Input)?;
        Ok(self.tests[places].iter().map(|test| planned(test.name.clone())).collect())
    }

    fn plan_for(&self, test: &str) -> Option<Plan> {
        Some(Scope::Named { name: test.to_owned() }.into())
    }

    fn plan_to_compare(&self) -> Plan {
        Scope::All.into()
    }

    fn series(&self, like: &Plan, games: u32) -> Option<Plan> {
        let is_open = matches!(Scope::of(like), Ok(Scope::Standard | Scope::Seeded { .. }));
        (is_open && self.has_generator()).then(|| Scope::Seeded { games }.into())
    }

    fn public_plan(&self) -> Option<Plan> {
        Scope::Samples.places(self).ok().map(|_| Scope::Samples.into())
    }

    fn repeat(&self, _: &Plan, seed: u64, test: &str) -> Option<(&'static str, String)> {
        let series =
            Scope::Named { name: test.into() }.series(seed).filter(|_| seed != DEFAULT_SEED);
        let seed = series.map(|_| format!(" --seed {seed}")).unwrap_or_default();
        Some(("replay", format!("--game {}{seed}", crate::text::shell_word(test))))
    }

    fn forms(&self, _: &Submission) -> Vec<Form> {
        vec![Form::Protocol]
    }

    fn fit(&self, _: &Submission, path: &str, assigned: &[&str]) -> Option<Fit> {
        if is_named_after(path, &self.id) {
            return Some(Fit::Evident);
        }
        assigned.iter().all(|other| !is_named_after(path, other)).then_some(Fit::Possible)
    }

    fn judge(&self, request: &Request) -> Result<Findings> {
        let scope = Scope::of(request.plan).map_err(Error::Input)?;
        let Some(series) = scope.series(request.seed) else {
            return self.judge_on(&scope, request);
        };
        let started = Instant::now();
        let seeded = self.seeded(series, request.tools())?;
        request.timing.lock().build_seconds += started.elapsed().as_secs_f64();
        let findings =
            seeded.judge_on(&Scope::Seeded { games: seeded.tests.len() as u32 }, request)?;
        Ok(Findings { digest: Some(seeded.digest), ..findings })
    }

    fn run_on(&self, request: &Request, input: &[u8]) -> Result<Ran> {
        let (language, built) = self.build_solution(request, None)?;
        let ran = match built {
            Err(why) => Ran::unbuilt(Form::Protocol, why),
            Ok(ref program) => {
                let (trial, memory) = (Trial { program, request }, request.limits.memory_bytes());
                let sandbox = match self.metadata.allows_file_writing {
                    true => program.writing(memory, USUAL_OUTPUT_BYTES, request.progress.cancel()),
                    false => trial.sandbox(),
                };
                trial.run_on(Form::Protocol, sandbox?, input)?
            }
        };
        Ok(Ran { language: Some(language), ..ran })
    }

    fn referee(&self, plan: &Plan, seed: u64, seat: &Seat, tools: Tools) -> Result<Ruling> {
        let scope = Scope::of(plan).map_err(Error::Input)?;
        let Some(mut series) = scope.series(seed) else {
            return self.referee_at(scope.places(self).map_err(Error::Input)?.start, seat, tools);
        };
        series.indices.end = series.indices.start + 1;
        self.seeded(series, tools)?.referee_at(0, seat, tools)
    }

    fn for_domjudge<'a>(&self, limits: Limits, _: u64, _: &'a Runtime) -> Result<Bundle<'a>> {
        self.flattened(limits)
    }

    fn check_same(&self, _: &TestResult, _: &TestResult) -> Result<(), String> {
        Ok(())
    }
}

impl Package {
    fn judge_on(&self, scope: &Scope, request: &Request) -> Result<Findings> {
        let places = scope.places(self).map_err(Error::Input)?;
        if let Some(form) = request.form.filter(|form| *form != Form::Protocol) {
            return refuse!("a package takes whole programs, not the {form} form");
        }
        let (language, program) = match self.build_solution(request, None)? {
            (language, Ok(program)) => (language, program),
            (language, Err(why)) => return Ok(self.unbuilt(request, language, why)),
        };
        let (validators, trial) =
            (self.build_validators(request.tools())?, Trial { program: &program, request });
        let shows_all = places.len() == 1 || *scope == Scope::Samples;
        let keep = if shows_all { Keep::Everything } else { Keep::FirstFailures };
        let session = Session::new(self, &trial, &validators, keep);
        let pace = match scope {
            Scope::Standard => Pace::Lazy,
            Scope::Seeded { .. } => Pace::UntilTooSlow,
            _ => Pace::All,
        };
        session.run_ahead(places.clone(), pace)?;
        let marks = scope.is_scored().then(|| session.marks()).transpose()?;
        let scored = marks.iter().flat_map(|marks| &marks.tests);
        let mut reached: Reached =
            scored.map(|&(place, verdict, score)| (place, (verdict, score))).collect();
        for place in places.filter(|_| pace != Pace::Lazy) {
            // Running ahead stops at an error, and that comes first.
            let Some(run) = session.run_of(place) else { break };
            let run = run.as_ref().map_err(Clone::clone)?;
            let score = marks.is_none().then(|| self.score_of(place, run.verdict(), &run.reported));
            reached.entry(place).or_insert((run.verdict(), score.transpose()?.flatten()));
            if pace == Pace::UntilTooSlow && code(run.verdict()) == "TLE" {
                break;
            }
        }
        self.summarise(
            request,
            language,
            &session,
            &reached,
            marks.as_ref(),
            shows_all && marks.is_none(),
        )
    }

    pub(super) fn build_validators(&self, tools: Tools) -> Result<Vec<Program>> {
        self.validators.iter().map(|sources| self.build_needed(sources, tools)).collect()
    }
}

/// Whether a file or a folder on the path has the task's id as its name, or as a word in it.
fn is_named_after(path: &str, id: &str) -> bool {
    let folded = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let path = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let words = path.split('/').chain(path.split(|c: char| !c.is_alphanumeric()));
    words.map(folded).any(|word| word == folded(id))
}
