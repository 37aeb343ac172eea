//! Who the students are.

use super::*;

/// The same as `scripts/soak.d/class`, at a smaller size.
#[test]
fn every_student_gets_the_right_row_in_every_layout() {
    for layout in ["moodle", "canvas", "blackboard", "plain"] {
        let desk = Desk::with(&[]);
        let class = |action: &str, file: &str| {
            let mut python = Command::new("python3");
            python.arg(checkout("judge/tests/fixtures/grade/invented_class.py"));
            python.args([action, layout, "28", file]).current_dir(desk.0.path()).assert().success();
        };
        class("make", "download.zip");
        desk.command("download.zip", &[]).assert().success();
        class("check", "out/grades.csv");
        let pages: BTreeMap<_, _> =
            desk.rows().into_iter().map(|row| (row["feedback"].clone(), row)).collect();
        assert_eq!(pages.len(), 28);
        for (page, row) in pages {
            assert_says(&desk.read(&format!("out/{page}")), &row["verdict"]);
        }
    }
}

#[test]
fn a_plain_class_has_a_student_for_each_file_folder_and_zip() {
    let wrong = illegal();
    let desk = Desk::with(&[
        ("ann.py", &wrong),
        ("ann.pdf", ""),
        ("Ann/main.py", &wrong),
        ("bo.j.pdf", ""),
        ("cy/.git/config", ""),
        ("README.md", ""),
        (".DS_Store", ""),
    ]);
    desk.hand_in("di.zip", zipped(&[("x\\main.py", wrong.as_bytes())]));
    assert_says(&desk.grade(&[]), "left out `README.md`");
    let expected = [
        "Ann|illegal-move|0|main.py",
        "ann|illegal-move|0|ann.py",
        "bo.j|no-submission|0|",
        "cy|no-submission|0|",
        "di|illegal-move|0|di.zip/x/main.py",
    ];
    assert_eq!(desk.columns(&["id", "verdict", "score", "file"]), expected);
    assert_eq!(desk.columns(&["feedback"])[..2], ["feedback/Ann+1.html", "feedback/ann+2.html"]);
}

#[test]
fn the_layout_is_told_from_the_names() {
    for (files, ids) in [
        (&["ann_2027_01_x.pdf", "bo_2027_01_x.pdf"][..], "ann_2027_01_x bo_2027_01_x"),
        (&["hw_1_2_ann.pdf", "hw_1_2_bo.pdf"], "hw_1_2_ann hw_1_2_bo"),
        (&["ann/run_1_2_a.txt", "bo/x.pdf", "cy/x.pdf"], "ann bo cy"),
        (&["ann_7_90_x.pdf"], "7"),
        (&["ann_7_90_x.pdf", "bo_8_text.html", "cy.pdf"], "7 8 cy"),
        (&["a/Ann_7_assignsubmission_file/x.pdf", "b/Bo_8_assignsubmission_file/x.pdf"], "7 8"),
        (&["Ann_7_assignsubmission_file/x.pdf", "Ann_7_assignsubmission_file/y.pdf"], "7"),
        (&["ann_7_90_x.pdf", "bo_8_91_run_2027-03-01-09-30-00.txt"], "7 8"),
        (&["ann_7_90_x.pdf", "bo_8_91_Ann_7_assignsubmission_file_x.pdf"], "7 8"),
        (&["ann/x.pdf", "bo/Ann_7_assignsubmission_file/x.pdf"], "ann bo"),
        (&["wrapper/ann.pdf", "wrapper/bo.pdf"], "ann bo"),
        (&["ann/main.pdf", "ann/report.pdf"], "ann"),
        (&["ann/.git/config", "ann/a.pdf", "ann/b.pdf"], "ann"),
        (
            &["H_1_a_b_attempt_2027-03-01-09-00-00_x.pdf", "H_1_c_attempt_2027-03-01-09-00-00_x"],
            "a_b c",
        ),
    ] {
        let desk = Desk::with(&Vec::from_iter(files.iter().map(|name| (*name, ""))));
        desk.grade(&[]);
        assert_eq!(desk.columns(&["id"]).join(" "), ids);
    }
    let desk = Desk::with(&[("ann_7_90_x.pdf", "")]);
    desk.grade(&["--layout", "plain"]);
    assert_eq!(desk.columns(&["id"]), ["ann_7_90_x"]);
}

#[test]
fn an_unclear_layout_is_refused() {
    for (files, cause, layout, ids) in [
        (
            &["ann_7_90_x.pdf", "bo.pdf"][..],
            "could be in the Canvas layout or in the plain one: say which with --layout",
            "canvas",
            "7 bo",
        ),
        (
            &["ann_7_90_run_2027-03-01-09-30-00.txt"],
            "in the Blackboard layout or in the Canvas one",
            "canvas",
            "7",
        ),
        (&["hw/ann.pdf", "hw/bo.pdf", "hw/main.pdf"], "the class or one student's", "plain", "hw"),
        (
            &["a/A_7_assignsubmission_file/x", "b/B_8_assignsubmission_file/x", "cy/x"],
            "one student's or a download of its own",
            "moodle",
            "7 8 cy",
        ),
    ] {
        let desk = Desk::with(&Vec::from_iter(files.iter().map(|name| (*name, ""))));
        assert_says(&desk.refusal(&[]), cause);
        assert!(!desk.has("out"));
        desk.grade(&["--layout", layout]);
        assert_eq!(desk.columns(&["id"]).join(" "), ids);
    }
}

#[test]
fn blackboard_attempts_are_late_after_the_deadline() {
    let desk = Desk::with(&[
        ("HW_ann_attempt_2027-03-01-23-59-30.txt", "\u{feff}Name: Ann (Annie) Roe (ann)\r\n"),
        ("HW_bo_attempt_2027-03-01-08-00-00_a.py", &illegal()),
        ("HW_bo_attempt_2027-03-02-00-00-00_a.pdf", ""),
    ]);
    desk.grade(&["--due", "2027-03-01"]);
    let expected =
        ["Ann (Annie) Roe|no|no-submission|", "bo|yes|no-submission|the last of 2 attempts counts"];
    assert_eq!(desk.columns(&["name", "late", "verdict", "notes"]), expected);
    desk.grade(&["--due", "2027-03-01 17:00"]);
    assert_eq!(desk.columns(&["late"]), ["yes", "yes"]);
    assert_says(&Desk::with(&[("a.pdf", "")]).refusal(&["--due", "2027-03-01"]), "for Blackboard");
}

#[test]
fn what_is_no_class_is_refused_by_name() {
    let desk = Desk::with(&[(".DS_Store", "")]);
    assert_says(&desk.refusal(&[]), "class holds no student's file or folder");
    let whole = zipped(&[("ann.py", b"print()")]);
    desk.0.file("cut.zip", &whole[..whole.len() / 2]);
    for (input, cause) in [("cut.zip", "cut.zip is neither"), ("gone", "cannot read gone")] {
        assert_says(&stderr_of(&mut desk.command(input, &[]), 2), cause);
    }
    assert!(!desk.has("out"));
}

#[test]
fn the_summary_and_the_json_keep_their_form() {
    let desk = Desk::with(&[("roezoë_LATE_7_90_a.py", &illegal()), ("li_8_91_a.rar", "")]);
    desk.0.file("judge.toml", "seed = 5\n[tasks.memory.points]\nscale = 0");
    let summary = desk.grade(&["--config", "judge.toml"]);
    let mut results: serde_json::Value =
        serde_json::from_str(&desk.read("out/results.json")).unwrap();
    results["sandbox"].take();
    insta::assert_snapshot!(format!("{summary}\n{}\n{results:#}", desk.read("out/grades.csv")));
}
