//! The sheet of `--adjust`.

use super::*;

fn class() -> Desk {
    Desk::with(&[("007.py", &illegal()), ("Zoë.py", &illegal()), ("cy.rar", "")])
}

fn adjust(desk: &Desk, sheet: &str) -> String {
    desk.0.file("adjust.csv", sheet);
    desk.grade(&["--adjust", "adjust.csv"])
}

#[test]
fn a_sheet_gives_the_same_however_it_was_saved() {
    for sheet in [
        "id,points,bonus,comment\n007,7.5,,\nZoë,50,-2,\"Good, mostly\"\ncy,20,,\n",
        "\u{feff}Week 3;;;\r\n\r\nName;ID;Bonus;Points;Comments\r\nJo;7;;7,5;\r\n;;;;\r\n;ZOË;−2;50,0;Good, mostly\r\n; cy ;;20\r\n",
    ] {
        let desk = class();
        assert!(!adjust(&desk, sheet).contains("until you have looked"));
        let expected = ["007|7.5|0|", "cy|20||", "Zoë|48|0|Good, mostly"];
        assert_eq!(desk.columns(&["id", "score", "judge_score", "comment"]), expected);
    }
}

#[test]
fn only_an_empty_cell_withdraws_a_decision_and_that_is_said() {
    let desk = class();
    adjust(&desk, "id,points,bonus\n007,10,1\nZoë,20,2\n");
    assert_says(
        &adjust(&desk, "id,bonus,pionts\n007,,5\n"),
        "Decisions withdrawn:\n  007: bonus 1\n",
    );
    assert_eq!(desk.columns(&["score"]), ["10", "", "22"]);
    assert_says(&desk.read("out/index.html"), "were not read: <code>pionts</code>");

    // A decision hides no change of the judge's own score.
    desk.hand_in("007.py", sample("memory/accepted/optimal.py"));
    assert_says(&desk.grade(&[]), "007: still 10, though the judge's score went 0 → 100");
    let own_table = desk.read("out/grades.csv");
    assert!(!adjust(&desk, &own_table).contains("Changed"));
}

#[test]
fn a_bad_sheet_is_refused_and_changes_nothing() {
    let desk = class();
    adjust(&desk, "id,points\n007,10\n");
    for (sheet, cause) in [
        ("id,points\n007,1\nzed,5\n", "adjust.csv, line 3: nobody in the class has the id `zed`"),
        ("id,points\nagent007,5\n", "nobody in the class"),
        ("id,points\n,5\n", "line 2: this row has no id"),
        ("id,points\n007,1\n7,2\n", "line 3: `007` is also on line 2"),
        ("id,points\n007,101\n", "`points` are out of 100"),
        ("id,points\n007,-1\n", "only a bonus can be negative"),
        ("id,points\n007,80%\n", "`80%` cannot be read"),
        ("id,due\n007,3/4/2027\n", "it could be 2027-03-04 or 2027-04-03"),
        ("id,score\n007,1\n", "has no header row with `id` and any of"),
    ] {
        desk.0.file("adjust.csv", sheet);
        assert_says(&desk.refusal(&["--adjust", "adjust.csv"]), cause);
    }
    desk.grade(&[]);
    assert_eq!(desk.columns(&["score"]), ["10", "", "0"]);
}
