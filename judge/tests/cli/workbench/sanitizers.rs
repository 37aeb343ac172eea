//! The line of a crash, `--sanitize`, and programs that bring their own sanitizers.

use super::{OPTIMAL, assert_says, command_in};
use crate::package::{CURRENT, Package};
use crate::support::{Scratch, checkout, json_of, outcome, stderr_of, stdout_of};
use serde_json::{Value, json};
use std::process::Command;

const NULL_TABLE: &str = r#"#include <stdio.h>
static int *volatile table;
int main(void) {
    int pairs, value;
    if (scanf("%d", &pairs) != 1) return 1;
    printf("faceup 1\n"), fflush(stdout);
    if (scanf("%d", &value) != 1) return 1;
    table[value] = 1;
}
"#;
/// Plays well enough, and writes just past a block without ever crashing.
const ONE_PAST: &str = r#"#include <stdlib.h>
void play(int pairs) {
    int *volatile first = calloc(pairs, sizeof(int)), second[100];
    for (int card = 1; card <= 2 * pairs; card++) {
        int value = faceup(card);
        if (card > 1 && first[value] > 0 && first[value] < card) second[value] = card;
        else first[value] = card;
    }
    faceup(1), faceup(2), matched(1, 2);
}
"#;

fn finding(outcome: &Value) -> &Value {
    &outcome["failure"]["sanitizer"]
}

fn compile(scratch: &Scratch, sanitizers: &str, source: &std::path::Path) {
    let mut gcc = Command::new("gcc");
    gcc.current_dir(scratch.path()).args(["-g", "-w", "-no-pie", "-o", "bot"]).arg(source);
    assert!(gcc.arg(format!("-fsanitize={sanitizers}")).status().unwrap().success());
}

#[test]
fn a_crash_gets_its_line_where_feedback_allows_and_keeps_its_verdict_and_score() {
    let scratch = Scratch::new();
    let source = scratch.file("null table.c", NULL_TABLE);
    let [full, case, verdict] =
        ["full", "case", "verdict"].map(|it| outcome(&source, &["--feedback", it]));
    let expected =
        json!({"file": "null table.c", "line": 8, "cause": "it writes through a null pointer"});
    assert_eq!([finding(&full), finding(&case)], [&expected; 2]);
    let told = format!(
        "{}. At `null table.c:8` it writes through a null pointer",
        verdict["message"].as_str().unwrap()
    );
    assert_eq!(full["message"], told);
    for field in ["verdict", "score", "groups", "games"] {
        assert_eq!(full[field], verdict[field]);
    }

    // A saved report has it, and loses it when it is shown at a lower level.
    command_in(&scratch, "run 'null table.c' -o saved.json").assert().code(1);
    assert_says(&stdout_of(&mut command_in(&scratch, "run saved.json"), 1), "table.c:8");
    let withheld =
        stdout_of(&mut command_in(&scratch, "run saved.json --feedback verdict --format json"), 1);
    assert!(withheld.contains("SIGSEGV") && !withheld.contains("null pointer"), "{withheld}");

    let mut on_actions = command_in(&scratch, "run 'null table.c' --deck '1 1'");
    on_actions.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", scratch.path());
    assert_says(&stdout_of(&mut on_actions, 1), "::error file=null table.c,line=8,");
}

#[test]
fn an_index_out_of_range_in_cpp_gets_its_own_line_and_not_the_librarys() {
    let scratch = Scratch::new();
    scratch.file("bot/notes.h", "#include <vector>\ninline void note(std::vector<int>& all, int at) {\n    all[at] = 1;\n}\n");
    scratch.file(
        "bot/bot.cpp",
        "#include \"notes.h\"\nstd::vector<int> seen(2);\nvoid play(int) { note(seen, faceup(1) << 28); }\n",
    );
    let expected =
        json!({"file": "notes.h", "line": 3, "cause": "it uses an index that is out of range"});
    assert_eq!(finding(&outcome(scratch.path().join("bot"), &[])), &expected);
}

#[test]
fn a_findpairs_case_is_located_too_and_an_overflow_before_the_crash_is_passed_over() {
    let source = "#include <stdio.h>\n#include <string.h>\nint main(void) {\n    char known[99];\n    \
        volatile int hash = 2147483647 * (scanf(\"%98s\", known) == 1), zero = 0;\n    hash += 9;\n    \
        int table[4] = {hash};\n    printf(\"%d\\n\", table[zero + (1 << 30)]);\n}\n";
    let scratch = Scratch::new();
    let found = outcome(scratch.file("bot.c", source), &["--case", "AB----"]);
    let cause = "it uses the index 1073741824 in an array of 4";
    assert_eq!(finding(&found), &json!({"file": "bot.c", "line": 8, "cause": cause}));
}

#[test]
fn a_secret_test_of_a_package_is_located_only_for_its_owner() {
    let package = Package::sum(CURRENT);
    let source = "#include <stdio.h>\nint table[200];\nint main(void) {\n    int a, b;\n    \
        scanf(\"%d %d\", &a, &b);\n    printf(\"%d\\n\", a + b + *(volatile int *)&table[a * 100L / 7000001 * a]);\n}\n";
    let full = package.outcome("bot.c", source);
    assert_eq!(
        (&full["failure"]["game"], &finding(&full)["line"]),
        (&json!("secret/2"), &json!(6))
    );
    assert_says(full["message"].as_str().unwrap(), "index 700000100 in an array of 200");
    package.command("run", "bot.c", source).args(["-o", "saved.json"]).assert().code(1);
    for line in ["run bot.c --task sum", "run bot.c --task sum --sanitize", "run saved.json"] {
        let shown =
            stdout_of(&mut package.judge(&format!("{line} --feedback case --format json")), 1);
        assert!(!shown.contains("7000001") && !shown.contains("bot.c:6"), "{shown}");
    }
}

#[test]
fn sanitize_finds_what_does_not_crash_and_passes_what_is_sound() {
    let scratch = Scratch::new();
    let source = scratch.file("bot.c", ONE_PAST);
    assert_eq!(outcome(&source, &["--deck", "1 1"])["verdict"], "accepted");
    let text = stdout_of(&mut command_in(&scratch, "run bot.c --deck '1 1' --sanitize"), 1);
    assert_says(&text, "At `bot.c:7` it ");
    assert_says(&text, "judge replay bot.c --deck \"1 1\" --sanitize");
    assert!(!text.contains("judge_adapter") && !text.contains("judge-src"), "{text}");

    let [plain, checked] = [&[][..], &["--sanitize"]]
        .map(|more| outcome(OPTIMAL, &[&["--games", "5"], more].concat()));
    assert_eq!((&checked["games"], &checked["given"]["sanitize"]), (&plain["games"], &json!(true)));
    let python = checkout("solutions/memory/accepted/optimal.py");
    let said = stderr_of(command_in(&scratch, "run --games 1 --sanitize").arg(python), 0);
    assert_says(&said, "is not C or C++, so it runs without sanitizers");
}

#[test]
fn a_program_that_its_author_built_with_sanitizers_runs() {
    let scratch = Scratch::new();
    for sanitizers in ["address,undefined", "leak"] {
        compile(&scratch, sanitizers, &checkout(OPTIMAL));
        for solution in ["bot", "--command ./bot"] {
            command_in(&scratch, &format!("run {solution} --games 3")).assert().code(0);
        }
    }
    compile(&scratch, "address", &scratch.file("bot.c", NULL_TABLE));
    let report = json_of(&mut command_in(&scratch, "run bot --format json"));
    assert_eq!(finding(&report["results"][0])["line"], 8);
}

#[test]
fn a_sanitized_program_is_still_confined() {
    let scratch = Scratch::new();
    let decoy = scratch.file("decoy", "secret");
    let source = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
    char path[99];
    sprintf(path, "/proc/%d/cmdline", atoi(getenv("DECOY_PID")));
    int child = fork();
    if (child == 0) _exit(0);
    fprintf(stderr, "own %d, other %d, file %d, fork %d\n", !!fopen("/proc/self/cmdline", "r"),
            !!fopen(path, "r"), !!fopen(getenv("DECOY"), "r"), child > 0);
    for (int block = 0; block < 40; block++) {
        char *volatile memory = malloc(16 << 20);
        memset(memory, 1, 16 << 20);
    }
}
"#;
    let variables = [
        format!("--env=DECOY={}", decoy.display()),
        format!("--env=DECOY_PID={}", std::process::id()),
    ];
    let options = ["--sanitize", "--games=1", "--memory-limit=32", &variables[0], &variables[1]];
    let found = outcome(scratch.file("bot.c", source), &options);
    assert_eq!(found["verdict"], "memory-limit");
    assert_eq!(found["failure"]["stderr"], "own 1, other 0, file 0, fork 0\n");
}
