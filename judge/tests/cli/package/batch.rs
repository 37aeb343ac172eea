//! Batch problems: verdicts, the default validator, and all that a package can ask of a run.

use super::{CURRENT, Package, SMALL_SUM, SUM, VALIDATOR, result, tests_of};
use crate::support::{checkout, json_of, stderr_of, stdout_of};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::fs::{self, File};
use std::process::Command;

#[test]
fn a_pass_fail_problem_is_worth_100_or_0_in_every_version() {
    for yaml in ["", "problem_format_version: 2023-07-draft", "problem_format_version: 2025-09"] {
        let package = Package::sum(yaml);
        package.file(".timelimit", "1.5\n");
        let right = package.outcome("right.py", SUM);
        assert_eq!(
            (&right["task"], &right["score"], &right["max_score"]),
            (&"sum".into(), &100.0.into(), &100.0.into())
        );
        assert_eq!(
            (&right["limits"]["cpu_seconds"], &right["language"]),
            (&1.5.into(), &"pypy".into())
        );
        let wrong = package.outcome("wrong.py", SMALL_SUM);
        assert_eq!(
            tests_of(&wrong),
            ["sample/1 accepted", "secret/1 accepted", "secret/2 wrong-answer"]
        );
        assert_eq!(wrong["score"], 0.0);
    }
}

#[test]
fn a_limit_or_a_crash_comes_before_a_wrong_answer() {
    let package = Package::sum("limits: {time_limit: 0.2, memory: 64, output: 1}");
    for (body, verdict) in [
        ("puts(\"9\"); fflush(0); abort();", "runtime-error"),
        ("puts(\"3\"); return 1;", "runtime-error"),
        ("puts(\"9\"); fflush(0); for (;;) {}", "time-limit"),
        ("puts(\"9\"); for (;;) puts(\"9\");", "output-limit"),
        (
            "volatile char *all = malloc(1 << 27); for (int at = 0; at < 1 << 27; at += 999) all[at] = 1;",
            "memory-limit",
        ),
        ("pause();", "idle"),
        ("", "wrong-answer"),
        ("oops", "compile-error"),
    ] {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main() {{ {body} }}"
        );
        assert_eq!(package.outcome("bad.c", &source)["verdict"], verdict, "{body}");
    }
}

#[test]
fn a_failure_shows_the_input_and_the_first_difference() {
    let package = Package::bare(CURRENT);
    package.test("sample/1", "6", "1\n2\n3\n4 four\n5\n6").test("secret/1", "1", "1");
    let source = "for n in range(1, int(input()) + 1): print(n, 'for' if n == 4 else '')";
    let shown = stdout_of(&mut package.command("run", "count.py", source), 1);
    insta::assert_snapshot!(shown.split("  Built in").next().unwrap());
}

#[test]
fn a_near_miss_is_explained() {
    let package = Package::bare(CURRENT);
    for (flags, answer, source, words) in [
        ("[]", "3", "print(3.0)", "a number must be written just as in the answer"),
        ("[case_sensitive]", "YES", "print('yes')", "letter case counts"),
        ("[float_tolerance, 1e-6]", "0.5", "print(0.51)", "off by 1.0e-2, and 1.0e-6 is allowed"),
        ("[space_change_sensitive]", "1 2", "print('1  2')", "white space"),
        ("[]", "1 2", "print(1)", "ends where `2` should follow"),
        ("[]", "1", "print(1, 2)", "`2` after the end of the answer"),
        ("[]", "5", "print(int(input('Your number: ')))", "`Your number:` on line 1 is a prompt"),
        ("[]", "5", "def main(): print(5)", "Nothing calls its function `main`"),
    ] {
        package.test("secret/1", "5", answer);
        package.file("data/secret/test_group.yaml", format!("output_validator_args: {flags}"));
        let message = package.outcome("near.py", source)["message"].take();
        assert!(message.as_str().unwrap().contains(words), "{message}");
    }
}

#[test]
fn the_default_validator_agrees_with_that_of_problemtools() {
    const CASES: usize = 1500;
    #[rustfmt::skip]
    const PIECES: [&str; 26] = [
        "1", "1.0", "1.", "+1", "1.0000001", "1.01", "100", "100.5", "1e2", "1E+2", "0", "-0", ".0", "1e-9", "1e999",
        "nan", "inf", "yes", "YES", "é", "É", "1,0", "-", "\r", "\x0b", "\t ",
    ];
    #[rustfmt::skip]
    const FLAGS: [&str; 7] = [
        "", "case_sensitive", "space_change_sensitive", "float_tolerance 1e-6", "float_absolute_tolerance 0.1",
        "float_relative_tolerance 0.01 case_sensitive", "space_change_sensitive float_tolerance 0",
    ];
    let pattern =
        checkout("target/venv/lib/*/site-packages/problemtools/support/default_validator");
    let theirs =
        glob::glob(pattern.to_str().unwrap()).unwrap().next().expect("run scripts/test").unwrap();
    let (package, mut random) = (Package::bare(CURRENT), ChaCha8Rng::seed_from_u64(1));
    let mut below = |count: usize| random.next_u32() as usize % count;
    let mut expected = Vec::new();
    for case in 0..CASES {
        let (mut output, mut answer, flags) =
            (String::new(), String::new(), FLAGS[case % FLAGS.len()]);
        for _ in 0..below(4) {
            let (piece, gap) = (below(PIECES.len()), below(2));
            let (near, other_gap) =
                ((piece + below(3)) % PIECES.len(), if below(8) == 0 { below(3) } else { gap });
            output +=
                &[PIECES[if below(2) == 0 { piece } else { near }], [" ", "\n", ""][other_gap]]
                    .concat();
            answer += &[PIECES[piece], [" ", "\n"][gap]].concat();
        }
        // A line end from Windows in a test's file is cleaned, which is not the validator's doing.
        let (output, answer) = (output.replace("\r\n", "\r \n"), answer.replace("\r\n", "\r \n"));
        let base = format!("data/secret/{case:04}");
        package.file(&format!("{base}.in"), output).file(&format!("{base}.ans"), answer);
        package.file(&format!("{base}.yaml"), format!("output_validator_args: '{flags}'"));
        let [input, answer] =
            ["in", "ans"].map(|ending| package.path.join(format!("{base}.{ending}")));
        let mut command = Command::new(&theirs);
        command.args([&input, &answer]).arg(package.scratch.path()).args(flags.split_whitespace());
        let verdict = match command.stdin(File::open(&input).unwrap()).status().unwrap().code() {
            Some(42) => "accepted",
            Some(43) => "wrong-answer",
            other => panic!("{other:?}"),
        };
        expected.push(format!("secret/{case:04} {verdict}"));
    }
    let echo =
        "#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c); }";
    let mut command = package.command("run", "echo.c", echo);
    let found =
        tests_of(&json_of(command.args(["--game", "secret", "--format", "json"]))["results"][0]);
    assert_eq!(found.len(), CASES);
    found.iter().zip(&expected).for_each(|(found, expected)| assert_eq!(found, expected));
    let accepted = found.iter().filter(|line| line.ends_with(" accepted")).count();
    assert!((CASES / 4..CASES * 3 / 4).contains(&accepted), "{accepted}");
}

#[test]
fn a_validator_may_be_source_a_folder_or_scripts() {
    let in_python = format!(
        "{VALIDATOR}sys.exit(42 if int(input()) == int(answer) + int(sys.argv[4]) else 43)"
    );
    let in_c = "#include \"same.h\"\nint main(int n, char **v) { int a, b; fscanf(fopen(v[2], \"r\"), \"%d\", &a);
        return scanf(\"%d\", &b) == 1 && b == a + atoi(v[4]) ? 42 : 43; }";
    let header = "#include <stdio.h>\n#include <stdlib.h>\n";
    let run = "#!/bin/sh\r\nexec \"$(dirname \"$0\")/made\" \"$@\"\r\n";
    let in_java = "import java.util.*; class V { public static void main(String[] v) throws Exception {
        int answer = new Scanner(new java.io.File(v[1])).nextInt();
        System.exit(new Scanner(System.in).nextInt() == answer + Integer.parseInt(v[3]) ? 42 : 43); } }";
    for files in [
        &[("v.py", &*in_python)][..],
        &[("V.java", in_java)],
        &[("v/v.c", in_c), ("v/same.h", header), (".gitkeep", "")],
        &[("v/v.c", in_c), ("v/same.h", header), ("v/build", "cc v.c -o made"), ("v/run", run)],
        &[("v/run", "read got; [ $got = $(($(cat $2) + $4)) ] && exit 42; exit 43")],
    ] {
        let package =
            Package::sum("validation: custom\nvalidator_flags: '1'\nlimits: {time_limit: 2}");
        for (name, text) in files {
            package.file(&format!("output_validators/{name}"), text);
        }
        assert_eq!(
            package.result("print(sum(map(int, input().split())) + 1)"),
            result("accepted", 100.0),
            "{files:?}"
        );
        assert_eq!(package.result(SUM), result("wrong-answer", 0.0));
    }
}

#[test]
fn a_validator_that_breaks_the_format_is_the_problems_fault() {
    let package = Package::sum(
        "problem_format_version: 2025-09\nlimits: {time_limit: 2, validation_time: 0.5, validation_output: 1}",
    );
    for (body, words) in [
        ("tell('judgemessage.txt', 'my own bug')", "status 0, not 42 or 43\n  │ my own bug"),
        ("1 / 0", "ZeroDivisionError"),
        ("while True: pass", "used more than 0.5 s"),
        ("import time; time.sleep(60)", "hung for 0.5 s"),
        ("tell('nextpass.in', 1); sys.exit(42)", "not multi-pass"),
        ("for n in range(9): tell(str(n), 'x' * 200000)\nsys.exit(42)", "wrote more than"),
    ] {
        package.validator(body).refuses(words);
    }
    package.refuses("the problem sum is at fault in sample/1");
    package.validator("def").refuses("does not build");
}

#[test]
fn arguments_and_files_reach_a_solution_in_each_runtime() {
    let package = Package::bare(CURRENT);
    package.file("data/secret/test_group.yaml", "args: [05]");
    package.test("secret/1", "", "05 one").file("data/secret/1.files/word.txt", "one");
    package.test("secret/2", "", "a b none").file("data/secret/2.yaml", "args: ['a b']");
    let python = "import os, sys\nprint(sys.argv[1], open('word.txt').read() if os.path.exists('word.txt') else 'none')";
    let c = "#include <stdio.h>\nint main(int n, char **v) { char w[9] = \"none\"; FILE *f = fopen(\"word.txt\", \"r\");
        if (f) fscanf(f, \"%s\", w); printf(\"%s %s\", v[1], w); }";
    let node = "const fs = require('fs');\nconsole.log(process.argv[2], fs.existsSync('word.txt') ? `${fs.readFileSync('word.txt')}` : 'none')";
    for (name, source) in [("a.py", python), ("a.c", c), ("a.js", node)] {
        assert_eq!(package.outcome(name, source)["score"], 100.0, "{name}");
    }
}

#[test]
fn input_can_be_read_in_every_usual_way_at_any_size() {
    let package = Package::bare(CURRENT);
    package.test("secret/1", "7", "2").test(
        "secret/2",
        &"7".repeat(9 << 20),
        &((9 << 20) + 1).to_string(),
    );
    for (name, source) in [
        ("size.py", "import os; print(len(os.read(0, os.fstat(0).st_size)))"),
        ("map.py", "import mmap; print(len(mmap.mmap(0, 0, access=mmap.ACCESS_READ)))"),
        ("path.js", "console.log(require('fs').readFileSync('/dev/stdin').length)"),
        ("all.kt", "fun main() { println(System.`in`.readBytes().size) }"),
    ] {
        let outcome = package.outcome(name, source);
        assert_eq!(outcome["score"], 100.0, "{outcome}");
    }
}

#[test]
fn included_files_and_constants_complete_a_solution() {
    let package = Package::sum(&format!("{CURRENT}constants: {{zero: {{value: 0, word: none}}}}"));
    package.file(
        "include/python3/main.py",
        "import solution\nprint(solution.add(*map(int, input().split())) + {{zero}})",
    );
    package.file("include/default/driver.c", "#include <stdio.h>\nint add(int, int);
        int main() { int a, b, {{zero.word}} = 0; scanf(\"%d%d\", &a, &b); printf(\"%d\", add(a, b) + none); }");
    assert_eq!(package.result("def add(a, b): return a + b"), result("accepted", 100.0));
    assert_eq!(package.outcome("add.c", "int add(int a, int b) { return a + b; }")["score"], 100.0);
}

#[test]
fn a_package_may_limit_the_languages_and_the_size_of_the_code() {
    let package = Package::sum(
        "problem_format_version: 2025-09\nlanguages: [python3]\nlimits: {time_limit: 2, code: 1}",
    );
    assert_eq!(package.result(SUM), result("accepted", 100.0));
    assert_eq!(
        package.outcome("a.c", "int main() {}")["message"],
        "this problem takes solutions only in python3"
    );
    assert_eq!(
        package.result(&format!("{SUM} # {}", "x".repeat(1024))),
        result("compile-error", 0.0)
    );
}

#[test]
fn python_that_pypy_cannot_run_runs_on_cpython_and_the_report_says_so() {
    let outcome = Package::sum(CURRENT).outcome("a.py", &format!("import _tracemalloc\n{SUM}"));
    assert_eq!((&outcome["language"], &outcome["score"]), (&"python".into(), &100.0.into()));
}

#[test]
fn equal_tests_run_once() {
    let package = Package::bare(&format!("{CURRENT}type: scoring"));
    package.file("data/secret/test_group.yaml", "max_score: unbounded");
    package.validator("tell('score.txt', input()); sys.exit(42)");
    package.test("secret/1", "a", "").test("secret/2", "b", "").test("secret/3", "a", "");
    let tests =
        package.outcome("dice.py", "import random; print(random.randrange(10**12))")["tests"]
            .take();
    assert_eq!(tests[0]["score"], tests[2]["score"]);
    assert_ne!(tests[0]["score"], tests[1]["score"]);
}

#[test]
fn a_missing_time_limit_is_worked_out_once_and_said() {
    let spin = |seconds| format!("import time\nwhile time.process_time() < {seconds}: pass\n{SUM}");
    let package = Package::bare("limits: {time_multiplier: 6}");
    package
        .test("secret/1", "1 2", "3")
        .refuses("states no time limit, and has no accepted submission");
    package
        .file("submissions/accepted/slow.py", spin(0.35))
        .file("submissions/wrong_answer/slower.py", spin(0.9));
    let run = || stderr_of(package.command("run", "a.py", SUM).args(["--output", "/dev/null"]), 0);
    let first = run();
    assert!(
        first.starts_with("sum states no time limit, so it is 3 s: 6 times the 0.3"),
        "{first}"
    );
    assert_eq!(run(), first);
    assert_eq!(package.outcome("a.py", SUM)["limits"]["cpu_seconds"], 3.0);

    fs::write(package.path.join("domjudge-problem.ini"), "name = 'Sums'\ntimelimit='0.7'\n")
        .unwrap();
    assert_eq!(
        (run(), package.outcome("a.py", SUM)["limits"]["cpu_seconds"].take()),
        (String::new(), 0.7.into())
    );
}
