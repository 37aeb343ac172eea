//! Problems in the ICPC package format.

mod authoring;
mod batch;
mod check;
mod commands;
mod interactive;
mod reading;
mod safety;
mod scoring;
mod secrecy;
mod seeded;
mod statements;

use crate::support::{Scratch, checkout, json_of, judge, stderr_of};
use assert_cmd::Command;
use serde_json::Value;
use std::path::{Path, PathBuf};

pub const CURRENT: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 2}\n";
pub const SUM: &str = "print(sum(map(int, input().split())))";
/// Right on the sample, and on `secret/1`.
pub const SMALL_SUM: &str = "print(sum(map(int, input().split())) % 100)";
/// The start of a validator in Python, whose `tell` writes a file of feedback.
pub const VALIDATOR: &str = "import sys
given, answer = (open(path).read() for path in sys.argv[1:3])
def tell(name, text): open(sys.argv[3] + name, 'w').write(str(text))
";

pub fn higher() -> PathBuf {
    checkout("judge/tests/fixtures/packages/higher")
}

/// A package called `sum` in a scratch folder, which also takes the solutions.
pub struct Package {
    pub scratch: Scratch,
    pub path: PathBuf,
}

impl Package {
    pub fn bare(yaml: &str) -> Package {
        let scratch = Scratch::new();
        let package = Package { path: scratch.path().join("sum"), scratch };
        package.file("problem.yaml", yaml);
        package
    }

    /// As `judge problem new` writes it.
    pub fn template(kind: &str, seed: u64) -> Package {
        let scratch = Scratch::new();
        let package = Package { path: scratch.path().join("sum"), scratch };
        package.judge(&format!("problem new sum --kind {kind} --seed {seed}")).assert().success();
        package
    }

    /// A command line, beside the package.
    pub fn judge(&self, line: &str) -> Command {
        let mut command = judge();
        command.current_dir(self.scratch.path()).args(line.split(' '));
        command
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path.join(name)).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Package {
        assert!(self.read(name).contains(old), "no `{old}` in {name}");
        self.file(name, self.read(name).replace(old, new))
    }

    /// With a sample and three secret tests, in which two numbers are added.
    pub fn sum(yaml: &str) -> Package {
        let package = Package::bare(yaml);
        package.test("sample/1", "1 2", "3").test("secret/1", "20 30", "50");
        package.test("secret/2", "7000001 7000002", "14000003").test("secret/3", "90 90", "180");
        package
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> &Package {
        self.scratch.file(&format!("sum/{name}"), content);
        self
    }

    pub fn test(&self, name: &str, input: &str, answer: &str) -> &Package {
        self.file(&format!("data/{name}.in"), format!("{input}\n"));
        self.file(&format!("data/{name}.ans"), format!("{answer}\n"))
    }

    /// In Python, after [`VALIDATOR`].
    pub fn validator(&self, body: &str) -> &Package {
        self.file("output_validator/validate.py", [VALIDATOR, body].concat())
    }

    /// `verb` on a solution with that name and source.
    pub fn command(&self, verb: &str, name: &str, source: &str) -> Command {
        let mut command = judge();
        self.scratch.file(name, source);
        command.current_dir(self.scratch.path()).args([verb, name, "--task", "sum"]);
        command
    }

    pub fn outcome(&self, name: &str, source: &str) -> Value {
        json_of(self.command("run", name, source).args(["--format", "json"]))["results"][0].take()
    }

    /// The verdict and the score of a solution in Python.
    pub fn result(&self, source: &str) -> (String, f64) {
        let outcome = self.outcome("solution.py", source);
        (outcome["verdict"].as_str().unwrap().to_owned(), outcome["score"].as_f64().unwrap())
    }

    /// What is said when a right solution gets status 2.
    #[track_caller]
    pub fn refuses(&self, words: &str) {
        let said = stderr_of(&mut self.command("run", "solution.py", SUM), 2);
        assert!(said.contains(words), "no `{words}` in {said}");
    }

    /// Zips a folder or, with `.`, what the package holds. Links stay links.
    pub fn zip(&self, name: &str, from: &Path, what: &str) -> PathBuf {
        let zip = self.scratch.path().join(name);
        let mut command = std::process::Command::new("zip");
        assert!(
            command.arg("-qry").arg(&zip).arg(what).current_dir(from).status().unwrap().success()
        );
        zip
    }
}

pub fn result(verdict: &str, score: f64) -> (String, f64) {
    (verdict.to_owned(), score)
}

/// Each test's name and verdict.
pub fn tests_of(outcome: &Value) -> Vec<String> {
    let line = |test: &Value| {
        format!("{} {}", test["name"].as_str().unwrap(), test["verdict"].as_str().unwrap())
    };
    outcome["tests"].as_array().unwrap().iter().map(line).collect()
}
