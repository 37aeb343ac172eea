//! An ICPC problem package in the `legacy` format, which Kattis and DOMjudge both read.

mod game_test;
mod groups;
pub mod referee;
mod samples;
mod statement;
mod submissions;

use super::game::Task;
use super::statement::description;
use crate::bundle::{Bundle, Runtime};
use crate::error::Result;
use crate::problem::Limits;
use crate::text::excerpt;
use groups::Group;

const BUILD: &str = asset!("memory/icpc/build");
const RUN: &str = asset!("memory/icpc/run");
const GRADER: &str = asset!("memory/icpc/grader.py");

#[derive(Clone, Debug)]
pub enum Scoring {
    /// With `partial_credit`, a solution that fails one group is accepted for the others' points.
    Points { partial_credit: bool },
    /// Accepted as `judge run` accepts, if it also earns these groups in full.
    PassFail { required: Vec<String> },
}

pub struct Export {
    pub task: Task,
    pub seed: u64,
    pub limits: Limits,
    /// By group.
    pub points: Vec<(&'static str, f64)>,
    pub scoring: Scoring,
    /// Keeps at most this many tests of each group, evenly spread.
    pub tests_per_group: Option<usize>,
}

pub struct Package<'a> {
    pub bundle: Bundle<'a>,
    pub secret_tests: usize,
}

impl Export {
    pub fn package<'a>(&self, runtime: &'a Runtime) -> Result<Package<'a>> {
        self.check_required()?;
        let (sample, secret) = (samples::group(self)?, groups::secret(self)?);
        let secret_tests = secret.test_count();
        let mut bundle = Bundle::default();
        bundle.text("problem.yaml", self.metadata());
        bundle.text(".timelimit", format!("{}\n", self.limits.cpu_seconds));
        statement::add(self, &sample.as_examples(), &mut bundle);
        submissions::add(self, &mut bundle);
        Group::data(sample, secret).add_to(&mut bundle, "", self.is_scored());
        if self.is_scored() && self.task == Task::Memory {
            bundle.text("graders/grader.py", GRADER);
        }
        for (kind, arguments) in [("input", ""), ("output", r#" "$1" "$3""#)] {
            let folder = format!("{kind}_validators/referee");
            let command = format!("referee {}{arguments}", self.task);
            bundle.script(
                format!("{folder}/build"),
                BUILD.replace("@PROCESSOR@", runtime.processor()),
            );
            bundle.script(format!("{folder}/run"), RUN.replace("@COMMAND@", &command));
            runtime.add_to(&mut bundle, &folder);
        }
        Ok(Package { bundle, secret_tests })
    }

    fn is_scored(&self) -> bool {
        matches!(self.scoring, Scoring::Points { .. })
    }

    fn gives_partial_credit(&self) -> bool {
        matches!(self.scoring, Scoring::Points { partial_credit: true })
    }

    /// Whether a pass needs this group. As in `judge run`, `scale` builds on `bound`.
    fn requires(&self, group: &str) -> bool {
        let Scoring::PassFail { required } = &self.scoring else { return false };
        required.iter().any(|name| name == group || (name == "scale" && group == "bound"))
    }

    /// A group's points, which are 0 in a pass-or-fail problem.
    fn points(&self, group: &str) -> f64 {
        let groups = self.points.iter().copied();
        groups
            .filter(|_| self.is_scored())
            .find(|(name, _)| *name == group)
            .map_or(0.0, |(_, points)| points)
    }

    fn group_names(&self) -> Vec<&'static str> {
        self.points.iter().copied().map(|(name, _)| name).collect()
    }

    fn check_required(&self) -> Result<()> {
        let Scoring::PassFail { required } = &self.scoring else { return Ok(()) };
        let names = self.group_names();
        required.iter().find(|name| !names.contains(&name.as_str())).map_or(Ok(()), |name| {
            let (task, name, names) = (self.task, excerpt(name), names.join(", "));
            refuse!("{task} has no group `{name}`; its groups are {names}")
        })
    }

    /// A pass-or-fail problem has no `type`: BAPCtools cannot upgrade one beside `validation`.
    fn metadata(&self) -> String {
        let validation = match (self.task.rules(), self.is_scored()) {
            (None, _) => "custom",
            (Some(_), false) => "custom interactive",
            (Some(_), true) => "custom interactive score",
        };
        let scoring = "type: scoring\ngrading:\n  objective: max\n  show_test_data_groups: true\n";
        format!(
            "# `judge run --task {task} --seed {seed}` judges on the same tests. Keep the seed secret.\n\
             name: {name}\n\
             uuid: {uuid}\n\
             license: permission\n\
             rights_owner: the judge authors\n\
             validation: {validation}\n\
             {scoring}\
             limits:\n  memory: {memory}\n",
            task = self.task,
            seed = self.seed,
            name = description(self.task).title,
            uuid = self.uuid(),
            scoring = if self.is_scored() { scoring } else { "" },
            memory = self.limits.memory_mib,
        )
    }

    /// A hash in the shape of a version 8 UUID, so that exporting again gives the same problem.
    fn uuid(&self) -> String {
        let identity = format!("{} {} {}", self.task, self.seed, self.is_scored());
        let hex = blake3::hash(identity.as_bytes()).to_hex();
        let [time, middle, high] = [&hex[..8], &hex[8..12], &hex[12..15]];
        format!("{time}-{middle}-8{high}-a{}-{}", &hex[15..18], &hex[18..30])
    }
}
