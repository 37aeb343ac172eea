//! Odd and hostile programs, each of which must get one right verdict.

use crate::support::*;
use serde_json::Value;

/// One pair: `faceup 1`, `faceup 2` and `matched 1 2` win without reading anything.
const ONE_PAIR: &[&str] = &["--game", "shuffle-1-0"];

const C_PRELUDE: &str = r#"
#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
static void say(const char *text) { fputs(text, stdout); fflush(stdout); }
static void win(void) { say("faceup 1\nfaceup 2\nmatched 1 2\n"); }
static void *read_all(void *unused) { while (getchar() != EOF) {} return 0; }
static void *nap(void *unused) { sleep(2); return 0; }
static void spin(double seconds) { while (clock() < seconds * CLOCKS_PER_SEC) {} }
static int descend(int depth) { volatile char frame[1000]; frame[0] = 1; return depth ? descend(depth - 1) + frame[0] : 0; }
static void *hoard(void *unused) { static char *volatile kept; memset(kept = malloc(300 << 20), 1, 300 << 20); return 0; }
static volatile char table[1 << 30];
"#;

fn judge_source(name: &str, source: &str, options: &[&str]) -> Value {
    let scratch = Scratch::new();
    outcome(scratch.file(name, source), &[&["--task", "memory"], options].concat())
}

fn judge_c(body: &str, options: &[&str]) -> Value {
    judge_source(
        "bot.c",
        &format!("{C_PRELUDE}\nint main(void) {{ pthread_t thread; {body} }}\n"),
        options,
    )
}

#[track_caller]
fn expect(result: &Value, verdict: &str, cause: &str) {
    assert_eq!(result["verdict"], verdict, "{result:#}");
    assert!(result["message"].as_str().unwrap().contains(cause), "{result:#}");
}

macro_rules! c_programs {
    ($($name:ident: $body:expr, $($option:literal)* => $verdict:literal, $cause:literal;)*) => {$(
        #[test]
        fn $name() {
            expect(&judge_c($body, &[ONE_PAIR, &[$($option),*]].concat()), $verdict, $cause);
        }
    )*};
}

c_programs! {
    loose_spelling_is_accepted: r#"say("\r\n  FaceUp\t 1 \r\n\nFACEUP 2\nMatched 2  1");"#, => "accepted", "";
    white_space_may_follow_the_last_match: r#"win(); say(" \n\t\n");"#, => "accepted", "";
    the_input_is_closed_after_the_last_match: "win(); read_all(0);", => "accepted", "";
    words_after_the_last_match: r#"win(); say("done");"#, => "protocol-error", "after the last match";
    crash_after_the_last_match: "win(); raise(SIGSEGV);", => "runtime-error", "SIGSEGV";
    status_after_the_last_match: "win(); return 3;", => "runtime-error", "status 3";
    endless_loop_after_the_last_match: "win(); spin(5);", "--time-limit" "0.2" => "time-limit", "0.2 s";
    slow_exit_within_the_limit: "win(); fclose(stdout); usleep(200000); spin(0.2);", => "accepted", "";
    first_fault_outlasts_a_crash_at_end_of_input: r#"say("faceup 3\n"); read_all(0); abort();"#, => "illegal-move", "no card 3";
    huge_position_is_a_move: r#"say("faceup 99999999999999999999999\n");"#, => "illegal-move", "no card";
    closed_output_then_waiting: "fclose(stdout); read_all(0);", => "unfinished", "closed its output";
    closed_output_then_spinning: "fclose(stdout); spin(5);", "--time-limit" "0.2" => "time-limit", "";
    closed_input: "fclose(stdin); win();", => "accepted", "";
    endless_moves: r#"for (int i = 0; i < 1e6; i++) say("faceup 1\nfaceup 2\n");"#, => "flip-limit", "1,100 flips";
    endless_blank_lines: r#"for (int i = 0; i < 1e8; i++) putchar('\n');"#, => "output-limit", "white space";
    very_long_line: r#"for (int i = 0; i < 1e8; i++) putchar('x');"#, => "output-limit", "64 KiB";
    flood_on_stderr: r#"static char noise[1 << 20]; for (int i = 0; i < 100; i++) write(2, noise, sizeof noise); win();"#, => "accepted", "";
    sleeping_to_the_wall_limit: "sleep(20);", "--time-limit" "0.1" => "idle", "slept";
    stopping_itself: "raise(SIGSTOP);", "--time-limit" "0.1" => "idle", "blocked";
    move_without_a_newline: r#"say("faceup 1"); read_all(0);"#, => "idle", "newline";
    brief_sleep_is_not_idle: "usleep(700000); win();", => "accepted", "";
    sleep_beside_a_reader_is_not_idle: "pthread_create(&thread, 0, read_all, 0); usleep(700000); win(); _exit(0);", => "accepted", "";
    thought_beside_a_reader_is_not_idle: "pthread_create(&thread, 0, read_all, 0); spin(0.7); win(); _exit(0);", => "accepted", "";
    deep_recursion_may_use_the_memory_limit: "descend(150000); win();", => "accepted", "";
    too_deep_recursion: "descend(1000000); win();", => "memory-limit", "256 MiB";
    huge_static_array_untouched: "table[5] = 1; win();", => "accepted", "";
    huge_static_array_touched: "for (int i = 0; i < sizeof table; i += 4096) table[i] = 1; win();", => "memory-limit", "";
    memory_after_the_main_thread_left: "pthread_create(&thread, 0, hoard, 0); pthread_exit(0);", => "memory-limit", "";
    small_program_under_a_small_limit: "win();", "--memory-limit" "16" => "accepted", "";
    flood_of_threads: "for (int i = 0; i < 500; i++) pthread_create(&thread, 0, nap, 0); sleep(1); win();", => "memory-limit", "threads";
}

#[test]
fn binary_output_and_escape_codes_reach_no_report() {
    let body = r#"fputs("\033[2J\033]0;title\a\xff\x9b\r\b bell\n", stderr); fwrite("\033[31m\0\xfe\xff\a\n", 1, 10, stdout);"#;
    let scratch = Scratch::new();
    let solution = scratch.file("bot.c", format!("{C_PRELUDE}\nint main(void) {{ {body} }}"));
    let text = stdout_of(judge().arg("run").arg(&solution).args(["--task", "memory"]), 1);
    assert!(text.contains("protocol-error") && text.contains("bell"), "{text}");
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    let json = outcome(&solution, &["--task", "memory"]).to_string();
    assert!(!json.contains("\\u001b") && !json.contains("\\u0000"), "{json}");
}

#[test]
fn every_flip_may_be_written_before_any_reply_is_read() {
    let source = "
n = int(input())
print(''.join(f'faceup {card}\\n' for card in range(1, 2 * n + 1)), flush=True)
places = {}
for card in range(1, 2 * n + 1):
    places.setdefault(input(), []).append(card)
for p, q in places.values():
    print(f'faceup {p}\\nfaceup {q}\\nmatched {p} {q}')
";
    expect(&judge_source("bot.py", source, &["--game", "shuffle-20000-0"]), "accepted", "");
}

#[test]
fn replies_that_are_never_read_do_not_block_the_judge() {
    let body = r#"for (int i = 0; i < 2e7; i++) fputs("faceup 1\nfaceup 2\n", stdout);"#;
    expect(&judge_c(body, &["--game", "shuffle-100000-0"]), "output-limit", "never reads");
}

#[test]
fn an_executable_that_cannot_start_is_the_solutions_fault() {
    let scratch = Scratch::new();
    let solution = scratch.path().join("bot");
    let mut gcc = std::process::Command::new("gcc");
    gcc.arg(scratch.file("bot.c", "int main(void) {}")).arg("-Wl,--dynamic-linker=/no/such/loader");
    assert!(gcc.arg("-o").arg(&solution).status().unwrap().success());
    let result = outcome(solution, ONE_PAIR);
    expect(&result, "runtime-error", "status 127");
    assert!(
        result["failure"]["stderr"].as_str().unwrap().contains("cannot be started"),
        "{result:#}"
    );
}

#[test]
fn racy_endings_get_the_same_verdict_every_time() {
    let cases = [
        ("bad_move_then_crash", "illegal-move"),
        ("crash_in_mid_turn", "runtime-error"),
        ("exit_with_replies_unread", "unfinished"),
    ];
    for (name, verdict) in cases {
        let copies = vec![format!("judge/tests/fixtures/racy/{name}.c"); 20];
        let report = json_of(
            judge().args(["run", "--format", "json", "--game", "shuffle-25-0"]).args(copies),
        );
        let verdicts: Vec<&Value> =
            report["results"].as_array().unwrap().iter().map(|result| &result["verdict"]).collect();
        assert_eq!(verdicts, [verdict; 20], "{name}");
    }
}

#[test]
fn a_missing_flush_is_named_with_the_fix_for_each_language() {
    let fixes = [
        ("no_flush.c", "fflush"),
        ("no_flush.cpp", "endl"),
        ("no_flush.rs", "flush()"),
        ("no_flush.py", "flush=True"),
        ("NoFlush.java", "flush()"),
        ("no_flush.kt", "flush()"),
        ("no_flush.js", "console.log"),
        ("no_flush.go", "Flush()"),
    ];
    for (file, fix) in fixes {
        let result = outcome(format!("judge/tests/fixtures/no_flush/{file}"), ONE_PAIR);
        expect(&result, "idle", "flush is probably missing");
        expect(&result, "idle", fix);
    }
}

#[test]
fn runtimes_that_sleep_beside_a_reader_are_not_idle() {
    let programs = [
        ("bot.py", "import sys, threading, time\nthreading.Thread(target=sys.stdin.read).start()\ntime.sleep(0.9)\nprint(WIN, flush=True)"),
        ("bot.js", "process.stdin.resume(); setTimeout(() => console.log(WIN), 900);"),
        ("Bot.java", "class Bot { public static void main(String[] a) throws Exception {
            new Thread(() -> { try { System.in.readAllBytes(); } catch (Exception e) {} }).start();
            Thread.sleep(300); System.out.println(WIN); } }"),
        ("bot.go", "package main\nimport (\"fmt\"; \"io\"; \"os\"; \"time\")
            func main() { go io.ReadAll(os.Stdin); time.Sleep(300 * time.Millisecond); fmt.Println(WIN) }"),
    ];
    for (name, source) in programs {
        let source = source.replace("WIN", r#""faceup 1\nfaceup 2\nmatched 1 2""#);
        expect(&judge_source(name, &source, ONE_PAIR), "accepted", "");
    }
}

/// Each program keeps KEPT mebibytes, and then makes 400 more that are garbage.
#[test]
fn memory_is_judged_alike_in_every_language() {
    let programs = [
        ("bot.cpp", "#include <cstdio>\n#include <deque>\n#include <string>\nstd::deque<std::string> kept;
            int main() { for (int i = 0; i < KEPT + 400; i++) { kept.emplace_back(1 << 20, 'x'); if (i >= KEPT) kept.pop_back(); } puts(WIN); }"),
        ("bot.rs", "fn main() { let mut kept = vec![];
            for i in 0..KEPT + 400 { kept.push(std::hint::black_box(vec![1u8; 1 << 20])); if i >= KEPT { kept.pop(); } } println!(WIN); }"),
        ("bot.py", "kept = []\nfor i in range(KEPT + 400):\n    kept.append(b'x' * (1 << 20))\n    del kept[KEPT:]\nprint(WIN)"),
        ("Bot.java", "class Bot { static java.util.ArrayList<byte[]> kept = new java.util.ArrayList<>();
            public static void main(String[] a) { for (int i = 0; i < KEPT + 400; i++) { kept.add(new byte[1 << 20]); if (i >= KEPT) kept.remove(KEPT); }
            System.out.println(WIN); } }"),
        ("bot.pypy", "kept = []\nfor i in range(KEPT + 400):\n    kept.append(b'x' * (1 << 20))\n    del kept[KEPT:]\nprint(WIN)"),
        ("bot.kt", "val kept = ArrayList<ByteArray>()
            fun main() { for (i in 0 until KEPT + 400) { kept.add(ByteArray(1 shl 20)); if (i >= KEPT) kept.removeAt(KEPT) }; println(WIN) }"),
        ("bot.js", "const kept = []; for (let i = 0; i < KEPT + 400; i++) { kept.push(new Array(1 << 17).fill(0.5)); if (i >= KEPT) kept.pop(); }
            console.log(WIN);"),
        ("bot.go", "package main\nimport (\"bytes\"; \"fmt\")\nvar kept [][]byte
            func main() { for i := 0; i < KEPT + 400; i++ { kept = append(kept, bytes.Repeat([]byte{1}, 1 << 20)); if i >= KEPT { kept = kept[:KEPT] } }
            fmt.Println(WIN) }"),
    ];
    for (name, source) in programs {
        for (kept, verdict) in [("120", "accepted"), ("500", "memory-limit")] {
            let source =
                source.replace("WIN", r#""faceup 1\nfaceup 2\nmatched 1 2""#).replace("KEPT", kept);
            let result = judge_source(name, &source, &[ONE_PAIR, &["--time-limit", "10"]].concat());
            assert_eq!(result["verdict"], verdict, "{name} keeping {kept} MiB: {result:#}");
        }
    }
}
