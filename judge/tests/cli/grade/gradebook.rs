//! Filling in the teacher's own sheet.

use super::*;

fn sheet(name: &str) -> String {
    String::from_utf8(fixture(name)).unwrap()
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

/// The ways in which people save a sheet. The first four change no cell.
const FORMS: [fn(&str) -> String; 7] = [
    |text| text.replace('\n', "\r\n"),
    |text| text.replace('\n', "\n\n,,,\n"),
    |text| format!("Spring term, \"final\"\n\n{}", text.trim_end()),
    |text| format!("\u{feff}{text}"),
    |text| text.replace(',', ";").replace(".5", ",5").replace(".00", ",00"),
    |text| text.replace(',', "\t"),
    |text| text.to_uppercase(),
];

#[test]
fn the_upload_to_canvas_has_only_the_identities_and_this_assignment() {
    let (desk, sheet) = (canvas(), sheet("canvas.csv"));
    let expected = "Student,ID,SIS User ID,SIS Login ID,Section,Memory (502)\n\
        Points Possible,,,,,12.50\n\
        \"Lee, Sam\",101,0001,slee,Section A,12.5\n\
        \"Lee, Sam\",102,0002,slee2,Section B,0\n\
        \"'=Müller, Zoë\",103,0003,zoe,Section C,\n";
    for form in &FORMS[..4] {
        assert_eq!(desk.fill(&form(&sheet), &[]).0, expected);
    }
    assert_says(&desk.fill(&FORMS[4](&sheet), &[]).0, ";101;0001;slee;Section A;12,5\n");
    assert_says(&desk.fill(&FORMS[5](&sheet), &[]).0, ",101,0001,slee,Section A,12.5\n");
    assert_says(
        &desk.fill(&FORMS[6](&sheet), &[]).0,
        "Student,ID,SIS User ID,SIS Login ID,Section,",
    );
    let (_, summary) = desk.fill(&sheet, &[]);
    assert_says(&summary, "Only in the gradebook, and left as they were:\n  =Müller, Zoë (103)\n");
    assert_says(&summary, "Only in the download:\n  lee109 (109)\n");
    assert_says(&summary, "2 grades in the column `Memory (502)`, out of 12.5");
    assert_eq!(desk.columns(&["name"]), ["Lee, Sam", "Lee, Sam", "lee109"]);

    let edited = sheet.replace("Points Possible", "Mögliche Punkte") + "Total,,,,,24,0,\n";
    assert_eq!(desk.fill(&edited, &[]).0, expected.replace("Points Possible,,,,,12.50\n", ""));
    let rearranged =
        "Notes,Section,ID,Student,Lab (7),Override Score\nill,S,\"1,234\",Di,\"-1,5\",90\n";
    assert_eq!(desk.fill(rearranged, &[]).0, "Student,ID,Section,Lab (7)\nDi,1234,S,\"-1,5\"\n");
}

#[test]
fn a_moodle_worksheet_changes_only_in_its_grades_and_empty_comments() {
    let (desk, sheet) = (moodle(), sheet("moodle.csv"));
    let expected = sheet.replace("grading\",,", "grading\",12.5,").replace("late\",,", "late\",0,");
    let comment = regex_lite::Regex::new(
        r#""?<p>Score: 0 of 100\.<br>memory: illegal-move\. <code>.*?</p>"?"#,
    )
    .unwrap();
    for form in FORMS {
        let upload = desk.fill(&form(&sheet), &[]).0;
        assert_eq!(comment.find_iter(&upload).count(), 1, "{upload}");
        assert_eq!(comment.replace(&upload, ""), form(&expected).trim_start_matches('\u{feff}'));
    }
    assert_says(&desk.fill(&sheet, &[]).1, "before any feedback files");
    assert_eq!(desk.columns(&["id", "late"]), ["101|no", "102|yes", "109|"]);

    let german = "ID,Vollständiger Name,Status,Bewertung,Bestwertung\nTeilnehmer/in101,Sam Lee,x,,\"7,50\"\n";
    for options in [&["--column", "Bewertung"][..], &[]] {
        assert_eq!(desk.fill(german, options).0, german.replace(",,", ",\"7,5\","));
    }
}

#[test]
fn a_grade_that_the_judge_did_not_write_is_kept_until_it_is_told_otherwise() {
    let desk = Desk::with(&[("ANN.py", &illegal()), ("bo/a.py", &illegal()), ("3.pdf", "")]);
    desk.hand_in("di.rar", "");
    let sheet = "Student,ID,SIS Login ID,Section,Lab\n\
        A,1,ann@x.example,S,85\nB,2,bo,S,EX\nC,3,c,S,\nD,4,di,S,40\n";
    let (new, summary) = desk.fill(sheet, &[]);
    assert_eq!(new, sheet.replace("c,S,", "c,S,0"));
    let kept = "  B (2): EX, where the judge gives 0\n  D (4): 40, where the judge gives none\n";
    assert_says(
        &summary,
        &format!("replaces numbers:\n  A (1): 85, where the judge gives 0\n{kept}"),
    );
    assert_says(&summary, "with 1 grade in");
    assert_says(&desk.read("out/index.html"), "A (1): 85, where the judge gives 0");

    let (replaced, summary) = desk.fill(sheet, &["--replace-grades"]);
    assert_eq!(replaced, new.replace("85", "0"));
    assert_says(&summary, "replaced:\n  A (1): 85 → 0\n");
    assert_says(&summary, &format!("replaces numbers:\n{kept}"));
}

#[test]
fn the_judge_updates_its_own_grades_and_no_others() {
    let desk = Desk::with(&[("1.pdf", ""), ("2.pdf", ""), ("3.pdf", "")]);
    let sheet =
        |[a, b, c]: [&str; 3]| format!("Student,ID,Section,Lab\nA,1,S,{a}\nB,2,S,{b}\nC,3,S,{c}\n");
    assert_eq!(desk.fill(&sheet(["", "", "0"]), &[]).0, sheet(["0"; 3]));
    ["1.c", "2.c", "3.c"].iter().for_each(|name| desk.hand_in(name, optimal()));
    for options in [&[][..], &["--fresh"]] {
        let (new, summary) = desk.fill(&sheet(["0.00", "50.00", "0.00"]), options);
        assert_eq!(new, sheet(["100", "50.00", "0.00"]));
        assert_says(&summary, "replaced:\n  A (1): 0.00 → 100\n\n");
    }
    let set_back_by_hand = sheet(["0", "100", "100"]);
    assert_eq!(desk.fill(&set_back_by_hand, &[]).0, set_back_by_hand);
}

#[test]
fn a_locked_row_is_not_counted_as_filled() {
    for (headings, yes, no) in [
        ("Identifier,Full name,Grade,Maximum Grade,Grade can be changed", "Yes", "No"),
        ("Identifiant,Nom complet,Note,Note maximale,La note peut être modifiée", "Oui", "Non"),
        ("ID,Name,Bewertung,Bestwertung,Workflow,Bewertung kann geändert werden", "-,Ja", "-,Nein"),
    ] {
        let sheet = format!("{headings}\nP101,Sam Lee,,10,{no}\nP102,Sam Lee,,10,{yes}\n");
        let (new, summary) = moodle().fill(&sheet, &[]);
        assert_eq!(new, sheet.replace("102,Sam Lee,", "102,Sam Lee,0"));
        assert_says(&summary, "Locked in Moodle, and not filled:\n  Sam Lee (101): 10\n");
        assert_says(&summary, "with 1 grade in");
    }
}

#[test]
fn work_that_could_be_two_peoples_is_neither_ones() {
    let desk = Desk::with(&[("jo.pdf", ""), ("al.pdf", ""), ("3.pdf", ""), ("di.pdf", "")]);
    let sheet = "Student,ID,SIS Login ID,Section,Lab\n\
        A,1,jo@a.example,S,\nB,2,jo@b.example,S,\nC,3,al,S,\nD,4,di,S,\n";
    let (new, summary) = desk.fill(sheet, &[]);
    assert_eq!(new, sheet.replace("di,S,", "di,S,0"));
    assert_says(&summary, "jo: it could be any of A (1), B (2)\n");
    assert_says(&summary, "al: other work could also be that of C (3)\n");
}

#[test]
fn an_unclear_sheet_is_refused_before_any_judging() {
    let (desk, canvas) = (canvas(), sheet("canvas.csv"));
    let two_columns = canvas.replace("Memory (", "Lab (");
    for (sheet, cause) in [
        (
            &two_columns,
            "sheet.csv, line 1: say with --column which one to fill: `Essay (501)`, `Lab",
        ),
        (&canvas.replace("12.50", "\"1,000\""), "line 3: `1,000` is no clear number"),
        (&canvas.replace(",102,", ",1.02E+2,"), "line 5: `1.02E+2` is no id of Canvas's"),
        (&sheet("moodle.csv"), "line 1: this sheet is Moodle's, and the download Canvas's"),
        (&"name,mark\n".to_owned(), "sheet.csv has no header row with Canvas's"),
    ] {
        desk.0.file("sheet.csv", sheet);
        assert_says(&desk.refusal(&["--gradebook", "sheet.csv"]), cause);
        assert!(!desk.has("out"));
    }
    assert_says(&desk.fill(&two_columns, &["--column", "lab"]).0, "Section A,12.5\n");
}
