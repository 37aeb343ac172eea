//! Every submission ends soon.

use crate::languages::{ONE_PAIR, WINS_IN_C};
use crate::support::*;
use serde_json::Value;

const WINS: &str = "print('faceup 1\\nfaceup 2\\nmatched 1 2')";
const ANSWER: &str = "import sys, time
def answer(known):
    counts = [known.count(letter) for letter in set(known) - {'-'}]
    unseen = len(known) // 2 - len(counts)
    return len(known) // 2 if unseen + (unseen and counts.count(1)) <= 1 else counts.count(2)
def burn(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until: pass
";

fn python(source: &str, options: &[&str]) -> Value {
    outcome(Scratch::new().file("bot.py", source), options)
}

#[test]
fn games_that_are_each_within_their_limits_share_one_total() {
    let options = ["--pairs", "1", "--games", "1000", "--total-time-limit", "2"];
    for (habit, verdict, message) in [
        ("while time.process_time() < 0.2: pass", "time-limit", "2 s of CPU time in all"),
        ("time.sleep(0.1)", "idle", "0.2 s in all"),
    ] {
        let result = python(&format!("import time\n{habit}\n{WINS}"), &options);
        assert_eq!(result["verdict"], verdict);
        assert!(result["message"].as_str().unwrap().contains(message), "{result:#}");
        assert!(result["games"].as_array().unwrap().len() < 100);
    }
}

#[test]
fn the_total_is_settable_and_grows_with_the_games() {
    let scratch = Scratch::new();
    let config =
        scratch.file("judge.toml", "total-time-limit = 30\n[tasks.ioi2010]\ntotal-time-limit = 7");
    let config = config.to_str().unwrap();
    for (options, total) in [
        (&[][..], 120.0),
        (&["--task", "findpairs"], 200.0),
        (&["--games", "1"], 120.0),
        (&["--time-limit", "4"], 240.0),
        (&["--task", "ioi2010", "--games", "1040"], 1200.0),
        (&["--config", config], 30.0),
        (&["--config", config, "--task", "ioi2010", "--games", "208"], 14.0),
        (&["--config", config, "--games", "5000", "--total-time-limit", "9"], 9.0),
    ] {
        assert_eq!(python("", options)["limits"]["total_cpu_seconds"], total, "{options:?}");
    }
    assert!(
        stderr_of(judge().args(["run", "a.c", "--total-time-limit", "0"]), 2).contains("from 0.01")
    );
}

#[test]
fn a_thread_that_waits_for_another_to_end_is_asleep() {
    let source = WINS_IN_C.replace(
        "int main() {",
        "char stack[1 << 16]; int rest(void *_) { usleep(3000000); return syscall(SYS_exit, 0); }
         int main() { clone(rest, stack + sizeof stack, CLONE_VM | CLONE_SIGHAND | CLONE_THREAD | CLONE_VFORK, 0);",
    );
    let source = format!(
        "#define _GNU_SOURCE\n#include <sched.h>\n#include <unistd.h>\n#include <sys/syscall.h>\n{source}"
    );
    let options = [ONE_PAIR, &["--time-limit", "0.1"]].concat();
    assert_eq!(outcome(Scratch::new().file("bot.c", source), &options)["verdict"], "idle");
}

#[test]
fn a_case_cannot_borrow_time_from_the_others() {
    let options = ["--task", "findpairs", "--time-limit", "0.4"];
    for flush in ["True", "False"] {
        let each = |work: &str| {
            format!(
                "{ANSWER}for known in sys.stdin.read().split():\n    {work}\n    print(answer(known), flush={flush})"
            )
        };
        let slow = python(&each("burn(0.8 * (known == '-' * 20))"), &options);
        assert_eq!(
            [&slow["verdict"], &slow["failure"]["case"]["known"]],
            ["time-limit", &"-".repeat(20)]
        );
        let steady = python(&each("burn(0.0003)"), &options);
        assert_eq!(steady["score"], 100.0, "{steady:#}");
    }
}

#[test]
fn a_slow_runtime_that_answers_one_line_needs_no_process_for_each_case() {
    let java = |start: &str, end: &str| {
        format!("import java.util.*;\npublic class One {{ static int[] seen = new int[128];
        public static void main(String[] a) {{ {start} String k = new Scanner(System.in).next(); int[] with = new int[3];
            for (char c : k.toCharArray()) seen[c]++;
            for (char c = 'A'; c <= 'Z'; c++) with[seen[c]]++;
            int n = k.length() / 2, unseen = n - with[1] - with[2];
            System.out.println(unseen == 0 || unseen + with[1] == 1 ? n : with[2]); {end} }} }}")
    };
    let answer = "const answer = (k) => { const counts = [...new Set(k.replace(/-/g, ''))].map((c) => k.split(c).length - 1);
        const pairs = counts.filter((count) => count == 2).length, n = k.length / 2;
        return n == counts.length || n - pairs == 1 ? n : pairs; };\n";
    for (name, source) in [
        ("One.java", java("", "")),
        ("One.java", java("", "System.exit(0);")),
        (
            "one.js",
            format!(
                "{answer}console.log(answer(require('fs').readFileSync(0, 'utf8').split('\\n')[0]));"
            ),
        ),
        (
            "one.js",
            format!(
                "{answer}require('readline').createInterface({{ input: process.stdin }}).once('line', (k) => {{ console.log(answer(k)); process.exit(); }});"
            ),
        ),
        (
            "one.mjs",
            format!(
                "import {{ readFileSync }} from 'fs';\n{answer}process.stdout.write('' + answer(readFileSync('/dev/stdin', 'utf8').trim()));"
            ),
        ),
    ] {
        let result = outcome(
            Scratch::new().file(name, &source),
            &["--task", "findpairs", "--total-time-limit", "60"],
        );
        assert_eq!(result["score"], 100.0, "{source}\n{}", result["message"]);
    }
    // The quick way marks a wrong solution as a process for each case does.
    let scratch = Scratch::new();
    let cases = scratch.file("cases.txt", "AA 1\nA- 1\nA--- 0\nAA-- 2\nAA---- 1\nAB-- 2\n");
    let marks = |source: String| {
        let source = source.replace("unseen == 0 ||", "");
        outcome(scratch.file("One.java", source), &["--testdata", cases.to_str().unwrap()])["groups"][0]["cases"].take()
    };
    let plain = marks(java("", "Runtime.getRuntime().halt(0);"));
    assert!(plain.as_str().unwrap().contains("+") && plain.as_str().unwrap().contains("x"));
    assert_eq!(marks(java("", "")), plain);
}

#[test]
fn a_solution_cannot_run_the_judge() {
    let scratch = Scratch::new();
    let copy = scratch.path().join("tools/renamed");
    std::fs::create_dir(copy.parent().unwrap()).unwrap();
    std::fs::copy(BINARY, &copy).unwrap();
    for judge_path in [BINARY.as_ref(), copy.as_path()] {
        let script = scratch.file(
            "cheat.sh",
            format!("read known; exec {} solve \"$known\"", judge_path.display()),
        );
        let readable = judge_path.parent().unwrap();
        let verdict = |options: &[&str]| {
            let mut command = judge();
            command
                .args(["run", "--format", "json", "--case", "AA--", "--allow-read"])
                .arg(readable);
            command.args(["--command", &format!("sh {}", script.display())]).args(options);
            json_of(&mut command)["results"][0]["verdict"].take()
        };
        assert_eq!([verdict(&[]), verdict(&["--no-sandbox"])], ["runtime-error", "accepted"]);
    }
}

#[test]
fn the_cache_keeps_its_limit_while_one_judge_goes_on_building() {
    let scratch = Scratch::new();
    judge()
        .env("XDG_CACHE_HOME", scratch.path())
        .arg("run")
        .arg(scratch.file("a.c", WINS_IN_C))
        .args(ONE_PAIR)
        .assert()
        .success();
    // Holes count as much as data, and cost nothing.
    let builds = scratch.path().join("judge/builds");
    for index in 0..20 {
        std::fs::File::create(builds.join(format!("old-{index}")))
            .unwrap()
            .set_len(48 << 20)
            .unwrap();
    }
    let large = (1..=3).map(|index| {
        scratch.file(
            &format!("{index}.c"),
            format!("char table[30 << 20] = {{{index}}};\n{WINS_IN_C}"),
        )
    });
    judge()
        .env("XDG_CACHE_HOME", scratch.path())
        .arg("run")
        .args(large)
        .args(ONE_PAIR)
        .assert()
        .success();
    let total: u64 =
        builds.read_dir().unwrap().map(|entry| entry.unwrap().metadata().unwrap().len()).sum();
    assert!((1 << 29..1 << 30).contains(&total), "{total}");
}

#[test]
fn a_very_short_limit_has_to_be_passed_twice() {
    let scratch = Scratch::new();
    let endless = scratch.file("endless.c", "int main() { for (volatile int i;; i++); }");
    for (limit, is_repeated) in [("0.25", true), ("0.6", false)] {
        let result = outcome(&endless, &["--time-limit", limit, "--game", "shuffle-1-0"]);
        let [most, all] =
            ["cpu_seconds", "total_cpu_seconds"].map(|name| result["timing"][name].as_f64());
        assert_eq!((&result["verdict"], all > most), (&"time-limit".into(), is_repeated));
    }
}
