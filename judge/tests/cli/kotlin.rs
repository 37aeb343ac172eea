//! Kotlin programs, however they are laid out.

use crate::languages::{ONE_PAIR, assert_accepted};
use crate::support::{Scratch, judge, outcome, stdout_of};
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

const WIN: &str = r#"println("faceup 1\nfaceup 2\nmatched 1 2")"#;

#[test]
fn main_is_found_wherever_it_stands() {
    for source in [
        "package a.`in`\nclass Point(val x: Int)\nval brace = \"${mapOf(1 to \"{\")[1]}\"
        fun main(words: Array<String>) = WIN",
        "@file:JvmName(\"Chosen\")\npackage bots\nfun main(vararg words: String) { WIN }",
        "class Point(val x: Int)\nobject Bot { @JvmStatic fun main(words: Array<String>) { WIN } }",
        "class Bot { companion object { @JvmStatic fun main(words: Array<String>) { WIN } } }",
        "class Bot { fun main() { WIN } }\nfun main() = Bot().main()",
    ] {
        assert_accepted(&Scratch::new().file("1 bot.kt", source.replace("WIN", WIN)), ONE_PAIR);
    }
}

#[test]
fn a_project_is_built_without_its_tests_and_other_programs() {
    let scratch = Scratch::new();
    scratch.file("src/Main.kt", "package bot\nimport talk.win\nfun main() = win()");
    scratch.file("src/talk/Main.kt", format!("package talk\nfun win() = {WIN}"));
    scratch.file("src/Plot.kt", "fun main() = absent()");
    scratch.file("test/Checks.kt", "import org.junit.Test\nclass Checks { @Test fun wins() {} }");
    assert_accepted(scratch.path(), ONE_PAIR);
}

#[test]
fn a_failed_build_names_the_authors_file_and_line() {
    let scratch = Scratch::new();
    let result = outcome(scratch.file("my bot.kt", "fun main() {\n    absent()\n}"), ONE_PAIR);
    assert_eq!(result["verdict"], "compile-error");
    assert!(result["message"].as_str().unwrap().ends_with("the first is on line 2"), "{result:#}");
    assert!(result["failure"].to_string().contains("\"my bot.kt:2:5: error"), "{result:#}");

    let result = outcome(scratch.file("library.kt", "fun helper() {}"), ONE_PAIR);
    assert!(result["message"].as_str().unwrap().contains("no `fun main`"), "{result:#}");
}

/// A JVM for each of the cases would take minutes.
#[test]
fn a_program_that_answers_one_line_gets_fresh_state_within_one_process() {
    let source = "var runs = 0
        fun main() {
            val known = readLine()!!.trim()
            val counts = known.filter { it != '-' }.groupingBy { it }.eachCount().values
            val (pairs, singles) = counts.count { it == 2 } to counts.count { it == 1 }
            val hidden = known.length / 2 - pairs - singles
            val more = if (hidden == 0) singles else if (hidden == 1 && singles == 0) 1 else 0
            println(pairs + more + runs++)
            kotlin.system.exitProcess(0)
        }";
    let options = ["--task", "findpairs", "--total-time-limit", "40"];
    let result = outcome(Scratch::new().file("one.kt", source), &options);
    assert_eq!(result["score"], 100.0, "{}", result["message"]);
}

#[test]
fn a_launcher_with_no_compiler_or_no_java_counts_as_missing() {
    let finding = |scratch: &Scratch| {
        let all = stdout_of(judge().env("PATH", scratch.path().join("bin")).arg("doctor"), 0);
        all.lines().find(|line| line.contains("Kotlin")).unwrap().to_owned()
    };
    let hollow = Scratch::new();
    let launcher = hollow.file("bin/kotlinc", "#!/bin/sh\n");
    fs::set_permissions(launcher, Permissions::from_mode(0o755)).unwrap();
    assert!(finding(&hollow).contains("missing  Kotlin needs `kotlinc`"));

    let alone = Scratch::new();
    fs::create_dir(alone.path().join("bin")).unwrap();
    symlink(which::which("kotlinc").unwrap(), alone.path().join("bin/kotlinc")).unwrap();
    assert!(finding(&alone).contains("missing  Kotlin needs `java`"));
}
