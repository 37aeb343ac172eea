//! `judge problem`, and the guide to it.

use super::Package;
use crate::support::{checkout, json_of, stderr_of, stdout_of};
use std::fs;

fn files_in(package: &Package, folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(package.path.join(folder)).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names.into_iter().map(|name| (package.read(&format!("{folder}/{name}")), name)).collect()
}

#[test]
fn each_template_passes_its_check_and_its_starter_earns_nothing() {
    for (seed, kind) in (1..).zip(["batch", "interactive", "scored"]) {
        let package = Package::template(kind, seed);
        let shown = stdout_of(&mut package.judge("check sum"), 0);
        assert!(shown.contains("2025-09") && !shown.contains("Not checked"), "{shown}");
        package.judge("new python --task sum").assert().success();
        let report = json_of(&mut package.judge("run sum.py --task sum --format json"));
        assert_eq!(report["results"][0]["score"], 0.0, "{kind}");
        assert!(stderr_of(&mut package.judge("problem new sum"), 2).contains("already exists"));
    }
}

#[test]
fn the_guide_turns_triples_into_quadruples_grades_a_class_and_catches_a_regression() {
    let scratch = crate::support::Scratch::new();
    let guide = fs::read_to_string(checkout("docs/writing.md")).unwrap();
    let blocks = guide.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap());
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap();
    let path = format!("{}:{}", binary.display(), std::env::var("PATH").unwrap());
    let mut shell = assert_cmd::Command::new("bash");
    shell.args(["-ec", &blocks.collect::<String>()]).current_dir(scratch.path()).env("PATH", path);
    let shown = stdout_of(shell.env("XDG_CACHE_HOME", scratch.path().join("cache")), 1);
    assert!(shown.contains("nothing is wrong") && shown.contains("points a test"), "{shown}");
    let grades = fs::read_to_string(scratch.path().join("grades/grades.csv")).unwrap();
    assert!(grades.contains("remember,remember,100,100,accepted"), "{grades}");
    let referee = fs::read_to_string(scratch.path().join("quads/attachments/referee.py")).unwrap();
    assert!(referee.contains("SIZE = 4"));
}

#[test]
fn the_careful_player_makes_par_whatever_the_size_of_a_set() {
    let package = Package::template("interactive", 1);
    // A turn less than par, or more, is then the referee's crash.
    package.edit("output_validator/__main__.py", "share = max", "assert turn == par; share = max");
    for size in 2..=5 {
        let referee = package.read("output_validator/__main__.py");
        let old = referee.lines().find(|line| line.starts_with("SIZE")).unwrap();
        package.edit("output_validator/__main__.py", old, &format!("SIZE = {size}"));
        let line = "run sum/submissions/accepted/remember.py --task sum --games 40";
        assert!(stdout_of(&mut package.judge(line), 0).contains("a mean score of 5.000"));
    }
}

#[test]
fn the_referee_names_each_bad_move_and_quotes_none_to_a_team() {
    let package = Package::template("interactive", 1);
    for (said, reason) in [
        ("print('faceup 731731')", "is not from 1 to"),
        ("print('peek 731731')", "not of the form `faceup NUMBER`"),
        ("print('faceup 1 731731')", "not of the form `faceup NUMBER`"),
        ("sys.stdout.buffer.write(b'\\xff731731')", "not of the form `faceup NUMBER`"),
        ("print('FaceUp  1\\r\\n\\nfaceup 1')", "is face up"),
        ("pass", "it ended where"),
    ] {
        let test = &files_in(&package, "data/secret")[1].1;
        let mut command = package.command("run", "bad.py", &format!("import sys; {said}"));
        let shown =
            stdout_of(command.args(["--feedback", "case", "--game", &format!("secret/{test}")]), 1);
        assert!(shown.contains(reason) && !shown.contains("731731"), "{shown}");
    }
}

#[test]
fn generated_tests_depend_only_on_the_seed_whose_value_their_names_hide() {
    let package = Package::template("scored", 987_654_321);
    let first = files_in(&package, "data/secret");
    assert!(first.len() == 40 && first.iter().all(|(_, name)| !name.contains("987654321")));
    fs::remove_dir_all(package.path.join("data/secret")).unwrap();
    package.judge("problem generate sum --games 20 --seed 987654321 --jobs 1").assert().success();
    assert_eq!(files_in(&package, "data/secret"), first);
    package.judge("problem generate sum --games 3").assert().success();
    assert_eq!(files_in(&package, "data/secret").len(), 46);
}

#[test]
fn tests_go_to_the_last_group_or_the_named_one_and_a_failure_writes_none() {
    let package = Package::template("batch", 1);
    let count = |group| files_in(&package, &format!("data/secret/{group}")).len();
    let before = (count("1-small"), count("2-large"));
    package.judge("problem generate sum --games 2").assert().success();
    package.judge("problem generate sum --games 1 --group 1-small").assert().success();
    assert_eq!((count("1-small"), count("2-large")), (before.0 + 2, before.1 + 4));
    assert!(stdout_of(&mut package.judge("check sum"), 1).contains("a number is too large"));
    for (group, words) in
        [("secret", "holds groups"), ("../..", "has no group"), ("x", "has no group")]
    {
        let said =
            stderr_of(&mut package.judge(&format!("problem generate sum --group {group}")), 2);
        assert!(said.contains(words), "{said}");
    }
    package.file("generators/seeded.py", "import sys\nprint(5, 1, 1 // (int(sys.argv[1]) % 7))");
    let said = stderr_of(&mut package.judge("problem generate sum --games 200 --seed 1"), 2);
    assert!(said.contains("ZeroDivisionError"), "{said}");
    assert_eq!(count("2-large"), before.1 + 4);
}
