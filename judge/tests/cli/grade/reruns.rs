//! A second run, and what it may touch.

use super::*;
use crate::support::process;
use std::time::Duration;

#[test]
fn only_what_is_new_is_judged() {
    let desk = Desk::with(&[("ann.c", &optimal()), ("bo.c", &optimal()), ("cy.py", &illegal())]);
    assert_says(&desk.grade(&[]), "2 new programs");
    let first = desk.read("out/grades.csv");
    assert_says(&desk.grade(&[]), "0 new programs");
    assert_eq!(desk.read("out/grades.csv"), first);

    desk.hand_in("cy.py", "print('hello')");
    desk.hand_in("di.py", illegal());
    assert_says(&desk.grade(&[]), "2 new programs");
    assert_eq!(desk.columns(&["verdict"])[2..], ["protocol-error", "illegal-move"]);

    fs::remove_file(desk.0.path().join("class/di.py")).unwrap();
    assert_says(&desk.grade(&[]), "removed, as out of date: feedback/di.html");
    assert!(!desk.has("out/feedback/di.html") && desk.has("out/feedback/cy.html"));
}

#[test]
fn a_change_of_conditions_or_a_damaged_record_means_judging_again() {
    let desk = Desk::with(&[("ann.py", &illegal())]);
    desk.0.file("judge.toml", "[tasks.memory.points]\nfinish = 1");
    for options in [
        &[][..],
        &["--fresh"],
        &["--seed", "2"],
        &["--time-limit", "3"],
        &["--memory-limit", "300"],
        &["--feedback", "verdict"],
        &["--task", "ioi2010"],
        &["--config", "judge.toml"],
    ] {
        assert_says(&desk.grade(options), "1 new program");
    }
    for record in fs::read_dir(desk.0.path().join("out/.judge-grade/outcomes")).unwrap() {
        fs::write(record.unwrap().path(), "{").unwrap();
    }
    assert_says(&desk.grade(&[]), "1 new program");
}

#[test]
fn an_interrupted_run_keeps_what_it_had_judged() {
    let desk = Desk::with(&[("ann.py", &illegal()), ("zed.py", "import time\ntime.sleep(60)")]);
    let mut command = process();
    command.args(["grade", "class", "--out", "out", "--jobs", "1", "--time-limit", "30"]);
    let mut first = command.current_dir(desk.0.path()).spawn().unwrap();
    while !desk.has("out/feedback/ann.html") && first.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    let second = desk.command("class", &[]).output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    assert_says(
        &String::from_utf8_lossy(&second.stderr),
        "another `judge grade` is writing to out",
    );
    assert!(!desk.has("out/grades.csv"));

    desk.hand_in("zed.py", "print('hello')");
    assert_says(&desk.grade(&["--time-limit", "30"]), "1 new program");
    assert_eq!(desk.columns(&["verdict"]), ["illegal-move", "protocol-error"]);
}

#[test]
fn what_the_judge_did_not_write_is_never_overwritten() {
    for name in ["grades.csv", "index.html", "results.json", "feedback/ann.html"] {
        let (desk, path) = (Desk::with(&[("ann.pdf", "")]), format!("out/{name}"));
        for _before_and_after_a_run in 0..2 {
            let own = desk.0.file(&path, "the teacher's own");
            assert_says(&desk.refusal(&[]), &format!("{path} was not written by the judge"));
            assert_eq!(desk.read(&path), "the teacher's own");
            fs::remove_file(own).unwrap();
            desk.grade(&[]);
        }
    }
}

#[test]
fn an_edited_page_outlives_its_student_and_a_link_is_not_written_through() {
    let desk = Desk::with(&[("ann.pdf", ""), ("bo.pdf", "")]);
    desk.grade(&[]);
    desk.0.file("out/feedback/bo.html", "with remarks");
    fs::remove_file(desk.0.path().join("class/bo.pdf")).unwrap();
    desk.grade(&[]);
    assert_eq!(desk.read("out/feedback/bo.html"), "with remarks");

    let (grades, moved) = (desk.0.path().join("out/grades.csv"), desk.0.path().join("moved.csv"));
    fs::rename(&grades, &moved).unwrap();
    std::os::unix::fs::symlink(&moved, &grades).unwrap();
    assert_says(&desk.refusal(&[]), "grades.csv was not written by the judge");
}

#[test]
fn results_inside_the_class_are_no_student() {
    let desk = Desk::with(&[]);
    desk.0.file("ann.pdf", "");
    desk.0.file("bo.pdf", "");
    for _ in 0..2 {
        desk.command(".", &[]).assert().success();
        assert_eq!(desk.columns(&["id"]), ["ann", "bo"]);
    }
    assert_says(&stderr_of(&mut desk.command("out", &[]), 2), "out is the class itself");
}

#[test]
fn a_fault_of_the_host_leaves_the_score_empty_until_it_is_mended() {
    let desk = Desk::with(&[("ann_1_8_a.snake", &illegal()), ("bo_2_9_a.py", &illegal())]);
    let language = |tool: &str| {
        let row = "name = 'Snake'\nextensions = ['snake']\nrun = ['{tool}']";
        desk.0.file("judge.toml", format!("[languages.snake]\ntool = '{tool}'\n{row}"));
    };
    language("no-such-compiler");
    desk.0.file("sheet.csv", "Student,ID,Section,Lab\nAnn,1,S,\nBo,2,S,\n");
    let options = ["--config", "judge.toml", "--gradebook", "sheet.csv"];
    let complaint = stderr_of(&mut desk.command("class", &options), 3);
    assert_says(&complaint, "no-such-compiler");
    assert_says(&complaint, "No score for Ann (1).");
    assert_eq!(desk.columns(&["score", "verdict"]), ["|not-graded", "0|illegal-move"]);
    assert_eq!(desk.read("out/gradebook.csv"), "Student,ID,Section,Lab\nAnn,1,S,\nBo,2,S,0\n");
    assert_says(&desk.read("out/index.html"), "No score for 1 student");

    language("true");
    desk.grade(&options);
    assert_eq!(desk.columns(&["score", "verdict"])[0], "0|unfinished");
}
