//! The queue, and what the jury can do to a result.

use super::host::{FLAWED, Folder, PERFECT, Served, eventually};
use crate::support::{checkout, outcome};
use serde_json::{Value, json};
use std::fs;

#[test]
fn a_result_is_that_of_judge_run_and_is_on_the_board_at_once() {
    const SAMPLE: &str = "solutions/memory/accepted/two_pass.cpp";
    let folder = Folder::new();
    let served = folder.configure("start = '2020-01-01 00:00Z'").serve();
    let [_, bees, jury] = folder.clients(&served);
    let result = bees.result(bees.submit(SAMPLE));
    let board = served.nobody().get("/api/scoreboard").json();
    assert_eq!((&result["verdict"], &result["score"]), (&json!("accepted"), &json!(60.0)));
    assert_eq!(result["result"]["groups"], outcome(SAMPLE, &["--seed", &folder.seed()])["groups"]);

    let since_start =
        result["time"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_millisecond()
            - 1_577_836_800_000;
    let (seconds, millis) = (since_start / 1000, since_start % 1000);
    let time =
        format!("{}:{:02}:{:02}.{millis:03}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    let untried =
        |task| json!({ "problem_id": task, "num_judged": 0, "num_pending": 0, "score": 0.0 });
    let memory = json!({ "problem_id": "memory", "num_judged": 1, "num_pending": 0, "score": 60.0, "time": time });
    let leader = json!({
        "rank": 1,
        "team_id": "2",
        "score": { "score": 60.0, "time": time },
        "problems": [memory, untried("ioi2010"), untried("findpairs")],
    });
    assert_eq!(
        (&board["rows"][0], &board["state"]["started"]),
        (&leader, &json!("2020-01-01T00:00:00.000Z"))
    );
    assert_eq!(board["rows"][1]["score"], json!({ "score": 0.0, "time": null }));
    assert_eq!(served.nobody().get("/api/teams").json()[1]["name"], "Bees");

    assert_eq!(jury.result(jury.submit(PERFECT))["score"], 100.0);
    assert_eq!(jury.totals(), [("2".to_owned(), 60.0), ("1".to_owned(), 0.0)]);
}

#[test]
fn a_solution_may_be_pasted_or_have_several_files() {
    let folder = Folder::new();
    let served = folder.serve();
    let ants = folder.client(&served, "Ants");
    let source = fs::read_to_string(checkout(PERFECT)).unwrap().replace('\n', "\r\n");
    let task = ("task", None, "findpairs");
    let pasted =
        [task, ("file", Some(""), ""), ("language", None, "python"), ("source", None, &source)];
    let split =
        [task, ("file", Some("rule.py"), &source), ("file", Some("main.py"), "import rule")];
    for fields in [&pasted[..], &split] {
        let id = ants.try_upload("/api/submissions", fields).unwrap().id();
        assert_eq!(ants.result(id)["score"], 100.0);
    }
}

#[test]
fn teams_take_turns() {
    let folder = Folder::new();
    let served = Served::start(&folder.path, &["--jobs", "1"]);
    let [ants, bees, jury] = folder.clients(&served);
    let ids = [&ants, &ants, &ants, &bees, &bees]
        .map(|team| team.upload("memory", "quits.py", "pass").id());
    ids.iter().for_each(|&id| drop(jury.result(id)));
    // A rejudge puts all five in the queue at one moment.
    jury.post("/jury/rejudge", &[("task", "all")]).expect(303);
    ids.iter().for_each(|&id| drop(jury.result(id)));
    let sql = "SELECT group_concat(submission ORDER BY id) FROM judgements WHERE id > 5";
    let order: String = folder.database().query_one(sql, [], |row| row.get(0)).unwrap();
    assert!(["1,4,2,5,3", "4,1,5,2,3"].contains(&order.as_str()), "{order}");
}

#[test]
fn a_rejudge_keeps_the_old_result_and_moves_the_board() {
    let folder = Folder::new();
    let served = folder.serve();
    let ants = folder.client(&served, "Ants");
    let (flawed, perfect) = (ants.submit(FLAWED), ants.submit(PERFECT));
    ants.result(perfect);
    let partial = ants.result(flawed)["score"].as_f64().unwrap();
    drop(served);

    let served = folder.configure("[judging.tasks.findpairs.points]\nedge = 15").serve();
    let jury = folder.client(&served, "jury");
    let decide = |action| {
        drop(jury.post(&format!("/jury/submissions/{perfect}"), &[("action", action)]).expect(303))
    };
    decide("rejudge");
    let result = jury.result(perfect);
    let scores: Vec<&Value> =
        result["judgements"].as_array().unwrap().iter().map(|it| &it["score"]).collect();
    assert_eq!(scores, [75.0, 100.0]);
    assert_eq!(jury.totals()[0].1, 75.0_f64.max(partial));
    jury.get(&format!("/submissions/{perfect}?result=2")).says(200, ">100</strong>");

    decide("set-aside");
    assert_eq!(
        (jury.totals()[0].1, &jury.submission(perfect)["set_aside"]),
        (partial, &json!(true))
    );
    decide("restore");
    assert_eq!(jury.totals()[0].1, 75.0_f64.max(partial));
}

#[test]
fn a_fault_of_the_host_leaves_the_submission_waiting_until_it_is_mended() {
    let folder = Folder::new();
    let tool = folder.scratch.file("tools/bin/README", "").with_file_name("late-sh");
    let language = format!(
        "[judging.languages.shell]\nname = 'Shell'\nextensions = ['sh']\ntool = '{}'\nrun = ['{{tool}}', '{{main}}']",
        tool.display()
    );
    let served = folder.configure(&language).serve();
    let [ants, _, jury] = folder.clients(&served);
    let id = ants.upload("memory", "quits.sh", "exit 0\n").id();
    eventually(|| jury.get("/jury").body.contains("late-sh").then_some(()));
    assert_eq!(ants.result(ants.submit(PERFECT))["score"], 100.0);
    let waiting = ants.submission(id);
    assert!(waiting["status"] != "done" && waiting["verdict"].is_null(), "{waiting}");
    assert!(
        !ants
            .get(&format!("/submissions/{id}"))
            .says(200, "no fault of yours")
            .body
            .contains("late-sh")
    );

    fs::copy("/bin/sh", &tool).unwrap();
    jury.post("/jury/retry", &[]).expect(303);
    assert_eq!(ants.result(id)["verdict"], "unfinished");
    assert!(!jury.get("/jury").body.contains("could not judge"));
}
