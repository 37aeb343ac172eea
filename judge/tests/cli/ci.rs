//! Gates, the formats that other programs read, GitHub Actions, and commands of the user's own.

use crate::compare::{OPTIMAL, TWO_PASS};
use crate::support::{Scratch, checkout, json_of, judge, stderr_of, stdout_of};
use assert_cmd::Command;
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;

/// Prints every byte, then whatever might end a document or start a command.
const HOSTILE: &str = r#"
import os
text = b"\n::error::forged\r::add-mask::x\n  ::stop-commands::x\n###[error]forged\n]]></failure>&<\n```\n````\n@all\xef\xbf\xbf\xed\xa0\x80\n"
os.write(2, bytes(range(256)) + text)
os.write(1, b"\x00\x1b[2J\xff##[error]forged]]>%0A::error::forged\n")
"#;

fn hostile(scratch: &Scratch) -> PathBuf {
    scratch.file("a|b,`c`##[error]<i>.py", HOSTILE)
}

fn on_actions(scratch: &Scratch) -> Command {
    let mut command = judge();
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", scratch.path());
    command.env("GITHUB_STEP_SUMMARY", scratch.path().join("summary.md"));
    command
}

/// The lines that GitHub's runner would obey.
fn obeyed(log: &[u8]) -> Vec<String> {
    let (mut lines, mut resume) = (Vec::new(), None);
    for line in String::from_utf8_lossy(log).split(['\n', '\r']).map(str::trim_start) {
        if resume.is_some() {
            resume.take_if(|resume| *resume == line);
        } else if let Some(token) =
            line.strip_prefix("::stop-commands::").filter(|token| token.len() == 64)
        {
            resume = Some(format!("::{token}::"));
        } else if line.starts_with("::") || line.contains("##[") {
            lines.push(line.to_owned());
        }
    }
    assert_eq!(resume, None);
    lines
}

#[test]
fn the_minimum_score_is_a_gate() {
    judge().args(["run", TWO_PASS, "--min-score", "60"]).assert().success();
    let message =
        stderr_of(judge().args(["run", TWO_PASS, "--min-score", "60.01", "--format", "json"]), 1);
    assert!(message.contains("scores 60, below the minimum of 60.01"), "{message}");
    for options in
        [&["--min-score", "NaN"][..], &["--min-score", "1", "--games", "2"], &["--tolerance", "1"]]
    {
        judge().args(["run", TWO_PASS]).args(options).assert().code(2);
    }
}

#[test]
fn junit_is_read_by_another_parser_even_if_the_solution_prints_binary() {
    let scratch = Scratch::new();
    let path = hostile(&scratch);
    let mut command = judge();
    command.args(["run", "--format", "junit", "--games", "2", OPTIMAL, OPTIMAL]).arg(&path);
    let xml = stdout_of(&mut command, 1);
    let document = roxmltree::Document::parse(&xml).unwrap();
    let named = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    let classes: Vec<_> =
        named("testcase").map(|case| case.attribute("classname").unwrap()).collect();
    assert_eq!(classes, [OPTIMAL, &format!("{OPTIMAL} (2)"), path.to_str().unwrap()]);
    assert!(named("testcase").all(|case| case.attribute("time").unwrap().parse::<f64>().is_ok()));
    assert_eq!(document.root_element().attribute("failures"), Some("1"));
    let failure = named("failure").next().unwrap();
    assert_eq!(failure.attribute("type"), Some("protocol-error"));
    assert!(failure.text().unwrap().contains("]]></failure>&<"));
}

#[test]
fn one_run_writes_several_formats() {
    let scratch = Scratch::new();
    let run = |options: &[&str]| {
        let mut command = judge();
        command.arg("compare").args([OPTIMAL, TWO_PASS].map(checkout)).args(["--games", "3"]);
        command.args(options).current_dir(scratch.path());
        command
    };
    let also = ["--also", "junit=a.out", "--also", "markdown=b.md", "--also", "html=c=d.html"];
    assert_eq!(stdout_of(run(&also).args(["-o", "new.json"]), 1), "");
    let read = |name| fs::read_to_string(scratch.path().join(name)).unwrap();
    let report: Value = serde_json::from_str(&read("new.json")).unwrap();
    assert_eq!(report["results"][1]["solution"], json!(checkout(TWO_PASS)));
    assert!(read("a.out").contains(r#"type="baseline""#));
    assert!(
        read("b.md").contains("| memory | accepted | – | 3 |")
            && read("b.md").contains("too few games for an interval")
    );
    assert!(read("c=d.html").contains("two_pass.cpp"));

    assert!(stderr_of(&mut run(&["-o", "x", "--also", "json=./x"]), 2).contains("two reports"));
    assert!(stderr_of(&mut run(&["--also", "x.xml"]), 2).contains("write FORMAT=FILE"));
    assert!(stderr_of(&mut run(&["--also", "json=no/x"]), 2).contains("its folder does not exist"));
}

#[test]
fn no_format_lets_a_solution_give_a_workflow_command() {
    let scratch = Scratch::new();
    let path = hostile(&scratch);
    for format in ["text", "json", "junit", "markdown", "html", "gradescope"] {
        let output = on_actions(&scratch)
            .args(["run", "--min-score", "1", "--format", format])
            .arg(&path)
            .output()
            .unwrap();
        let (printed, noted) = (obeyed(&output.stdout), obeyed(&output.stderr));
        let (commands, none) = if format == "text" { (printed, noted) } else { (noted, printed) };
        assert_eq!((commands.len(), none.len()), (2, 0), "{format}: {commands:?} {none:?}");
        for command in commands {
            assert!(
                command.starts_with("::error file=a|b%2C`c`") && !command.contains("##["),
                "{command}"
            );
        }
    }
}

#[test]
fn the_step_summary_is_appended_with_a_solutions_text_fenced_in() {
    let scratch = Scratch::new();
    let summary = scratch.file("summary.md", "Earlier.");
    on_actions(&scratch).arg("run").arg(hostile(&scratch)).assert().code(1);
    let text = fs::read_to_string(&summary).unwrap();
    assert!(text.starts_with("Earlier.\n## Memory judge") && text.contains(r"a\|b"), "{text}");
    let parts: Vec<&str> = text.split("\n`````").collect();
    assert_eq!(
        parts.iter().map(|part| part.contains("@all")).collect::<Vec<_>>(),
        [false, true, false]
    );

    scratch.file("summary.md", " ".repeat((1 << 20) - 600));
    on_actions(&scratch).arg("run").arg(hostile(&scratch)).assert().code(1);
    let text = fs::read_to_string(&summary).unwrap();
    assert!(text.len() <= 1 << 20 && text.ends_with("left out for lack of room.\n"));
}

#[test]
fn a_compile_error_is_annotated_on_its_line() {
    let scratch = Scratch::new();
    scratch.file("src/bot.c", "int main(void) {\n\n    return missing;\n}\n");
    let log = stdout_of(
        on_actions(&scratch).args(["run", "bot.c"]).current_dir(scratch.path().join("src")),
        1,
    );
    assert!(
        log.contains("\n::error file=src/bot.c,line=3,title=bot.c%3A compile-error::"),
        "{log}"
    );
}

#[test]
fn a_command_in_a_virtual_environment_reads_only_what_it_is_allowed() {
    let scratch = Scratch::new();
    Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(scratch.path().join("venv"))
        .assert()
        .success();
    let version = fs::read_dir(scratch.path().join("venv/lib")).unwrap().next().unwrap().unwrap();
    fs::copy(
        checkout("solutions/memory/accepted/optimal.py"),
        version.path().join("site-packages/installed.py"),
    )
    .unwrap();
    let weights = scratch.file("data/weights", "1");
    scratch.file(
        "my bot.py",
        format!(
            "import runpy\nopen({weights:?})\nrunpy.run_module('installed', run_name='__main__')\n"
        ),
    );
    let run = |options: &[&str]| {
        let mut command = judge();
        command.args([
            "run",
            "--command",
            "venv/bin/python 'my bot.py'",
            "--games",
            "2",
            "--format",
            "json",
        ]);
        json_of(command.args(options).current_dir(scratch.path()))["results"][0].take()
    };
    assert_eq!(run(&["--allow-read", "data"])["verdict"], "accepted");
    let denied = run(&[]);
    assert!(denied["failure"]["stderr"].as_str().unwrap().contains("PermissionError"), "{denied}");
}

#[test]
fn a_built_program_is_compared_as_a_file_or_as_a_command() {
    let scratch = Scratch::new();
    let program = scratch.path().join("bot");
    Command::new("gcc").arg(checkout(OPTIMAL)).arg("-o").arg(&program).assert().success();
    let text = stdout_of(
        judge()
            .args(["compare", "bot", "--command", "./bot --fast", "--games", "3"])
            .current_dir(scratch.path()),
        0,
    );
    assert!(text.starts_with("✓ ./bot --fast is no worse than bot"), "{text}");
    for (command, cause) in [("", "empty"), ("'bot", "not closed"), ("./no-such-bot", "cannot run")]
    {
        assert!(stderr_of(judge().args(["run", "--command", command]), 2).contains(cause));
    }
    assert!(stderr_of(judge().args(["compare", OPTIMAL]), 2).contains("give two to compare"));
}

fn gradescope(arguments: &[&str], status: i32) -> Value {
    serde_json::from_str(&stdout_of(
        judge().args(["run", "--format", "gradescope"]).args(arguments),
        status,
    ))
    .unwrap()
}

#[test]
fn gradescope_gets_points_by_group_and_a_leaderboard() {
    let result = gradescope(&[TWO_PASS], 0);
    let tests = result["tests"].as_array().unwrap();
    let points: Vec<_> =
        tests.iter().map(|test| json!([test["name"], test["score"], test["status"]])).collect();
    let expected = json!([
        ["finish", 30.0, "passed"],
        ["bound", 20.0, "passed"],
        ["efficiency", 0.0, "failed"],
        ["scale", 10.0, "passed"],
        ["Feedback", null, null]
    ]);
    assert_eq!((json!(points), &result["score"]), (expected, &json!(60.0)));
    assert_eq!(
        result["leaderboard"][1],
        json!({"name": "Wasted flips", "value": 2520, "order": "asc"})
    );
    let failed = gradescope(&["solutions/memory/illegal-move/same_card_twice.py"], 1);
    assert_eq!(failed["leaderboard"], json!([{"name": "Score", "value": 0.0}]));
}

#[test]
fn gradescope_withholds_the_reasoning_unless_asked() {
    let scratch = Scratch::new();
    let config = scratch.file("judge.toml", "feedback = 'full'");
    let shows = |options: &[&str]| {
        let arguments =
            [&["solutions/findpairs/wrong-answer/misses_last_pair.py", "--case=AA--"], options]
                .concat();
        let text = gradescope(&arguments, 1).to_string();
        (text.contains("AA--"), text.contains("Letters seen twice"))
    };
    assert_eq!(shows(&[]), (true, false));
    assert_eq!(shows(&["--feedback", "verdict"]), (false, false));
    assert_eq!(shows(&["--feedback", "full"]), (true, true));
    assert_eq!(shows(&["--config", config.to_str().unwrap()]), (true, true));
}

#[test]
fn gradescope_always_gets_a_result_but_a_zero_only_for_the_students_fault() {
    let scratch = Scratch::new();
    let empty = Scratch::new();
    let broken = [
        empty.path().to_owned(),
        scratch.path().join("missing"),
        scratch.file("essay.pdf", "%PDF"),
        scratch.file("blank.c", ""),
    ];
    for submission in broken {
        assert_eq!(gradescope(&[submission.to_str().unwrap()], 1)["score"], 0.0, "{submission:?}");
    }
    let config = scratch.file("judge.toml", "nonsense = 1");
    for arguments in [&[OPTIMAL, "--config", config.to_str().unwrap()][..], &[OPTIMAL, OPTIMAL]] {
        let result = gradescope(arguments, 2);
        assert!(
            result.get("score").is_none()
                && result["output"].as_str().unwrap().contains("no fault")
        );
    }
}
