//! One assignment over a term: late work, attempts and what is uploaded.

use super::*;

const POLICY: &str = "[late]\ndue = \"2027-03-01 17:00\"\ngrace = \"15 min\"\nloss-per-day = \"10%\"\ncut-off = \"5 days\"\n";
const PEOPLE: [(&str, &str); 4] =
    [("11", "Ann Ash"), ("12", "Bo Birch"), ("13", "Cy Cole"), ("14", "Di Dale")];

/// A Moodle course, which takes each upload and gives it back in the next worksheet.
struct Course {
    desk: Desk,
    /// Each person's time of submission, grade and comment.
    rows: [[String; 3]; 4],
}

impl Course {
    fn hand_in(&mut self, person: usize, source: &str, time: &str) {
        let (id, name) = PEOPLE[person];
        self.desk.hand_in(&format!("{name}_{id}_assignsubmission_file/bot.cpp"), source);
        self.rows[person][0] = time.into();
    }

    /// Grades and uploads. Gives the grades that Moodle then has, and the summary.
    fn grade(&mut self, options: &[&str]) -> (String, String) {
        let mut sheet = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments\n".to_owned();
        for ((id, name), [time, grade, comment]) in PEOPLE.iter().zip(&self.rows) {
            let comment = comment.replace('"', "\"\"");
            sheet += &format!(
                "Participant {id},{name},Submitted,{grade},10.00,Yes,\"{time}\",-,\"{comment}\"\n"
            );
        }
        let (upload, summary) =
            self.desk.fill(&sheet, &[&["--config", "judge.toml"], options].concat());
        for (row, uploaded) in
            self.rows.iter_mut().zip(csv::Reader::from_reader(upload.as_bytes()).deserialize())
        {
            let uploaded: Row = uploaded.unwrap();
            assert_eq!(uploaded["Last modified (submission)"], row[0]);
            [row[1], row[2]] = ["Grade", "Feedback comments"].map(|name| uploaded[name].clone());
        }
        (self.rows.each_ref().map(|row| &*row[1]).join(" "), summary)
    }

    fn page_in_zip(&self, person: usize) -> String {
        let (id, name) = PEOPLE[person];
        let mut zip = zip::ZipArchive::new(
            fs::File::open(self.desk.0.path().join("out/feedback.zip")).unwrap(),
        )
        .unwrap();
        let name = format!("{}_{id}_assignsubmission_file_feedback.html", name.replace(' ', "-"));
        std::io::read_to_string(zip.by_name(&name).unwrap()).unwrap()
    }
}

#[test]
fn a_class_goes_through_lateness_an_extension_an_override_and_a_rerun() {
    let mut course = Course { desk: Desk::with(&[]), rows: Default::default() };
    course.desk.0.file("judge.toml", POLICY);
    let (best, fair) =
        (sample("memory/accepted/optimal.cpp"), sample("memory/accepted/two_pass.cpp"));
    course.hand_in(0, &best, "Monday, 1 March 2027, 5:10 PM");
    course.hand_in(1, &fair, "Monday, 1 March 2027, 9:00 AM");
    course.hand_in(2, "int main() {}", "Sunday, 28 February 2027, 9:00 AM");
    course.rows[3][0] = "-".into();
    assert_eq!(course.grade(&[]).0, "10 6 0 ");
    assert_eq!(course.desk.columns(&["late", "late_by"]), ["no|10 min", "no|", "no|"]);
    assert_says(&course.rows[1][2], "<p>Score: 60 of 100.<br>memory: accepted. Efficiency: ");
    assert_says(&course.page_in_zip(1), "Feedback for Bo Birch");

    // A better program, two days and a bit late.
    course.hand_in(1, &best, "Wednesday, 3 March 2027, 6:30 PM");
    let (grades, summary) = course.grade(&[]);
    assert_eq!(grades, "10 7 0 ");
    assert_says(&summary, "Changed since the last run:\n  Bo Birch (12): 60 → 70\n");
    let late =
        "It came 2 days 1 h 30 min after the due time, 2027-03-01 17:00, which costs 30 points.";
    assert_says(&course.rows[1][2], late);
    assert_says(&course.page_in_zip(1), late);

    course.desk.0.file("adjust.csv", "id,due\n12,2027-03-03\n");
    let (grades, summary) = course.grade(&["--adjust", "adjust.csv"]);
    assert_eq!(grades, "10 10 0 ");
    assert_says(&summary, "Bo Birch (12): 70 → 100\n");

    let sheet =
        "id,points,bonus,comment\n11,,5,\n13,45,,\"<b>Shown</b> in class, & right\"\n14,30,,\n";
    course.desk.0.file("adjust.csv", sheet);
    course.rows[0][2] = "Well done".into();
    let (grades, summary) = course.grade(&["--adjust", "adjust.csv"]);
    assert_eq!(grades, "10 10 4.5 3");
    assert_says(&summary, "as Moodle takes no more:\n  Ann Ash (11): 10.5\n");
    assert_says(&summary, "as the judge did not write them:\n  Ann Ash (11)\n");
    assert_eq!(course.rows[0][2], "Well done");
    assert_says(&course.rows[2][2], "<br>&#60;b&#62;Shown&#60;/b&#62; in class, &#38; right</p>");
    assert_says(&course.page_in_zip(2), "Your teacher has set the score to 45.");
    let table = ["105|100||5", "100|100||", "45|0|45|", "30|0|30|"];
    assert_eq!(course.desk.columns(&["score", "judge_score", "points", "bonus"]), table);

    let before = course.rows.clone();
    let (_, summary) = course.grade(&["--fresh"]);
    assert!(course.rows == before && !summary.contains("Changed"), "{summary}");

    // A worse program, and one that comes after the cut-off.
    course.hand_in(1, &fair, "Wednesday, 3 March 2027, 8:00 PM");
    course.hand_in(0, "int main() {}", "Sunday, 7 March 2027, 9:00 AM");
    let (grades, summary) = course.grade(&[]);
    assert_eq!(grades, "10 6 4.5 3");
    assert_says(&summary, "an earlier attempt counts, as the latest came after the cut-off");
    let (grades, summary) = course.grade(&["--keep", "best"]);
    assert_eq!(grades, "10 10 4.5 3");
    assert_says(&summary, "Bo Birch (12): 60 → 100\n");
    assert_says(&course.page_in_zip(1), "as the best of 3 attempts; the latest earns 60");
}

#[test]
fn the_best_of_blackboards_attempts_is_the_best_after_its_loss() {
    let attempt =
        |who: &str, day: u8| format!("Lab_{who}_attempt_2027-03-{day:02}-09-00-00_bot.cpp");
    let (best, fair) =
        (sample("memory/accepted/optimal.cpp"), sample("memory/accepted/two_pass.cpp"));
    let desk = Desk::with(&[
        (&attempt("al", 1), &fair),
        (&attempt("al", 3), &best),
        (&attempt("bo", 1), &fair),
        (&attempt("bo", 2), &best),
        (&attempt("cy", 9), &best),
    ]);
    desk.0
        .file("judge.toml", "[late]\ndue = 2027-03-01\nloss-per-day = 25\ncut-off = 2027-03-08\n");
    let scores = |keep| {
        desk.grade(&["--config", "judge.toml", "--keep", keep]);
        desk.columns(&["score", "judge_score", "late"])
    };
    assert_eq!(scores("last"), ["50|100|yes", "75|100|yes", "0|100|yes"]);
    assert_eq!(scores("best"), ["60|60|no", "75|100|yes", "0|100|yes"]);
}

#[test]
fn lateness_is_shown_and_free_by_default_and_never_guessed() {
    let desk = Desk::with(&[
        ("Al_7_assignsubmission_file_a.c", &optimal()),
        ("Bo_8_assignsubmission_file_a.c", &optimal()),
    ]);
    let sheet = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n\
        Participant 7,Al,Submitted for grading - 1 day 2 hours late,,100,\"Tuesday, 2 March 2027, 7:00 PM\"\n\
        Participant 8,Bo,\"Submitted for grading - Extension granted until: Friday, 5 March 2027, 5:00 PM\",,100,\"Thursday, 4 March 2027, 7:00 PM\"\n";
    desk.0.file("judge.toml", POLICY);
    let summary = desk.grade(&["--config", "judge.toml"]);
    assert_says(
        &summary,
        "no time to go by for 2 students (Al (7), Bo (8)), so lateness costs them nothing",
    );
    desk.fill(sheet, &[]);
    assert_eq!(desk.columns(&["score", "late", "late_by"]), ["100|yes|1 day 2 h", "100|no|"]);
    desk.fill(sheet, &["--config", "judge.toml"]);
    assert_eq!(desk.columns(&["score"]), ["80", "100"]);
    // The time is still known without the sheet.
    desk.grade(&["--config", "judge.toml", "--keep", "best"]);
    assert_eq!(desk.columns(&["score"])[0], "80");

    let canvas = Desk::with(&[("al_LATE_7_901_a.c", &optimal()), ("bo_8_902_a.c", &optimal())]);
    canvas.0.file("judge.toml", POLICY);
    assert_says(
        &canvas.grade(&["--config", "judge.toml"]),
        "no time to go by for 1 student (al (7))",
    );
    canvas.0.file("adjust.csv", "id,submitted\n7,2027-03-02 10:00\n");
    canvas.grade(&["--config", "judge.toml", "--adjust", "adjust.csv"]);
    assert_eq!(canvas.columns(&["score"]), ["90", "100"]);

    for (line, cause) in [
        ("grace = 5", "with its unit"),
        ("loss-per-day = \"150%\"", "a share"),
        ("due = \"3/4/2027\"", "could be"),
    ] {
        canvas.0.file("judge.toml", format!("[late]\n{line}\n"));
        assert_says(&canvas.refusal(&["--config", "judge.toml"]), cause);
    }
}
