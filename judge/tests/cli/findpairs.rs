//! `judge solve`, `judge verify`, test data, and how findPairs cases are marked.

use crate::support::*;
use serde_json::{Value, json};

const FORMULA: &str = "
def find_pairs(known):
    letters = set(known) - {'-'}
    n, pairs = len(known) // 2, sum(known.count(letter) == 2 for letter in letters)
    return n if len(letters) == n or pairs == n - 1 else pairs
";

fn judge_python(main: &str, options: &[&str]) -> Value {
    let scratch = Scratch::new();
    outcome(scratch.file("bot.py", format!("import sys\n{FORMULA}\n{main}\n")), options)
}

#[test]
fn solve_takes_cases_that_look_like_options() {
    assert_eq!(stdout_of(judge().args(["solve", "-X"]), 0), "1\n");
    assert_eq!(stdout_of(judge().args(["solve", "--", "--"]), 0), "1\n");
    assert_eq!(stdout_of(judge().args(["solve", "--AB", "----", "ABAB"]), 0), "2\n0\n2\n");
    assert_eq!(
        stdout_of(judge().arg("solve").write_stdin("\u{feff}-X\r\n\r\n\"AA----\""), 0),
        "1\n1\n"
    );
    for arguments in [["--explain", "AA--"], ["AA--", "--explain"]] {
        let explained = stdout_of(judge().arg("solve").args(arguments), 0);
        assert!(
            explained.starts_with("2\t") && explained.contains("each other's mates"),
            "{explained}"
        );
    }
}

#[test]
fn solve_refuses_what_breaks_the_constraints() {
    let too_long = "-".repeat(54);
    for (known, cause) in [
        ("A", "length is 1"),
        ("aa", "'a'"),
        ("AAA-", "3 times"),
        ("AB", "2 different"),
        (&too_long, "to 52"),
    ] {
        assert!(stderr_of(judge().args(["solve", known]), 2).contains(cause), "{known}");
    }
    assert!(stderr_of(judge().arg("solve").write_stdin("--\nABC\n"), 2).contains("line 2"));
}

#[test]
fn verify_checks_the_built_in_cases() {
    assert_eq!(stdout_of(judge().arg("verify"), 0), "the built-in cases: 114 cases, all right\n");
}

#[test]
fn test_data_is_read_however_it_was_saved() {
    let files = [
        "-X\t1\nAB--\t3\n",
        "known,answer\n-X,1\nAB--,3",
        "\u{feff}\"Known\";\"Answer\"\r\n\"-X\";\"1\"\r\n;\r\n\"AB--\";\"3,0\"\r\n",
        "  -X   1\n\n'AB--' 3  \n",
        "My cases, 2027\n\nanswer\tnote\tknown\n1\t\"a, b\"\t-X\n3\t\tAB--\n",
        "Week 3\nknown answer\n-X 1\n# a remark\nAB-- 3\n",
        "sep=;\rstring;pairs\r-X;1\rAB--;3\r",
    ];
    let scratch = Scratch::new();
    for file in files {
        let said = stdout_of(judge().arg("verify").arg(scratch.file("cases.csv", file)), 1);
        assert!(
            said.contains("the answer to AB-- is 2, not 3") && said.ends_with("2 cases, 1 wrong\n"),
            "{file:?}: {said}"
        );
    }
}

#[test]
fn bad_test_data_is_refused_with_its_line() {
    let files = [
        ("known\tanswer\n-X\t1\nAAA-\t1\n", "line 3: `AAA-` breaks the constraints"),
        ("ABC 1\n-X 1\n", "line 1: `ABC` breaks the constraints"),
        ("abab 2\n", "line 1: `abab` breaks the constraints"),
        ("-X one\n", "line 1: the answer `one`"),
        ("-X 1\n--\n", "line 2: this case has no answer"),
        ("-X 1 2\n", "line 1: a case has two columns"),
        ("known,answer\n", "has no cases"),
    ];
    let scratch = Scratch::new();
    for (file, cause) in files {
        let message = stderr_of(judge().arg("verify").arg(scratch.file("cases.txt", file)), 2);
        assert!(message.contains("cases.txt") && message.contains(cause), "{file:?}: {message}");
    }
}

#[test]
fn own_cases_replace_the_built_in_ones_if_their_answers_are_right() {
    let scratch = Scratch::new();
    let solution = "solutions/findpairs/wrong-answer/only_known_pairs.py";
    let cases = scratch.file("cases.csv", "AABB,2\n-X,1\n----,0\n");
    let result = outcome(solution, &["--testdata", cases.to_str().unwrap()]);
    assert_eq!(
        (&result["groups"][0]["passed"], &result["groups"][0]["total"]),
        (&json!(2), &json!(3))
    );
    assert!(result["score"].is_null() && result.get("games").is_none());
    let wrong = scratch.file("wrong.csv", "AABB,2\n-X,0\n");
    assert!(
        stderr_of(judge().args(["run", solution, "--testdata"]).arg(wrong), 2).contains("line 2")
    );
}

#[test]
fn a_wrong_answer_shows_the_shortest_failing_input() {
    let result = judge_python(
        "for line in sys.stdin: print(find_pairs(line.strip()) + (len(line) == 7 or len(line) > 50))",
        &[],
    );
    let case = &result["failure"]["case"];
    assert_eq!(result["verdict"], "wrong-answer");
    assert_eq!(case["known"].as_str().unwrap().len(), 6);
    assert_eq!(case["answered"].as_i64().unwrap(), case["expected"].as_i64().unwrap() + 1);
    let totals: Vec<&Value> =
        result["groups"].as_array().unwrap().iter().map(|group| &group["total"]).collect();
    assert_eq!(totals, [114, 3302, 351]);
}

#[test]
fn a_failure_counts_only_if_it_repeats_alone() {
    let scratch = Scratch::new();
    let cases = scratch.file("cases.txt", "-X\nAABB\nAB--\nA-----\nAABBCC\n");
    let verdict =
        |main| judge_python(main, &["--testdata", cases.to_str().unwrap()])["verdict"].take();
    assert_eq!(
        verdict("for seen, line in enumerate(sys.stdin): print(find_pairs(line.strip()) + seen)"),
        "accepted"
    );
    assert_eq!(
        verdict("(known,) = sys.stdin.read().split()\nprint(find_pairs(known))"),
        "accepted"
    );
    assert_eq!(
        verdict(
            "for known in sys.stdin.read().split():\n    print(find_pairs(known) + 0 // (known != 'AB--'))"
        ),
        "runtime-error"
    );
    assert_eq!(
        verdict("for line in sys.stdin: print(find_pairs(line.strip()))\nprint(0)"),
        "protocol-error"
    );
    assert_eq!(verdict("print(7, flush=True)\nsys.exit(1)"), "wrong-answer");
}

#[test]
fn each_case_is_listed_by_its_place_with_its_own_verdict() {
    let scratch = Scratch::new();
    let cases = scratch.file("cases.txt", "AA\nAABB\nAABBCC\nAABBCCDD\n");
    let source =
        "import sys\nfor known in sys.stdin:\n    print([1, 9][len(known) // 2 - 1], flush=True)";
    let options = ["--testdata", cases.to_str().unwrap()];
    let solution = scratch.file("bot.py", source);
    let tests = serde_json::json!([
        {"name": "cases/1", "verdict": "accepted"},
        {"name": "cases/2", "verdict": "wrong-answer"},
        {"name": "cases/3", "verdict": "runtime-error"},
    ]);
    assert_eq!(outcome(&solution, &options)["tests"], tests);
    assert!(
        outcome(&solution, &[&options[..], &["--feedback", "verdict"]].concat())["tests"].is_null()
    );
}
