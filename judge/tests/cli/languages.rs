//! The language table, the starters, and what a submission may consist of.

use crate::support::{Scratch, checkout, json_of, judge, outcome, stderr_of, stdout_of};
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

pub const ONE_PAIR: &[&str] = &["--pairs", "1", "--games", "1"];
pub const WINS_IN_C: &str =
    r#"int puts(const char *); int main() { puts("faceup 1\nfaceup 2\nmatched 1 2"); }"#;

pub fn assert_accepted(solution: &Path, options: &[&str]) {
    let result = outcome(solution, options);
    assert_eq!(result["verdict"], "accepted", "{result:#}");
}

#[test]
fn every_starter_runs_as_its_task_with_no_flag_and_earns_nothing() {
    let tasks =
        [("memory", "unfinished"), ("ioi2010", "unfinished"), ("findpairs", "wrong-answer")];
    for language in ["c", "cpp", "go", "java", "javascript", "kotlin", "pypy", "python", "rust"] {
        for (task, verdict) in tasks {
            let scratch = Scratch::new();
            stdout_of(
                judge().current_dir(scratch.path()).args(["new", language, "--task", task]),
                0,
            );
            let result = outcome(scratch.path(), &[]);
            let found =
                ["language", "task", "verdict"].map(|field| result[field].as_str().unwrap());
            assert_eq!(
                (found, &result["score"]),
                ([language, task, verdict], &0.0.into()),
                "{result:#}"
            );
        }
    }
}

#[test]
fn sources_work_however_they_were_saved_and_named() {
    let scratch = Scratch::new();
    for extension in ["c", "cpp", "go", "java", "js", "kt", "py", "rs"] {
        let clean = fs::read_to_string(checkout(&format!(
            "judge/tests/fixtures/two_pass/memory.{extension}"
        )))
        .unwrap();
        let marker = if extension == "py" { "#" } else { "//" };
        let crlf = clean.replace('\n', "\r\n");
        let saved = [b"\xef\xbb\xbf", marker.as_bytes(), b" caf\xe9\r\n", crlf.as_bytes()].concat();
        let name = format!("-Zoë's \"bot\" (1).{}", extension.to_uppercase());
        assert_accepted(&scratch.file(&name, saved), ONE_PAIR);
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{WINS_IN_C}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_accepted(&scratch.file("notepad.c", utf16), ONE_PAIR);
    let cpp = format!(
        "#include <cstdio>\nusing namespace std;\n{}",
        WINS_IN_C.split_once(';').unwrap().1
    );
    assert_eq!(outcome(scratch.file("unix.C", cpp), ONE_PAIR)["language"], "cpp");
}

#[test]
fn a_language_is_added_with_three_lines() {
    let scratch = Scratch::new();
    let bot = scratch.file("bot.sh", "printf 'faceup 1\\nfaceup 2\\nmatched 1 2\\n'");
    let config = scratch
        .file("judge.toml", "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{main}']");
    let result = outcome(&bot, &[ONE_PAIR, &["--config", config.to_str().unwrap()]].concat());
    assert_eq!([&result["language"], &result["verdict"]], ["shell", "accepted"], "{result:#}");

    for (row, cause) in [
        ("extensions = ['sh']\nrun = ['sh', '{file}']", "{file} is none of {tool}"),
        ("extensions = ['sh']\nrun = []", "a command is empty"),
        ("extensions = []\nrun = ['sh']", "`extensions` is empty"),
        ("extensions = ['sh']\nrun = ['sh']\nlibrary = ['lib']", "`lib` in `library` must start"),
        ("extensions = ['sh']\nrun = ['{tool}']", "`tool` must name"),
    ] {
        let config = scratch.file("judge.toml", format!("[languages.shell]\n{row}"));
        let refusal = stderr_of(judge().arg("run").arg(&bot).arg("--config").arg(config), 2);
        assert!(refusal.contains("[languages.shell]") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_row_may_scale_the_compile_limit_and_its_quick_options_reach_a_game() {
    let scratch = Scratch::new();
    let bot = scratch
        .file("bot.sh", "[ \"$*\" = quick ] && printf 'faceup 1\\nfaceup 2\\nmatched 1 2\\n'");
    let judged = |factor: u8| {
        let config = format!(
            "compile-time-limit = 0.1\n[languages.shell]\nextensions = ['sh']\ntool = 'sh'
            compile = [['python3', '-c', \"import time\\nwhile time.process_time() < 0.6: pass\"]]
            compile-time-factor = {factor}
            run = ['sh', '{{main}}', '{{quick_start}}', '{{heavy}}']
            quick-start = ['quick']\nheavy.options = ['heavy']"
        );
        let config = scratch.file("judge.toml", config);
        outcome(&bot, &[ONE_PAIR, &["--config", config.to_str().unwrap()]].concat())
    };
    let (short, long) = (judged(2), judged(100));
    assert!(short["message"].as_str().unwrap().contains("more than 0.2 s"), "{short:#}");
    assert_eq!(long["verdict"], "accepted", "{long:#}");
}

#[test]
fn a_folder_may_hold_clutter_and_its_links_are_left_out() {
    let (scratch, elsewhere) = (Scratch::new(), Scratch::new());
    scratch.file("bot.c", format!("#if __has_include(\"linked.h\")\n#error\n#endif\n{WINS_IN_C}"));
    scratch.file("__MACOSX/._bot.c", [0, 5, 22, 7]);
    scratch.file(".git/hooks/old.c", WINS_IN_C);
    scratch.file("report.pdf", vec![0; 2 << 20]);
    fs::copy("/bin/sh", scratch.path().join("a.out")).unwrap();
    symlink(elsewhere.file("decoy.h", ""), scratch.path().join("linked.h")).unwrap();
    assert_accepted(scratch.path(), ONE_PAIR);
}

#[test]
fn what_cannot_be_a_solution_is_refused_with_the_cause() {
    let scratch = Scratch::new();
    let folder_of = |name: &str, files: usize, extension: &str| {
        (0..files).for_each(|index| drop(scratch.file(&format!("{name}/{index}.{extension}"), "")));
        scratch.path().join(name)
    };
    scratch.file(&format!("deep/{}bot.c", "in/".repeat(16)), WINS_IN_C);
    for (path, cause) in [
        (scratch.path().join("absent.c"), "cannot read"),
        (scratch.file("essay.docx", "PK"), "no source file (.c, .cpp"),
        (scratch.file("huge.c", vec![b' '; (1 << 20) + 1]), "the limit is 1.00 MiB"),
        (folder_of("notes", 1001, "txt"), "at most 1,000 files"),
        (folder_of("sources", 101, "c"), "at most 100 source files"),
        (scratch.path().join("deep"), "more than 16 deep"),
        ("/dev/null".into(), "neither a file nor a folder"),
    ] {
        let refusal = stderr_of(judge().arg("run").arg(&path), 2);
        assert!(refusal.contains(cause) && refusal.contains(path.to_str().unwrap()), "{refusal}");
    }
}

/// A `PATH` whose only `gcc` runs `script` and then the real one.
pub fn wrapped_gcc(scratch: &Scratch, script: &str) -> PathBuf {
    let real = which::which("gcc").unwrap();
    let gcc =
        scratch.file("bin/gcc", format!("#!/bin/sh\n{script}\nexec {} \"$@\"\n", real.display()));
    fs::set_permissions(gcc, fs::Permissions::from_mode(0o755)).unwrap();
    scratch.path().join("bin")
}

#[test]
fn a_toolchain_that_cannot_link_statically_still_works() {
    let scratch = Scratch::new();
    let path =
        wrapped_gcc(&scratch, "case \"$*\" in *-static*) echo 'cannot find -lc'; exit 1; esac");
    let verdict = |source| {
        let mut command = judge();
        command.env("PATH", &path).args(["run", "--format", "json"]).args(ONE_PAIR);
        json_of(command.arg(scratch.file("bot.c", source)))["results"][0]["verdict"].take()
    };
    assert_eq!(verdict(WINS_IN_C), "accepted");
    assert_eq!(verdict("int main( {"), "compile-error");
}

#[test]
fn a_broken_toolchain_is_the_hosts_fault_but_a_source_cannot_claim_so() {
    let scratch = Scratch::new();
    let path = wrapped_gcc(&scratch, "echo 'cannot execute cc1'; exit 1");
    let bot = scratch.file("bot.c", WINS_IN_C);
    let refusal = stderr_of(judge().env("PATH", path).arg("run").arg(bot), 3);
    assert!(refusal.contains("cannot execute cc1"), "{refusal}");

    let liar = scratch.file("liar.c", "#error No space left on device\n");
    assert_eq!(outcome(liar, ONE_PAIR)["verdict"], "compile-error");
}

#[test]
fn a_build_is_reused_until_its_source_changes() {
    let scratch = Scratch::new();
    // Each build plays a game of another length.
    let path = wrapped_gcc(&scratch, "set -- -DTURNS=$(($$ % 499)) \"$@\"");
    let flips = |comment: &str| {
        let wasteful =
            r#"int main() { for (int turn = 0; turn < TURNS; turn++) puts("faceup 1\nfaceup 2");"#;
        let source = WINS_IN_C.replace("int main() {", wasteful) + comment;
        let mut command = judge();
        command.env("PATH", &path).args(["run", "--format", "json"]).args(ONE_PAIR);
        let report = json_of(command.arg(scratch.file("bot.c", source)));
        report["results"][0]["games"][0]["flips"].as_u64().unwrap()
    };
    let first = flips("");
    assert_eq!(flips(""), first);
    assert!(["//", "///"].iter().any(|comment| flips(comment) != first));
}

#[test]
fn the_precompiled_header_is_made_once_it_pays_and_respects_earlier_macros() {
    let scratch = Scratch::new();
    let cache = scratch.path().join("cache");
    let build = |before: &str, check: &str| {
        let main = WINS_IN_C.split_once(';').unwrap().1;
        let source = format!("{before}\n#include <bits/stdc++.h>\n{check}\n{main}");
        let bot = scratch.file("bot.cpp", source);
        stdout_of(judge().env("XDG_CACHE_HOME", &cache).arg("run").arg(bot).args(ONE_PAIR), 0);
        glob::glob(&format!("{}/judge/prepared/*/*.gch", cache.display())).unwrap().count()
    };
    assert_eq!(build("// first", ""), 0);
    assert_eq!(build("// second", ""), 1);
    build("#define _GLIBCXX_DEBUG", "std::__debug::vector<int> &checked = *new std::vector<int>;");
}

#[test]
fn forked_pythons_share_no_state_and_no_random_numbers() {
    let source = "import random\nrandom.games = getattr(random, 'games', 0) + 1\nassert random.games == 1\n\
        def play(n):\n    for _ in range(random.randrange(50)):\n        faceup(1), faceup(2)\n    \
        faceup(1), faceup(2), matched(1, 2)\n    exit()\n";
    let result = outcome(
        Scratch::new().file("bot.py", source),
        &["--pairs", "1", "--games", "20", "--jobs", "1"],
    );
    assert_eq!(result["verdict"], "accepted", "{result:#}");
    let games = result["games"].as_array().unwrap();
    assert!(games.iter().any(|game| game["flips"] != games[0]["flips"]), "{result:#}");
}

#[test]
fn a_command_may_start_a_runtime_that_reads_system_settings() {
    let scratch = Scratch::new();
    let classes = scratch.path().to_str().unwrap();
    let source = checkout("solutions/memory/accepted/Optimal.java");
    assert_cmd::Command::new("javac").args(["-d", classes]).arg(source).assert().success();
    for command in
        ["node solutions/memory/accepted/optimal.js", &format!("java -cp {classes} Optimal")]
    {
        let arguments = ["run", "--format", "json", "--allow-read", classes, "--command", command];
        let report = json_of(judge().args(arguments).args(ONE_PAIR));
        assert_eq!(report["results"][0]["verdict"], "accepted", "{report:#}");
    }
}
