//! What works outside the judge works inside it. `idioms.rs` compares a wider set.

use crate::languages::{ONE_PAIR, WINS_IN_C, assert_accepted};
use crate::support::*;
use std::path::Path;

const WINS_IN_PYTHON: &str = "\nprint('faceup 1\\nfaceup 2\\nmatched 1 2')\n";
const MOVES: &str = r#""faceup 1\nfaceup 2\nmatched 1 2\n""#;

fn assert_all_accepted(sources: &[(&str, &[u8])]) {
    for (name, source) in sources {
        let text = String::from_iter(source.iter().map(|byte| char::from(*byte)));
        let bytes: Vec<u8> = text.replace("MOVES", MOVES).chars().map(|c| c as u8).collect();
        assert_accepted(&Scratch::new().file(name, bytes), ONE_PAIR);
    }
}

#[test]
fn python_finds_pipes_and_ends_as_a_fresh_one_would() {
    for habit in [
        "import sys\nfor stream in sys.stdin, sys.stdout, sys.stderr:\n    assert not stream.seekable()\n    stream.reconfigure(encoding='ascii')",
        "import asyncio\nasyncio.run(asyncio.sleep(0))",
        "import os, sys\nassert os.path.samefile(sys.argv[0], __file__) and len(sys.argv) == 1\nassert __builtins__.len",
        "import pathlib\nassert pathlib.Path.home().is_dir()",
        "say = print\nclass Last:\n    def __del__(self, say=say): say(self.words)\nlast = Last()\ndef print(words): last.words = words",
    ] {
        assert_accepted(
            &Scratch::new().file("bot.py", habit.to_owned() + WINS_IN_PYTHON),
            ONE_PAIR,
        );
    }
    let scratch = Scratch::new();
    scratch.file("ctypes.py", "MINE = True");
    scratch.file("main.py", "import ctypes\nassert ctypes.MINE".to_owned() + WINS_IN_PYTHON);
    assert_accepted(scratch.path(), ONE_PAIR);
}

#[test]
fn a_compiler_gets_the_bytes_that_were_written() {
    assert_all_accepted(&[
        ("a.c", b"int main() { if (sizeof \"\xe4\xf6\" == 3) __builtin_printf(MOVES); }"),
        ("a.cpp", b"int main() { if ('\xf1' == (char) 241) __builtin_printf(MOVES); }"),
        ("a.py", b"# coding: cp1251\nif '\xe6' == '\\u0436': print(MOVES)"),
        ("A.java", b"class A { public static void main(String[] a) { if ('\xe9' != '\xe8') System.out.print(MOVES); } }"),
    ]);
}

#[test]
fn old_and_new_dialects_build() {
    assert_all_accepted(&[
        ("old.c", b"quit(n) { return; } main() { printf(MOVES); quit(1); return 0; }"),
        ("older.c", b"int restrict; int main() { __builtin_printf(MOVES); return restrict; }"),
        ("new.c", b"#include <stdio.h>\nint main() { if (1'000) printf(MOVES); }"),
        ("new.cpp", b"#include <cstdio>\nint main() { if (1uz) printf(MOVES); }"),
        ("old.cpp", b"#include <cstdio>\n#include <utility>\nint main() { int a = 1; std::make_pair<int, int>(a, a); printf(MOVES); }"),
        ("old.rs", b"fn main() { let async = MOVES; print!(\"{}\", async); }"),
        ("new.rs", b"fn main() { if let Some(moves) = Some(MOVES) && true { print!(\"{moves}\"); } }"),
        ("rare.go", b"package main\nimport (\"os\"; \"text/template\")\nfunc main() { template.Must(template.New(\"\").Parse(MOVES)).Execute(os.Stdout, 0) }"),
    ]);
}

#[test]
fn errors_are_those_of_the_dialect_that_the_author_wrote() {
    let source = "template <class T> concept Any = true;\nint main() {\n    return misspelt;\n}\n";
    let result = outcome(Scratch::new().file("bot.cpp", source), ONE_PAIR);
    let diagnostics = result["failure"]["diagnostics"].as_str().unwrap();
    assert!(diagnostics.contains("misspelt") && !diagnostics.contains("concept"), "{diagnostics}");
}

#[test]
fn an_unused_main_and_an_open_editor_block_do_no_harm() {
    let play = "int main() { play(1); return later; }\nvoid play(int n) { faceup(1); faceup(2); matched(1, 2); }";
    for name in ["bot.c", "bot.cpp"] {
        assert_accepted(&Scratch::new().file(name, play), ONE_PAIR);
    }
    let class = "#include <string>\nstruct OptimalMemoryGame {\n  int findPairs(std::string) { return 1; }\n  // BEGIN CUT HERE\n};";
    assert_accepted(&Scratch::new().file("bot.cpp", class), &["--case", "AA"]);
}

#[test]
fn a_program_starts_beside_its_own_data() {
    for (name, source) in [
        (
            "bot.c",
            "#include <stdio.h>\nint main() { FILE *book = fopen(\"book/moves.txt\", \"r\"); for (int c; (c = getc(book)) > 0;) putchar(c); }",
        ),
        ("bot.py", "print(open('book/moves.txt').read())"),
        ("bot.js", "console.log(require('fs').readFileSync('book/moves.txt', 'utf8'))"),
    ] {
        let scratch = Scratch::new();
        scratch.file("project/book/moves.txt", "faceup 1\nfaceup 2\nmatched 1 2\n");
        scratch.file(&format!("project/{name}"), source);
        assert_accepted(scratch.path(), ONE_PAIR);
    }
}

fn first_on_path(folder: &Path) -> String {
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

#[test]
fn an_active_virtual_environment_counts_and_a_new_package_is_noticed() {
    for copies in [&[][..], &["--copies"]] {
        let scratch = Scratch::new();
        let root = scratch.path().join("env");
        let mut make = assert_cmd::Command::new("python3");
        make.args(["-m", "venv", "--without-pip"]).args(copies).arg(&root).assert().success();
        let path = first_on_path(&root.join("bin"));
        let doctor = stdout_of(judge().env("PATH", &path).arg("doctor"), 0);
        assert!(
            doctor.contains(&format!("in the virtual environment {}", root.display())),
            "{doctor}"
        );

        scratch.file(
            "class/ann.py",
            "import only_here\n".to_owned() + include_str!("../fixtures/two_pass/memory.py"),
        );
        let verdict = || {
            let mut grade = judge();
            grade.env("PATH", &path).current_dir(scratch.path());
            grade
                .args(["grade", "class", "--task", "memory", "--out", "grades"])
                .assert()
                .success();
            let results = std::fs::read(scratch.path().join("grades/results.json")).unwrap();
            serde_json::from_slice::<serde_json::Value>(&results).unwrap()["students"][0]["tasks"]
                [0]["verdict"]
                .take()
        };
        assert_eq!(verdict(), "runtime-error");
        let packages = glob::glob(&format!("{}/lib/*/site-packages", root.display())).unwrap();
        std::fs::write(packages.flatten().next().unwrap().join("only_here.py"), "").unwrap();
        assert_eq!(verdict(), "accepted");
    }
}

#[test]
fn a_conda_compiler_reaches_its_own_system_root() {
    let scratch = Scratch::new();
    scratch.file("conda-meta/history", "");
    let header =
        scratch.file(&format!("{}-conda-linux-gnu/sysroot/own.h", std::env::consts::ARCH), "");
    let bin = crate::languages::wrapped_gcc(
        &scratch,
        &format!("set -- -include {} \"$@\"", header.display()),
    );
    let path = first_on_path(&bin);
    judge()
        .env("PATH", &path)
        .arg("run")
        .arg(scratch.file("bot.c", WINS_IN_C))
        .args(ONE_PAIR)
        .assert()
        .success();
    let doctor = stdout_of(judge().env("PATH", &path).arg("doctor"), 0);
    assert!(
        doctor.contains(&format!("in the conda environment {}", scratch.path().display())),
        "{doctor}"
    );
}
