//! The report as a person reads it in a terminal.

use crate::support::{BINARY, Scratch, assert_harmless, checkout, judge, stdout_of};
use std::path::Path;
use std::process::Command;

const OPTIMAL: &str = "solutions/memory/accepted/optimal.c";
const FORGETFUL: &str = "solutions/memory/accepted/bounded_memory.c";
const SAME_CARD: &str = "solutions/memory/illegal-move/same_card_twice.py";
const WRONG_ANSWER: &str = "solutions/findpairs/wrong-answer/any_last_pair.py";

/// Compares with a snapshot, apart from what depends on the machine.
macro_rules! assert_report {
    ($text:expr) => {
        insta::with_settings!({ omit_expression => true, filters => vec![
            (r"(in|use:) \d+\.\d\d s", "$1 [time] s"),
            (r"\d+\.\d MiB", "[memory] MiB"),
            (r"Sandbox: .+", "Sandbox: [protection]"),
        ]}, { insta::assert_snapshot!($text) })
    };
}

fn run(arguments: &[&str], status: i32) -> String {
    stdout_of(judge().arg("run").args(arguments), status)
}

/// The command under `heading`, and what a shell prints when it is pasted there.
fn follow(report: &str, heading: &str, folder: &Path) -> (String, String) {
    let command =
        report.lines().skip_while(|line| line.trim() != heading).nth(1).expect(report).trim();
    let mut shell = Command::new("sh");
    shell
        .arg("-c")
        .arg(format!("judge() {{ \"$0\" \"$@\"; }}; {command}"))
        .arg(BINARY)
        .current_dir(folder);
    shell.envs(judge().get_envs().filter_map(|(name, value)| Some((name, value?))));
    let output = shell.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{command}");
    (command.to_owned(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn lost_efficiency_is_explained() {
    let text = run(&[FORGETFUL], 0);
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    assert_report!(text);
}

#[test]
fn a_failure_shows_its_smallest_game() {
    assert_report!(run(&[SAME_CARD], 1));
}

#[test]
fn a_wrong_answer_shows_the_shortest_input_and_the_reasoning() {
    let text = run(&[WRONG_ANSWER], 1);
    let (_, again) = follow(&text, "Repeat it", &checkout(""));
    assert!(again.contains("wrong-answer") && again.contains("input     -G--"), "{again}");
    let (_, reasoning) = follow(&text, "Ask for the reasoning", &checkout(""));
    assert!(reasoning.contains("The answer is 0."), "{reasoning}");
    assert_report!(text);
}

#[test]
fn a_compile_error_shows_the_compilers_words() {
    let text = run(&["solutions/memory/compile-error/missing_semicolon.c"], 1);
    assert!(text.contains("\n  │ missing_semicolon.c:5:"), "{text}");
}

#[test]
fn unscored_solutions_rank_by_verdict_then_flips_and_equals_share_a_place() {
    let other_optimal = "solutions/memory/accepted/play_optimal.c";
    let text = run(&[SAME_CARD, FORGETFUL, OPTIMAL, other_optimal, "--games", "12"], 1);
    assert_report!(&text[..text.find("\n✗ ").unwrap()]);
}

#[test]
fn only_a_terminal_gets_colour_and_no_color_turns_it_off() {
    let on_terminal = |no_color: &str| {
        let mut command = Command::new("script");
        let line = format!("\"$JUDGE\" run {OPTIMAL} --games 1 2>/dev/null");
        command
            .args(["-qec", &line, "/dev/null"])
            .current_dir(checkout(""))
            .env_remove("CLICOLOR_FORCE");
        command.envs(judge().get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.envs([
            ("JUDGE", BINARY),
            ("TERM", "xterm"),
            ("CLICOLOR", "1"),
            ("NO_COLOR", no_color),
        ]);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    assert!(on_terminal("").contains("\x1b[32maccepted"));
    for plain in [on_terminal("1"), run(&[OPTIMAL, "--games", "1"], 0)] {
        assert!(plain.contains("accepted") && !plain.contains('\x1b'), "{plain}");
    }
}

#[test]
fn the_printed_command_repeats_the_failure() {
    let scratch = Scratch::new();
    let name = "-it's a \"bot\" ##[1] $HOME;.py";
    scratch.file(name, "input()\nprint('faceup 1', flush=True)\nprint('saw', input())\n");
    let cases: [(&[&str], &str); 3] = [
        (
            &["--seed", "9", "--time-limit", "3.5", "--memory-limit", "300", "--games", "1"],
            "--game shuffle-25-0 --seed 9 --time-limit 3.5 --memory-limit 300",
        ),
        (&["--deck", "2 1 1 2"], "--deck \"2 1 1 2\""),
        (&["--task", "ioi2010"], "--game shuffle-25-0 --task ioi2010"),
    ];
    for (options, ending) in cases {
        let text = stdout_of(
            judge().current_dir(scratch.path()).arg("run").args(options).args(["--", name]),
            1,
        );
        let cause = text.lines().find(|line| line.contains("`saw ")).expect(&text);
        let (command, replay) = follow(&text, "Repeat it", scratch.path());
        assert!(command.ends_with(ending), "{command}");
        assert!(replay.contains("✗ protocol-error") && replay.contains(cause), "{replay}");
    }
}

#[test]
fn each_feedback_level_shows_only_its_share() {
    let runs: [(&[&str], &str, &str); 2] = [
        (&[FORGETFUL, "--games", "1"], "card 17 shows 1", "was not claimed"),
        (&[WRONG_ANSWER, "--case=AB-A--"], "AB-A--", "Letters seen twice"),
    ];
    for (arguments, case, why) in runs {
        for level in ["verdict", "case", "full"] {
            let printed = judge().arg("run").args(arguments).args(["--feedback", level]).output();
            let text = String::from_utf8(printed.unwrap().stdout).unwrap();
            let shown = (text.contains(case), text.contains(why));
            assert_eq!(shown, (level != "verdict", level == "full"), "{level}: {text}");
        }
    }
}

#[test]
fn a_solution_cannot_steer_the_terminal_or_the_ci_runner() {
    let scratch = Scratch::new();
    let source = r#"import sys
sys.stderr.write("::error::one\r::error::two\x1b[2J\u202e ##[error]three\n" * 500)
print("::error::four " * 9, flush=True)
"#;
    scratch.file("::error::five\n::error::six.py", source);
    let arguments = ["run", "::error::five\n::error::six.py", "::error::five\n::error::six.py"];
    let text = stdout_of(judge().current_dir(scratch.path()).args(arguments), 1);
    for word in ["one", "two", "three", "four", "five", "six"] {
        assert!(text.contains(word), "{word}: {text}");
    }
    assert!(text.lines().count() < 200, "{text}");
    assert_harmless(&text);
}

#[test]
fn a_printed_command_carries_the_options_that_its_result_depends_on() {
    let scratch = Scratch::new();
    let twice = "read n; echo faceup 1; read value; echo faceup 1; read value";
    scratch.file("own.toml", "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{main}']");
    scratch.file("twice.sh", twice);
    scratch.file("my data/twice", twice);
    scratch.file("starter", format!(". '{}/my data/twice'", scratch.path().display()));
    scratch.file("olympiad.py", "# IOI 2010\nprint('faceup 1')\nprint('faceup 1')");
    scratch.file("both.py", "def play(n): pass\nprint('FACE' + 'UP 1\\nFACE' + 'UP 1')");
    for (options, carried) in [
        (&["twice.sh", "--config", "own.toml"][..], "--config own.toml"),
        (&["--command", "sh starter", "--allow-read", "my data"], "--allow-read 'my data'"),
        (&["olympiad.py", "--task", "memory"], "--task memory"),
        (&["both.py", "--form", "protocol"], "--form protocol"),
    ] {
        let text = stdout_of(judge().arg("run").args(options).current_dir(scratch.path()), 1);
        let (command, again) = follow(&text, "Repeat it", scratch.path());
        assert!(command.contains(carried), "{command}");
        assert!(again.contains("already face up"), "{command}\n{again}");
    }
}
