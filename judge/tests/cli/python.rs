//! Python's adapter, on both interpreters.

use crate::languages::{ONE_PAIR, assert_accepted};
use crate::support::{Scratch, checkout, outcome};

const WIN: &str = r#"print("faceup 1\nfaceup 2\nmatched 1 2")"#;

#[test]
fn the_extension_chooses_the_interpreter() {
    for (name, language, interpreter) in
        [("a.py", "python", "cpython"), ("a.py3", "python", "cpython"), ("a.pypy", "pypy", "pypy")]
    {
        let scratch = Scratch::new();
        let check = format!("assert sys.implementation.name == '{interpreter}'");
        scratch.file(name, format!("import sys, near, plain\n{check}\n{WIN}"));
        scratch.file(&name.replace("a.", "near."), "");
        scratch.file("plain.py", "");
        let result = outcome(scratch.path(), ONE_PAIR);
        assert_eq!([&result["language"], &result["verdict"]], [language, "accepted"], "{result:#}");
    }
}

#[test]
fn pypy_refuses_at_the_build_what_it_is_sure_to_be_unable_to_import() {
    for (main, helper, place) in [
        (
            "import os\nimport absent.part",
            "",
            "main.pypy:2: error: PyPy cannot import `absent.part`",
        ),
        ("from math import absent", "", "main.pypy:1: error: PyPy cannot import `math`"),
        ("if __name__ == \"__main__\":\n    import absent", "", "main.pypy:2: error"),
        ("from tools import helper", "\n\nimport absent", "tools/helper.pypy:3: error"),
    ] {
        let scratch = Scratch::new();
        scratch.file("main.pypy", format!("{main}\n{WIN}"));
        scratch.file("tools/helper.pypy", helper);
        let result = outcome(scratch.path(), ONE_PAIR);
        assert_eq!(result["verdict"], "compile-error", "{result:#}");
        assert!(result["failure"].to_string().contains(place), "{result:#}");
    }
}

#[test]
fn an_import_that_may_not_run_does_not_stop_a_pypy_build() {
    let scratch = Scratch::new();
    let unsure = "try:\n    import absent\nexcept ImportError:\n    pass\n\
        def later():\n    import absent, unused\nif False:\n    import absent\nimport helper";
    scratch.file("main.pypy", format!("{unsure}\n{WIN}"));
    scratch.file("helper.pypy", "if __name__ == '__main__':\n    import absent");
    scratch.file("unused.pypy", "import absent");
    assert_accepted(scratch.path(), ONE_PAIR);

    let function = "from grader import *\ndef play(n):\n    faceup(1), faceup(2), matched(1, 2)";
    assert_accepted(&Scratch::new().file("bot.pypy", function), ONE_PAIR);
}

#[test]
fn pypy_is_forked_with_a_working_jit_and_fresh_state() {
    let source = "import pypyjit, random, sys
assert 'judge_adapter_run' in sys.modules, 'it started cold'
random.games = getattr(random, 'games', 0) + 1
assert random.games == 1
loops = []
pypyjit.set_compile_hook(loops.append)
for step in range(100000): pass
assert loops
print('faceup 1\\nfaceup 2\\n' * random.randrange(50), end='')\n";
    let result = outcome(
        Scratch::new().file("bot.pypy", format!("{source}{WIN}")),
        &["--pairs", "1", "--games", "20", "--jobs", "1"],
    );
    assert_eq!(result["verdict"], "accepted", "{result:#}");
    let games = result["games"].as_array().unwrap();
    assert!(games.iter().any(|game| game["flips"] != games[0]["flips"]), "{result:#}");
}

#[test]
fn deep_recursion_works_with_and_without_a_thread() {
    let deep = format!(
        "import sys, threading
sys.setrecursionlimit(10**9)
assert sys.getrecursionlimit() == 10**9
def depth(n): return n and depth(n - 1) + 1
def main():
    assert depth(100000) == 100000
    {WIN}\n"
    );
    for start in ["main()", "threading.stack_size(1 << 29)\nthreading.Thread(target=main).start()"]
    {
        for name in ["bot.py", "bot.pypy"] {
            assert_accepted(&Scratch::new().file(name, format!("{deep}{start}")), ONE_PAIR);
        }
    }
}

#[test]
fn a_file_that_is_left_open_is_flushed_at_an_exit_with_any_status() {
    let source = "import sys\ndef main():\n    notes = open(2, 'w', closefd=False)\n    \
        notes.write('left' + ' open')\n    sys.exit(43)\nmain()";
    for name in ["bot.py", "bot.pypy"] {
        let result = outcome(Scratch::new().file(name, source), ONE_PAIR);
        assert!(result["message"].as_str().unwrap().contains("43"), "{result:#}");
        assert_eq!(result["failure"]["stderr"], "left open", "{result:#}");
    }
}

#[test]
fn words_after_the_adapter_are_the_programs_arguments() {
    let table = std::fs::read_to_string(checkout("judge/assets/languages.toml")).unwrap();
    let table: toml::Table = toml::from_str(&table).unwrap();
    for (id, name) in [("python", "bot.py"), ("pypy", "bot.pypy")] {
        let mut row = table[id].as_table().unwrap().clone();
        row.remove("warm");
        row["run"].as_array_mut().unwrap().extend(["-c", "", "é b"].map(Into::into));
        let config = toml::Table::from_iter([(
            "languages".into(),
            toml::Table::from_iter([(id.into(), row.into())]).into(),
        )]);
        let scratch = Scratch::new();
        let config = scratch.file("judge.toml", toml::to_string(&config).unwrap());
        let source = format!("import sys\nassert sys.argv[1:] == ['-c', '', 'é b']\n{WIN}");
        let options = [ONE_PAIR, &["--config", config.to_str().unwrap()]].concat();
        assert_accepted(&scratch.file(name, source), &options);
    }
}
