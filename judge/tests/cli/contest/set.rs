//! A published set of two problems, `sum` and `twice`, and a contest made of it.

use super::host::{Client, Folder};
use crate::package::SUM;
use crate::support::{Scratch, judge, stdout_of};
use serde_json::Value;

pub const TWICE: &str = "print(2 * int(input()))";
pub const WRONG: &str = "print(3)";
/// Only a secret test holds these.
pub const SECRETS: [&str; 2] = ["7000001", "14000003"];
const TEAMS: &str = "name,School,Division,E-mail\nAnts,North,1,a@example.org\nBees,South,1,b@example.org\nCrickets,NORTH,2,c@example.org\n";

pub fn write_package(scratch: &Scratch, folder: &str, solution: &str, tests: [(&str, &str); 2]) {
    let name = folder.rsplit('/').next().unwrap();
    let file =
        |path: &str, text: &str| scratch.file(&format!("{folder}/{path}"), format!("{text}\n"));
    file("problem.yaml", &format!("name: The {name}"));
    file("problem_statement/problem.md", &format!("Work out the {name} with care."));
    file("submissions/accepted/right.py", solution);
    for (group, (input, answer)) in ["sample", "secret"].into_iter().zip(tests) {
        file(&format!("data/{group}/1.in"), input);
        file(&format!("data/{group}/1.ans"), answer);
    }
}

impl Folder {
    /// The set itself is gone afterwards. Also gives what the command printed.
    pub fn from_set(options: &[&str]) -> (Folder, String) {
        let scratch = Scratch::new();
        write_package(&scratch, "set/sum", SUM, [("1 2", "3"), ("7000001 7000002", "14000003")]);
        write_package(&scratch, "set/twice", TWICE, [("2", "4"), ("21", "42")]);
        scratch.file(
            "set/contest.yaml",
            "name: Spring Cup\nduration: 5:00:00\nscoreboard_freeze_duration: 1:00:00\n",
        );
        scratch.file(
            "set/problems.yaml",
            "- {id: twice, label: X, rgb: '#ff0000', time_limit: 3}\n- {id: Sum, label: Y, rgb: '#00ff00', time_limit: 2}\n",
        );
        scratch.file("teams.csv", TEAMS);
        let mut command = judge();
        command
            .current_dir(scratch.path())
            .args("contest new contest --teams teams.csv --from set".split(' '));
        let said = stdout_of(command.args(options), 0);
        std::fs::remove_dir_all(scratch.path().join("set")).unwrap();
        (Folder { path: scratch.path().join("contest"), scratch }, said)
    }

    pub fn of_packages() -> Folder {
        Folder::from_set(&["--no-check"]).0
    }

    #[track_caller]
    pub fn edit(&self, old: &str, new: &str) -> &Folder {
        let toml = std::fs::read_to_string(self.path.join("contest.toml")).unwrap();
        assert!(toml.contains(old), "{toml}");
        self.configure(&toml.replace(old, new))
    }
}

impl Client {
    /// Submits Python, and waits for the result.
    pub fn solve(&self, task: &str, source: &str) -> Value {
        self.send_with(task, source, &[])
    }

    pub fn send_with(&self, task: &str, source: &str, more: &[(&str, &str)]) -> Value {
        let mut fields = vec![("task", None, task), ("file", Some("code.py"), source)];
        fields.extend(more.iter().map(|&(name, value)| (name, None, value)));
        self.result(self.try_upload("/api/submissions", &fields).unwrap().id())
    }

    /// Each row's team id, tasks solved and penalty time on the public board.
    pub fn ranking(&self) -> Vec<String> {
        let row = |row: &Value| {
            format!(
                "{} {} {}",
                row["team_id"], row["score"]["num_solved"], row["score"]["total_time"]
            )
            .replace('"', "")
        };
        self.get("/api/scoreboard").expect(200).json()["rows"]
            .as_array()
            .unwrap()
            .iter()
            .map(row)
            .collect()
    }
}
