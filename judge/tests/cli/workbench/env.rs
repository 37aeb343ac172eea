//! `--env`.

use super::{FORGETFUL, assert_says, command, command_in};
use crate::package::{CURRENT, Package};
use crate::support::{Scratch, json_of, stderr_of, stdout_of};
use serde_json::json;

#[test]
fn a_variable_reaches_the_solution_the_report_and_the_command_that_repeats_a_game() {
    let line = format!("run {FORGETFUL} --games 20 --env K=1 --env P=8 --env \"NOTE=a 'b' $c\"");
    let text = stdout_of(&mut command(&line), 0);
    assert_says(&text, "protocol form · K=1 NOTE=a 'b' $c P=8");
    let result = &json_of(command(&line).args(["--format", "json"]))["results"][0];
    assert_eq!(result["given"]["env"], json!({"K": "1", "NOTE": "a 'b' $c", "P": "8"}));

    let repeat = text.lines().find_map(|line| line.trim().strip_prefix("judge replay ")).unwrap();
    let game =
        result["games"].as_array().unwrap().iter().find(|it| it["id"] == result["waste"]["game"]);
    let again = &json_of(&mut command(&format!("run {repeat} --format json")))["results"][0];
    assert_eq!((&again["given"], Some(&again["games"][0])), (&result["given"], game));

    let best = format!("run {FORGETFUL} --games 20 --env K=5 --env P=3 --format json");
    assert_ne!(json_of(&mut command(&best))["results"][0]["games"], result["games"]);
}

#[test]
fn every_kind_of_runtime_has_it_and_a_packages_validator_does_not() {
    let package = Package::bare(CURRENT);
    package.test("secret/1", "", "");
    package.validator(
        "import os\nsys.exit(42 if input() == 'a=b c' and 'K' not in os.environ else 43)",
    );
    for (name, source) in [
        ("bot.py", "import os\nprint(os.environ['K'])"),
        ("bot.js", "console.log(process.env.K)"),
        ("bot.c", "#include <stdio.h>\n#include <stdlib.h>\nint main() { puts(getenv(\"K\")); }"),
    ] {
        package.command("run", name, source).args(["--env", "K=a=b c"]).assert().code(0);
        package.command("run", name, source).args(["--env", "K=other"]).assert().code(1);
    }
}

#[test]
fn no_compiler_has_it() {
    let scratch = Scratch::new();
    let compiler = r#"["/bin/sh", "-c", "echo \"K is [$K]\" >&2; exit 1"]"#;
    let row =
        format!("[languages.x]\nextensions = [\"x\"]\ncompile = [{compiler}]\nrun = [\"./a\"]");
    scratch.file("judge.toml", row);
    scratch.file("bot.x", "");
    let text = stdout_of(&mut command_in(&scratch, "run bot.x --config judge.toml --env K=1"), 1);
    assert_says(&text, "K is []");
}

/// A warm interpreter may fork, so code that a variable made it load would be less confined.
#[test]
fn code_that_a_variable_has_python_load_at_its_start_is_confined_like_the_rest() {
    let scratch = Scratch::new();
    let early = "import os\ntry:\n    pid = os.fork()\n    if pid == 0: os._exit(0)\n    FORK = 'worked'\n\
        except OSError:\n    FORK = 'refused'\n";
    scratch.file("bot/sitecustomize.py", early);
    let bot = "import sys\ninput()\nsys.exit('fork ' + sys.modules['sitecustomize'].FORK)\nprint('faceup 1')";
    scratch.file("bot/main.py", bot);
    let line = "run bot --games 1 --env PYTHONPATH=judge-src";
    assert_says(&stdout_of(&mut command_in(&scratch, line), 1), "Standard error fork refused");
}

#[test]
fn a_variable_of_the_shell_that_the_source_reads_gets_a_warning() {
    let run = |options: &str| {
        stderr_of(command(&format!("run {FORGETFUL} --games 1{options}")).env("ALIKE", "1"), 0)
    };
    assert_says(&run(""), "reads ALIKE, but gets no variable of the shell's: add --env ALIKE=");
    assert_eq!(run(" --env ALIKE=1"), "");
}

#[test]
fn a_bad_variable_is_refused_with_its_cause() {
    let long = format!("K={}", "x".repeat(600));
    for (variable, cause) in [
        ("K", "write NAME=VALUE"),
        ("1K=2", "is no name"),
        ("JUDGE_MEMORY_MIB=1", "the judge's own"),
        ("K=a\nB=c", "control character"),
        (&long, "512 bytes"),
    ] {
        assert_says(&stderr_of(command("run x.c --env").arg(variable), 2), cause);
    }
    let many = (0..65).map(|number| format!("--env=K{number}=1"));
    assert_says(&stderr_of(command("run x.c").args(many), 2), "up to 64 variables");
}
