//! Results of a problem that is not at hand, with nested groups and no known maximum.

use crate::contest::host::{Folder, PERFECT};
use crate::support::*;
use serde_json::{Value, json};
use std::path::PathBuf;

fn saved(scratch: &Scratch, name: &str, digest: &str, verdicts: [&str; 2]) -> PathBuf {
    let names = ["secret/small/01", "secret/large/02"];
    let tests = names
        .iter()
        .zip(verdicts)
        .map(|(name, verdict)| json!({"name": name, "verdict": verdict, "score": 2.5}));
    let failed = verdicts.iter().position(|verdict| *verdict != "accepted");
    let result = json!({
        "solution": name, "task": "two-sum", "digest": digest, "language": "c", "form": "protocol",
        "verdict": failed.map_or("accepted", |index| verdicts[index]), "message": "",
        "score": 250.5, "max_score": null, "tests": Vec::from_iter(tests),
        "groups": [{"name": "secret/small", "score": 250.5, "max_score": null, "note": "<b>noted"}],
        "failure": failed.map(|index| json!({"game": names[index], "stderr": "its last words"})),
        "a_field_of_its_own": [1, 2],
        "limits": {"cpu_seconds": 1, "memory_mib": 512},
        "timing": {"build_seconds": 0, "play_seconds": 0, "cpu_seconds": 0, "peak_memory_mib": 0},
    });
    let report = json!({"schema": 1, "seed": "1", "sandbox": "none", "plan": {"kind": "standard"}, "feedback": "full", "results": [result]});
    scratch.file(name, report.to_string())
}

#[test]
fn a_saved_report_opens_and_shows() {
    let scratch = Scratch::new();
    let path = saved(&scratch, "bot.json", "d1", ["accepted", "time-limit"]);
    insta::assert_snapshot!(stdout_of(judge().arg("replay").arg(&path), 1));
    let terse = stdout_of(judge().arg("replay").arg(&path).args(["--feedback", "verdict"]), 1);
    assert!(terse.contains("250.5") && !terse.contains("last words"), "{terse}");
    let page = stdout_of(judge().arg("replay").arg(&path).args(["--format", "html"]), 1);
    assert!(page.contains("Failing test: secret/large/02") && !page.contains("<b>noted"), "{page}");
}

#[test]
fn two_saved_reports_are_compared_by_the_names_of_their_tests() {
    let scratch = Scratch::new();
    let old = saved(&scratch, "old.json", "d1", ["wrong-answer", "accepted"]);
    let compare = |digest, options: &[&str]| {
        let new = saved(&scratch, "new.json", digest, ["accepted", "wrong-answer"]);
        judge().arg("compare").args([&old, &new]).args(options).output().unwrap()
    };
    let report: Value =
        serde_json::from_slice(&compare("d1", &["--format", "json"]).stdout).unwrap();
    let expected =
        json!({"total": 2, "lost": 1, "gained": 1, "shortest_lost": ["secret/large/02"]});
    assert_eq!(report["comparisons"][0]["cases"], expected);
    for format in ["text", "junit", "markdown", "html"] {
        let output = compare("d1", &["--format", format]);
        assert!(
            output.status.code() == Some(1) && format!("{output:?}").contains("two-sum"),
            "{output:?}"
        );
    }
    assert!(format!("{:?}", compare("d2", &[])).contains("different versions of the task two-sum"));
    let live = stderr_of(judge().arg("compare").arg(&old).args(["--command", "true"]), 2);
    assert!(live.contains("there is no task `two-sum`"), "{live}");
}

#[test]
fn one_unknown_task_in_a_contest_fails_no_query() {
    let folder = Folder::new();
    let served = folder.serve();
    let ants = folder.client(&served, "Ants");
    let ids = [(); 3].map(|()| ants.submit(PERFECT));
    ids.iter().for_each(|id| drop(ants.result(*id)));
    drop(served);
    let changes = "UPDATE submissions SET task = 'two-sum', waiting = id - 1 WHERE id < 3;
        UPDATE outcomes SET json = json_set(json, '$.task', 'two-sum') WHERE judgement =
            (SELECT judgement FROM submissions WHERE id = 1);";
    folder.database().execute_batch(changes).unwrap();
    let served = folder.serve();
    let [ants, _, jury] = folder.clients(&served);
    assert_eq!(ants.result(ants.submit(PERFECT))["score"], 100.0);
    assert_eq!(ants.totals()[0], ("1".to_owned(), 100.0));
    ants.get("/").says(200, "two-sum");
    ants.get("/submissions/1").says(200, "examples").says(200, "The task has changed");
    assert!(!ants.get("/submissions/3").expect(200).body.contains("The task has changed"));
    jury.get("/submissions/2").says(200, "there is no task `two-sum`");
    folder.export();
}
