//! Filling in the teacher's own sheet.

use super::*;

const OPTIONS: [&str; 2] = ["--gradebook", "sheet.csv"];

fn fixture(name: &str) -> String {
    fs::read_to_string(checkout("judge/tests/fixtures/grade").join(name)).unwrap()
}

/// 101 scores 100, 102 scores 0, and 109 is in no sheet.
fn class(named: fn(&str, u32) -> String) -> Desk {
    Desk::with(&[
        (&named("ann.c", 101), &optimal()),
        (&named("bo.py", 102), &illegal()),
        (&named("cy.pdf", 109), ""),
    ])
}

fn canvas() -> Desk {
    class(|file, id| format!("lee{id}_{id}_9{id}_{file}"))
}

fn moodle() -> Desk {
    class(|file, id| format!("Sam Lee_{id}_assignsubmission_file/{file}"))
}

fn filled(desk: &Desk, sheet: &str, options: &[&str]) -> (String, String) {
    desk.0.file("sheet.csv", sheet);
    let summary = desk.grade(&[&OPTIONS, options].concat());
    assert_eq!(desk.read("sheet.csv"), sheet);
    (desk.read("out/gradebook.csv").trim_start_matches('\u{feff}').to_owned(), summary)
}

/// However the sheet is saved, only its grades change.
fn check_every_form(desk: &Desk, blank: &str, expected: &str) {
    let forms: [fn(&str) -> String; 7] = [
        str::to_owned,
        |text| text.replace('\n', "\r\n"),
        |text| text.replace(',', ";").replace(".5", ",5").replace(".00", ",00"),
        |text| text.replace(',', "\t"),
        |text| text.replace('\n', "\n\n,,,\n"),
        |text| format!("Spring term, \"final\"\n\n{}", text.trim_end()),
        |text| text.to_uppercase(),
    ];
    for form in forms {
        for mark in ["", "\u{feff}"] {
            assert_eq!(filled(desk, &format!("{mark}{}", form(blank)), &[]).0, form(expected));
        }
    }
}

#[test]
fn a_canvas_sheet_changes_only_in_its_grades() {
    let (desk, sheet) = (canvas(), fixture("canvas.csv"));
    let expected = sheet.replace("A,8.00,,", "A,8.00,12.5,").replace("B,9.00,,", "B,9.00,0,");
    check_every_form(&desk, &sheet, &expected);
    let (_, summary) = filled(&desk, &sheet, &[]);
    assert_says(&summary, "Only in the gradebook, and left as they were:\n  =Müller, Zoë (103)\n");
    assert_says(&summary, "Only in the download:\n  lee109 (109)\n");
    assert_says(&summary, "2 grades in the column `Memory (502)`, out of 12.5");
    assert_eq!(desk.columns(&["name"]), ["Lee, Sam", "Lee, Sam", "lee109"]);
}

#[test]
fn a_moodle_worksheet_changes_only_in_its_grades() {
    let (desk, sheet) = (moodle(), fixture("moodle.csv"));
    let expected = sheet.replace("grading\",,", "grading\",12.5,").replace("late\",,", "late\",0,");
    check_every_form(&desk, &sheet, &expected);
    filled(&desk, &sheet, &[]);
    assert_eq!(desk.columns(&["id", "late"]), ["101|no", "102|yes", "109|"]);

    let german =
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung\nTeilnehmer/in101,A,x,,\"7,50\"\n";
    let (sheet, _) = filled(&desk, german, &["--column", "Bewertung"]);
    assert_eq!(sheet, german.replace(",,", ",\"7,5\","));
}

#[test]
fn a_team_gets_its_grade_and_not_the_participant_with_its_number() {
    let desk = Desk::with(&[("Red team_2_assignsubmission_file/a.c", &optimal())]);
    let sheet = "Identifier,Full name,Group,Grade\n\
        Participant 1,Ann,Red_team,\nParticipant 2,Bo,Blue,\nParticipant 3,Cy,Red_team,\n";
    assert_eq!(filled(&desk, sheet, &[]).0, sheet.replace("team,", "team,100"));
}

#[test]
fn earlier_grades_are_listed_and_an_excuse_is_kept() {
    let desk = Desk::with(&[("ANN.py", &illegal()), ("bo/a.py", &illegal()), ("3.pdf", "")]);
    let sheet =
        "Student,ID,SIS Login ID,Section,Lab\nA,1,ann@x.example,S,55\nB,2,bo,S,EX\nC,3.0,c,S\n";
    let (new, summary) = filled(&desk, sheet, &[]);
    assert_eq!(new, sheet.replace("55", "0").replace("c,S", "c,S,0"));
    assert_says(&summary, "replaced:\n  A (1): 55 → 0\n");
    assert_says(&summary, "no numbers:\n  B (2): EX\n");
}

#[test]
fn an_unclear_sheet_is_refused_before_any_judging() {
    let (desk, canvas) = (canvas(), fixture("canvas.csv"));
    let two_columns = canvas.replace("Memory (", "Lab (");
    for (sheet, cause) in [
        (
            &two_columns,
            "sheet.csv, line 1: say with --column which one to fill: `Essay (501)`, `Lab",
        ),
        (&canvas.replace("12.50", "\"1,000\""), "line 3: `1,000` is no clear number"),
        (&canvas.replace(",102,", ",1.02E+2,"), "line 5: `1.02E+2` is no id of Canvas's"),
        (&fixture("moodle.csv"), "line 1: this sheet is Moodle's, and the download Canvas's"),
        (&"name,mark\n".to_owned(), "sheet.csv has no header row with Canvas's"),
    ] {
        desk.0.file("sheet.csv", sheet);
        assert_says(&desk.refusal(&OPTIONS), cause);
        assert!(!desk.has("out"));
    }
    assert_says(&filled(&desk, &two_columns, &["--column", "lab"]).0, "A,8.00,12.5,");
}
