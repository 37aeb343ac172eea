//! What release 0.1.0 stored opens and carries on. Never write its fixtures again.

use crate::contest::host::{Folder, PERFECT};
use crate::support::*;
use serde_json::{Value, json};
use std::fs;
use walkdir::WalkDir;

fn copy_of_the_fixtures() -> Scratch {
    let (scratch, root) = (Scratch::new(), checkout("judge/tests/fixtures/release-0.1.0"));
    for file in WalkDir::new(&root).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap();
        scratch.file(name, fs::read(file.path()).unwrap());
    }
    scratch
}

#[test]
fn a_report_replays_and_serves_as_a_baseline_with_every_field_kept() {
    let scratch = copy_of_the_fixtures();
    let saved = scratch.path().join("games.json");
    assert!(stdout_of(judge().arg("replay").arg(&saved), 1).contains("already face up"));
    let case = stdout_of(judge().arg("replay").arg(scratch.path().join("case.json")), 1);
    assert!(case.contains("input     A---"), "{case}");

    let old: Value = serde_json::from_slice(&fs::read(&saved).unwrap()).unwrap();
    let solution = old["results"][0]["solution"].as_str().unwrap();
    let both = json_of(judge().arg("compare").arg(&saved).args([solution, "--format", "json"]));
    assert_eq!(both["comparisons"][0]["conclusion"], "no-worse");
    for (field, value) in old["results"][0].as_object().unwrap() {
        for result in both["results"].as_array().unwrap().iter().filter(|_| field != "timing") {
            let mut kept = result[field].clone();
            kept.as_object_mut().map(|fields| fields.remove("total_cpu_seconds"));
            assert_eq!(&kept, value, "{field}");
        }
    }
    let first = json!({"name": "shuffle-3-0", "verdict": "accepted", "measure": 12, "best": old["results"][0]["games"][0]["par"], "size": 3});
    assert_eq!([&both["results"][0]["tests"][0], &both["results"][1]["tests"][0]], [&first; 2]);
}

#[test]
fn a_grading_folder_is_graded_again_and_keeps_the_teachers_files() {
    let scratch = copy_of_the_fixtures();
    let read = |name: &str| fs::read_to_string(scratch.path().join(name)).unwrap();
    let before = read("grades/grades.csv");
    let grade = || {
        stdout_of(
            judge().current_dir(scratch.path()).args(["grade", "class", "--out", "grades"]),
            0,
        )
    };
    scratch.file("grades/notes.txt", "mine");
    grade();
    let after = read("grades/grades.csv");
    assert_eq!(after.lines().count(), before.lines().count());
    assert!(
        after.lines().zip(before.lines()).all(|(new, old)| new.starts_with(&format!("{old},")))
    );
    fs::rename(scratch.path().join("class/bo.py"), scratch.path().join("class/cy.py")).unwrap();
    assert!(grade().contains("1 new program"));
    assert!(read("grades/grades.csv").contains("cy,cy,0,100,illegal-move"));
    assert!(!scratch.path().join("grades/feedback/bo.html").exists());
    assert_eq!(read("grades/notes.txt"), "mine");
}

#[test]
fn a_contest_shows_its_results_and_takes_more() {
    let scratch = copy_of_the_fixtures();
    let folder = Folder { path: scratch.path().join("contest"), scratch };
    let served = folder.serve();
    let [ants, bees, jury] = folder.clients(&served);
    assert_eq!(ants.totals(), [("2".to_owned(), 50.0), ("1".to_owned(), 0.0)]);
    jury.get("/submissions/1").says(200, "already face up").says(200, "class=\"player ");
    jury.get("/submissions/2").says(200, "Shortest failing input");
    assert_eq!(bees.result(2)["result"]["groups"][0]["name"], "examples");
    let result = ants.result(ants.submit(PERFECT));
    assert_eq!(result["score"], 100.0);

    let sql = "SELECT digest, version FROM judgements JOIN outcomes ON judgement = id";
    let database = folder.database();
    let mut query = database.prepare(sql).unwrap();
    let stored: Vec<(Option<String>, u32)> =
        query.query_map([], |row| row.try_into()).unwrap().flatten().collect();
    let digest = result["result"]["digest"].as_str().map(str::to_owned);
    assert!(digest.is_some());
    assert_eq!(stored, [(None, 1), (None, 1), (digest, 1)]);
}
