//! A package as a problem.

use super::judging::{Keep, Pace, Session};
use super::summary::Reached;
use super::{Package, Scope, statement};
use crate::compile::{Program, Submission};
use crate::error::{Error, Result};
use crate::problem::*;
use std::path::{Path, PathBuf};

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

    fn statement(&self) -> String {
        statement::plain(self)
    }

    fn starter(&self, language: &str) -> Option<Starter> {
        statement::starter(self, language)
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
        Scope::of(plan)?.places(self).map(|_| 1.0)
    }

    fn tests(&self, plan: &Plan, _: u64) -> Result<Vec<PlannedTest>> {
        let places = Scope::of(plan).and_then(|scope| scope.places(self)).map_err(Error::Input)?;
        let planned = |name: &String| PlannedTest { name: name.clone(), selector: name.clone() };
        Ok(self.tests[places].iter().map(|test| planned(&test.name)).collect())
    }

    fn plan_for(&self, test: &str) -> Option<Plan> {
        Some(Scope::Named { name: test.to_owned() }.into())
    }

    fn plan_to_compare(&self) -> Plan {
        Scope::All.into()
    }

    fn repeat(&self, _: &Plan, _: u64, test: &str) -> Option<(&'static str, String)> {
        Some(("replay", format!("--game {}", crate::text::shell_word(test))))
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
        let keep = if places.len() == 1 { Keep::Everything } else { Keep::FirstFailures };
        let session = Session::new(self, &trial, &validators, keep);
        session.run_ahead(
            places.clone(),
            if scope == Scope::Standard { Pace::Lazy } else { Pace::All },
        )?;
        let marks = scope.is_scored().then(|| session.marks()).transpose()?;
        let scored = marks.iter().flat_map(|marks| &marks.tests);
        let mut reached: Reached =
            scored.map(|&(place, verdict, score)| (place, (verdict, score))).collect();
        for place in places.filter(|_| scope != Scope::Standard) {
            // Running ahead stops only at an error, and that comes first.
            let Some(run) = session.run_of(place) else { break };
            reached.entry(place).or_insert((run.as_ref().map_err(Clone::clone)?.verdict(), None));
        }
        self.summarise(request, language, &session, &reached, marks.as_ref())
    }

    fn check_same(&self, _: &TestResult, _: &TestResult) -> Result<(), String> {
        Ok(())
    }
}

impl Package {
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
