//! Interactive and multi-pass problems. `scripts/soak races` repeats each race 1,000 times.

use super::{CURRENT, Package, higher, result};
use crate::support::{json_of, judge, stdout_of};
use std::fs;

const INTERACTIVE: &str = "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 0.3, validation_time: 3}";
const DOUBLE: &str = "print(2 * int(input()))";

fn doubling(yaml: &str, validator: &str) -> Package {
    let package = Package::bare(yaml);
    package.test("secret/1", "21", "42").validator(validator);
    package
}

#[test]
fn who_failed_first_decides_in_every_run() {
    let sources = glob::glob(higher().join("submissions/*/*.c").to_str().unwrap()).unwrap();
    let sources = Vec::from_iter(sources.map(Result::unwrap));
    assert!(sources.len() > 10);
    for source in sources {
        let text = fs::read_to_string(&source).unwrap();
        let expected = text["// ".len()..].split(':').next().unwrap();
        let mut command = judge();
        command
            .args(["run", "--format", "json", "--game", "secret/1", "--task"])
            .arg(higher())
            .args([&source; 8]);
        for outcome in json_of(&mut command)["results"].as_array().unwrap() {
            assert_eq!(outcome["verdict"], expected, "{source:?}");
        }
    }
}

#[test]
fn a_slow_validator_changes_nobodys_turn() {
    let package = doubling(
        INTERACTIVE,
        "import time; time.sleep(0.3)\nprint(given, end='', flush=True)\nsys.exit(42 if input() == '42' else 43)",
    );
    assert_eq!(package.result("print(1, flush=True); 1 / 0"), result("wrong-answer", 0.0));
    assert_eq!(package.result("print(42, flush=True); 1 / 0"), result("runtime-error", 0.0));
    assert_eq!(package.result("1 / 0"), result("runtime-error", 0.0));
}

#[test]
fn a_validators_thinking_is_not_the_solutions_idleness() {
    // The solution may sleep for 1.6 s.
    for thinking in ["time.sleep(2)", "while time.process_time() < 2: pass"] {
        let body = format!(
            "import time\n{thinking}\nprint(given, end='', flush=True)\nsys.exit(42 if input() == '42' else 43)"
        );
        assert_eq!(
            doubling(INTERACTIVE, &body).result(DOUBLE),
            result("accepted", 100.0),
            "{thinking}"
        );
    }
}

#[test]
fn a_validator_that_hangs_or_crashes_is_the_problems_fault() {
    doubling(INTERACTIVE, "import time; time.sleep(60)").refuses("hung for 3 s");
    doubling(INTERACTIVE, "print(1, 2, flush=True); input(); input()").refuses("EOFError");
}

#[test]
fn a_missing_flush_is_named_and_the_dialogue_shows_who_said_what() {
    let shown = |name: &str| {
        let mut command = judge();
        command
            .current_dir(higher().join("submissions"))
            .args(["replay", name, "--task", "..", "--game", "secret/1"]);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    assert!(
        shown("time_limit_exceeded/no_flush.c")
            .replace("\n  │", "")
            .contains("A flush is probably missing")
    );
    insta::assert_snapshot!(shown("accepted/halve.c") + &shown("wrong_answer/wrong_then_reads.c"));
}

#[test]
fn both_sides_may_write_much_before_they_read() {
    let body = "print('7\\n' * 500000, end='', flush=True)\nsys.exit(42 if sys.stdin.read() == '8\\n' * 500000 else 43)";
    let package = doubling(&INTERACTIVE.replace("0.3", "5"), body);
    let source = "import sys\nprint('8\\n' * 500000, end='', flush=True)\nassert len(sys.stdin.read(1000000)) == 1000000";
    assert_eq!(package.result(source), result("accepted", 100.0));
}

#[test]
fn a_legacy_interactive_problem_may_give_scores() {
    let yaml = "type: scoring\nvalidation: custom interactive score\nlimits: {time_limit: 2}";
    let package = doubling(
        yaml,
        "print(given, end='', flush=True); tell('score.txt', input()); sys.exit(42)",
    );
    assert_eq!(package.result(DOUBLE), result("accepted", 42.0));
}

/// The solution encodes a number, and decodes it in a second pass.
const CODEC: &str =
    "mode, word = input().split()\nprint(hex(int(word)) if mode == 'encode' else int(word, 16))";

#[test]
fn a_multi_pass_problem_feeds_one_pass_to_the_next() {
    for kinds in ["[multi-pass]", "[multi-pass, interactive]", "[scoring, multi-pass, interactive]"]
    {
        let package = Package::bare(&format!(
            "problem_format_version: 2025-09\ntype: {kinds}\nlimits: {{time_limit: 2}}"
        ));
        let speak =
            if kinds.contains("interactive") { "print(given.strip(), flush=True)" } else { "" };
        package.test("secret/1", "encode 255", "255").test("secret/2", "encode 16", "16");
        package.validator(&format!(
            "import os\n{speak}\nsaid = input()
if given.startswith('encode'):
    assert os.listdir(sys.argv[3]) == []
    tell('note', 1); tell('nextpass.in', f'decode {{said}}\\n'); sys.exit(42)
assert os.listdir(sys.argv[3]) == ['note']
sys.exit(42 if said == answer.strip() else 43)"
        ));
        assert_eq!(package.result(CODEC), result("accepted", 100.0), "{kinds}");
        let shown = stdout_of(&mut package.command("run", "a.py", "print(input()[0])"), 1);
        assert!(shown.contains("secret/1, in pass 2") && shown.contains("decode e"), "{shown}");
        package
            .validator(&format!("{speak}\ntell('nextpass.in', '1 2'); sys.exit(42)"))
            .test("secret/1", "1 2", "");
        package.refuses("more than 2 passes");
    }
}

#[test]
fn a_solution_that_never_reads_its_replies_is_at_fault_and_not_its_validator() {
    let package = Package::sum(&format!("{CURRENT}type: interactive"));
    package.validator("for line in sys.stdin: print('a reply' * 20, flush=True)\nsys.exit(43)");
    let outcome = package.outcome("flood.py", "while True: print('a question' * 20)");
    assert_eq!(outcome["verdict"], "idle", "{outcome}");
    assert!(outcome["message"].as_str().unwrap().ends_with("never reads the replies"), "{outcome}");
}
