//! `judge run --watch`, and projects that their own tools must build.

use super::{Listener, OPTIMAL, Running, assert_says, command_in};
use crate::package::{CURRENT, Package, SMALL_SUM, SUM};
use crate::support::{Scratch, checkout, process, stderr_of, stdout_of};
use std::fs;
use std::process::{Command, Stdio};

const WATCHING: &str = "Watching for a save.";

fn watching(scratch: &Scratch, line: &str) -> (Running, Listener) {
    let (reader, writer) = std::io::pipe().unwrap();
    let mut judge = process();
    judge.current_dir(scratch.path()).args(line.split(' ')).stdin(Stdio::null());
    let judge = Running(judge.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap());
    (judge, Listener::to(reader))
}

/// As editors do, so that no half of a file is ever seen.
fn save(scratch: &Scratch, name: &str, source: impl AsRef<[u8]>) {
    fs::rename(scratch.file(".draft", source), scratch.path().join(name)).unwrap();
}

#[test]
fn each_save_is_judged_and_held_against_the_last_run_that_built() {
    let scratch = Scratch::new();
    let sample = |name: &str| fs::read(checkout(name)).unwrap();
    scratch.file("bot/bot.c", sample(OPTIMAL));
    let (_judge, screen) =
        watching(&scratch, "run bot --watch --games 10 --also html=bot/report.html");
    assert!(!screen.until(WATCHING).contains("the last run"));
    save(&scratch, "bot/bot.c", "int main(");
    assert_says(
        &screen.until(WATCHING),
        "bot is worse than the last run: its verdict is compile-error",
    );
    fs::remove_file(scratch.path().join("bot/bot.c")).unwrap();
    assert_says(&screen.until(WATCHING), "found no source file");
    save(&scratch, "bot/bot.c", sample("solutions/memory/accepted/bounded_memory.c"));
    let said = screen.until(WATCHING);
    assert_says(&said, "bot is worse than the last run: it wastes");
    assert_says(&said, "verdict accepted → accepted wasted flips 0 → ");
}

#[test]
fn a_solution_to_a_package_is_watched_too() {
    let package = Package::sum(CURRENT);
    package.scratch.file("bot.py", SMALL_SUM);
    let (_judge, screen) = watching(&package.scratch, "run bot.py --task sum --watch");
    screen.until(WATCHING);
    save(&package.scratch, "bot.py", SUM);
    assert_says(
        &screen.until(WATCHING),
        "bot.py is better than the last run verdict wrong-answer → accepted",
    );
    assert_says(
        &stderr_of(&mut package.judge("run bot.py --watch --tolerance 1"), 2),
        "needs a --baseline",
    );
}

/// Runs the two commands that the advice quotes.
fn follow_advice(scratch: &Scratch, report: &str) {
    let report: serde_json::Value = serde_json::from_str(report).unwrap();
    let (_, advice) =
        report["results"][0]["message"].as_str().unwrap().split_once("This is a ").unwrap();
    let [_, build, _, judge, ..] = Vec::from_iter(advice.split('`'))[..] else {
        panic!("{advice}")
    };
    let mut shell = Command::new("sh");
    let built = shell
        .current_dir(scratch.path())
        .env_remove("CARGO_TARGET_DIR")
        .args(["-c", build])
        .output()
        .unwrap();
    assert!(built.status.success(), "{build}: {built:?}");
    command_in(scratch, judge.strip_prefix("judge ").unwrap()).arg("--games=2").assert().success();
}

#[test]
fn a_cargo_project_is_told_how_to_build_it_and_judge_the_binary() {
    let scratch = Scratch::new();
    let package = |name: &str| format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n");
    scratch.file(
        "my bot/Cargo.toml",
        package("player") + "[dependencies]\nbrain.path = \"../brain\"\n",
    );
    scratch.file("my bot/src/main.rs", "fn main() { brain::main() }");
    scratch.file("brain/Cargo.toml", package("brain"));
    let strategy = fs::read_to_string(checkout("solutions/memory/accepted/optimal.rs")).unwrap();
    scratch.file("brain/src/lib.rs", strategy.replace("fn main", "pub fn main"));
    follow_advice(&scratch, &stdout_of(&mut command_in(&scratch, "run 'my bot' --format json"), 1));
    assert_says(
        &stderr_of(&mut command_in(&scratch, "run 'my bot/Cargo.toml'"), 2),
        "This is a Cargo project",
    );

    // One that builds as it is still gets its verdict.
    scratch.file("my bot/src/main.rs", strategy);
    assert_says(
        &stderr_of(&mut command_in(&scratch, "run 'my bot' --games 1"), 0),
        "uses none of its dependencies",
    );
    assert_eq!(stderr_of(&mut command_in(&scratch, "run 'my bot/src/main.rs' --games 1"), 0), "");
}

#[test]
fn a_cmake_project_is_told_the_same() {
    let scratch = Scratch::new();
    let lists = "cmake_minimum_required(VERSION 3.10)\nproject(player C)\nadd_executable(${PROJECT_NAME} bot.c)\n\
        target_compile_definitions(player PRIVATE FROM_CMAKE)\n";
    scratch.file("CMakeLists.txt", lists);
    let strategy = fs::read_to_string(checkout(OPTIMAL)).unwrap();
    scratch.file("bot.c", format!("#ifndef FROM_CMAKE\n#error no settings\n#endif\n{strategy}"));
    follow_advice(&scratch, &stdout_of(&mut command_in(&scratch, "run . --format json"), 1));
}
