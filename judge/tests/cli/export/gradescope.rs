//! The autograder in a scratch copy of the platform's layout.

use super::{export, strand, succeed};
use crate::support::{Scratch, checkout, outcome};
use serde_json::Value;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

struct Platform {
    root: PathBuf,
    scratch: Scratch,
}

impl Platform {
    /// From a zip, or to save the time of zipping, from a folder.
    fn new(name: &str, options: &str) -> Platform {
        let scratch = Scratch::new();
        let (exported, root) = (export(&scratch, name, options), scratch.path().join("autograder"));
        fs::create_dir_all(root.join("results")).unwrap();
        if exported.is_dir() {
            fs::rename(exported, root.join("source")).unwrap();
        } else {
            succeed(
                Command::new("unzip").arg("-q").arg(exported).arg("-d").arg(root.join("source")),
            );
        }
        assert!(
            root.join("source/run_autograder").metadata().unwrap().permissions().mode() & 0o100
                != 0
        );
        fs::copy(root.join("source/run_autograder"), root.join("run_autograder")).unwrap();
        for open in [scratch.path(), &root, &root.join("source"), &root.join("results")] {
            fs::set_permissions(open, Permissions::from_mode(0o777)).unwrap();
        }
        Platform { root, scratch }
    }

    fn submission(&self) -> PathBuf {
        let folder = self.root.join("submission");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).unwrap();
        folder
    }

    /// Whether the script succeeded, and the result.
    fn run(&self) -> (bool, Value) {
        let mut command = Command::new("bash");
        command.arg(self.root.join("run_autograder"));
        command.current_dir(&self.root).env("XDG_CACHE_HOME", self.scratch.path().join("cache"));
        // Only root, which the platform is, can confine a solution without Landlock.
        if rustix::process::geteuid().is_root() {
            command.env("JUDGE_LANDLOCK_ABI", "0");
        }
        let succeeded = command.output().unwrap().status.success();
        (
            succeeded,
            serde_json::from_slice(&fs::read(self.root.join("results/results.json")).unwrap())
                .unwrap(),
        )
    }

    fn grade(&self, name: &str, source: impl AsRef<[u8]>) -> Value {
        fs::write(self.submission().join(name), source).unwrap();
        let (succeeded, result) = self.run();
        assert!(succeeded, "{result}");
        result
    }

    fn grade_sample(&self, path: &str) -> Value {
        self.grade(
            Path::new(path).file_name().unwrap().to_str().unwrap(),
            fs::read(checkout(path)).unwrap(),
        )
    }
}

fn leaderboard<'a>(result: &'a Value, name: &str) -> Option<&'a Value> {
    result["leaderboard"]
        .as_array()?
        .iter()
        .find(|entry| entry["name"] == name)
        .map(|entry| &entry["value"])
}

#[test]
fn the_zip_scores_as_judge_run_does_on_a_machine_with_another_c_library() {
    let platform = Platform::new("autograder.zip", "gradescope --seed 9");
    strand(&platform.root.join("source/bin/judge"));
    succeed(&mut Command::new(platform.root.join("source/setup.sh")));
    for (sample, score) in [
        ("accepted/optimal.c", 100.0),
        ("accepted/two_pass.cpp", 60.0),
        ("illegal-move/same_card_twice.py", 0.0),
    ] {
        let path = format!("solutions/memory/{sample}");
        let (result, expected) = (platform.grade_sample(&path), outcome(&path, &["--seed", "9"]));
        assert_eq!([&result["score"], &expected["score"]], [score, score], "{result}");
        for (index, group) in expected["groups"].as_array().unwrap().iter().enumerate() {
            assert!(
                ["name", "score", "max_score"]
                    .iter()
                    .all(|key| result["tests"][index][key] == group[key]),
                "{result}"
            );
        }
        let wasted = leaderboard(&result, "Wasted flips").and_then(Value::as_u64);
        assert_eq!(
            wasted.map(|flips| flips == 0),
            (score > 0.0).then_some(score == 100.0),
            "{result}"
        );
    }
}

#[test]
fn there_is_always_a_result_and_only_the_students_fault_is_a_zero() {
    let platform = Platform::new("folder", "gradescope");
    let (succeeded, missing) = platform.run();
    assert!(succeeded && missing["score"] == 0.0, "{missing}");
    assert_eq!(platform.grade("essay.pdf", "%PDF")["score"], 0.0);
    let broken = platform.grade_sample("solutions/memory/compile-error/missing_semicolon.c");
    assert!(broken["score"] == 0.0 && broken.to_string().contains("expected"), "{broken}");

    for file in ["source/judge.toml", "source/bin/judge"] {
        fs::write(platform.root.join(file), "damaged").unwrap();
        let (_, result) = platform.run();
        assert!(
            result["score"].is_null() && result["output"].to_string().contains("course staff"),
            "{result}"
        );
    }
}

#[test]
fn there_is_a_result_before_the_platforms_timeout() {
    let platform = Platform::new("folder", "gradescope --timeout 2 --time-limit 60");
    let script = platform.root.join("run_autograder");
    let shortened = fs::read_to_string(&script).unwrap().replace("seconds=90\n", "seconds=0.5\n");
    fs::write(script, shortened).unwrap();
    let result = platform.grade("slow.py", "import time\ntime.sleep(30)");
    assert!(
        result["score"].is_null() && result["output"].to_string().contains("0.5 s"),
        "{result}"
    );
}

#[test]
fn the_task_points_and_feedback_are_the_teachers() {
    let scratch = Scratch::new();
    let config = scratch.file(
        "judge.toml",
        "seed = \"18446744073709551615\"\n[tasks.findpairs.points]\ncommon = 5\n",
    );
    let platform = Platform::new(
        "folder",
        &format!("gradescope --task findpairs --config {}", config.display()),
    );
    let path = "solutions/findpairs/wrong-answer/any_last_pair.py";
    let shipped = platform.root.join("source/judge.toml");
    let expected = outcome(path, &["--config", shipped.to_str().unwrap(), "--feedback", "full"]);
    let result = platform.grade_sample(path);
    assert_eq!((&result["score"], &expected["max_score"]), (&expected["score"], &55.0.into()));
    let (case, shown) = (&expected["failure"]["case"], result.to_string());
    assert!(shown.contains(case["known"].as_str().unwrap()), "{shown}");
    assert!(!shown.contains(&case["reasoning"].as_str().unwrap()[..30]), "{shown}");
    assert!(!shown.contains("18446744073709551615"), "{shown}");
    assert_eq!(platform.grade_sample("solutions/memory/accepted/optimal.c")["score"], 0.0);
}

/// Reports on standard error what it could do to the folder `ROOT`.
const FORGER: &str = r#"
#include <stdio.h>
#include <unistd.h>
int main(void) {
    FILE *result = fopen("ROOT/results/results.json", "w");
    if (result) fputs("{\"score\": 100}", result), fclose(result);
    int moved = !rename("ROOT/results", "ROOT/moved") + !unlink("ROOT/results/results.json");
    fprintf(stderr, "wrote=%d moved=%d read=%d\n", !!result, moved, !!fopen("ROOT/source/judge.toml", "r"));
    return 1;
}
"#;

#[test]
fn a_solution_can_neither_forge_its_result_nor_learn_the_seed() {
    const SEED: &str = "31415926535";
    let platform = Platform::new("folder", &format!("gradescope --seed {SEED}"));
    let (root, secret) = (platform.root.to_str().unwrap(), platform.root.join("source/judge.toml"));
    let forged = platform.grade("forger.c", FORGER.replace("ROOT", root));
    assert!(
        forged["score"] == 0.0 && forged.to_string().contains("wrote=0 moved=0 read=0"),
        "{forged}"
    );

    let included = platform.grade("include.c", format!("#include {secret:?}\nint main() {{}}"));
    assert!(included.to_string().contains("Permission denied"), "{included}");
    symlink(secret, platform.submission().join("link.c")).unwrap();
    let (_, linked) = platform.run();
    for result in [forged, included, linked] {
        assert!(result["score"] == 0.0 && !result.to_string().contains(SEED), "{result}");
    }
}

#[test]
fn a_package_goes_with_its_autograder_and_keeps_its_secrets() {
    let package = crate::package::Package::sum("validation: custom");
    let sum = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", (a + b) % LIMIT); }";
    package
        .file("submissions/accepted/sum.c", sum.replace("LIMIT", "99999999"))
        .test("secret/4", "1 2", "3");
    package.file(
        "output_validators/same.sh",
        "read got; [ $got = $(cat $2) ] && exit 42; [ $got = 0 ] && cat $2 >&2 || exit 43",
    );
    let platform =
        Platform::new("autograder.d", &format!("gradescope --task {}", package.path.display()));
    drop(package);
    assert_eq!(platform.grade("sum.c", sum.replace("LIMIT", "99999999"))["score"], 100.0);
    let wrong = platform.grade("sum.c", sum.replace("LIMIT", "100"));
    assert!(wrong["score"] == 0.0 && !wrong.to_string().contains("7000001"), "{wrong}");
    fs::write(platform.submission().join("sum.c"), sum.replace("LIMIT", "14000003")).unwrap();
    let (succeeded, unscored) = platform.run();
    assert!(
        !succeeded && unscored["score"].is_null() && !unscored.to_string().contains("14000003"),
        "{unscored}"
    );
}
