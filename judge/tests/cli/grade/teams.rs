//! Work that was handed in by teams.

use super::*;

/// Each team's number is that of a participant in another team.
fn moodle(default_team: &str) -> Desk {
    Desk::with(&[
        ("RD Ω_2_assignsubmission_file/a.c", &optimal()),
        ("Red team_1_assignsubmission_file/a.py", &illegal()),
        (&format!("{default_team}_assignsubmission_file/a.c"), &optimal()),
    ])
}

#[test]
fn each_member_gets_the_teams_grade_in_any_language() {
    for (headings, default_team) in [
        ("Identifier,Full name,Status,Group,Grade,Maximum Grade", "Default group"),
        ("Tunniste,Koko nimi,Tila,Ryhmä,Arvosana,Korkein arvosana", "Oletusryhmä"),
        ("ID,氏名,ステータス,グループ,評点,最大評点", "デフォルトグループ"),
    ] {
        let sheet = |[red, lab, default]: [&str; 3]| {
            format!(
                "{headings}\nP1,Ann Roe,x,R&amp;D Ω,{lab},5\nP2,Bo Li,x,Red_team,{red},5\n\
                 P3,Cy Fox,x,Red_team,{red},5\nP4,Di Ng,x,{default_team},{default},5\n\
                 P5,Ed Poe,x,Blue,,5\n"
            )
        };
        assert_eq!(moodle(default_team).fill(&sheet([""; 3]), &[]).0, sheet(["0", "5", "5"]));
    }
}

#[test]
fn a_teams_number_is_never_taken_for_a_participants() {
    let desk = Desk::with(&[
        ("A_1_assignsubmission_file/a.pdf", ""),
        ("Team Li_2_assignsubmission_file/a.pdf", ""),
    ]);
    let other_teams = "Identifier,Full name,Group,Grade\nP1,Ann Roe,Red,\nP2,Bo Li,Red,\n";
    let (new, summary) = desk.fill(other_teams, &[]);
    assert_eq!(new, other_teams);
    assert_says(&summary, "Only in the download:\n  A (1)\n  Team Li (2)\n");

    let no_teams = "Identifier,Full name,Grade\nP1,Ann Roe,\nP2,Bo Li,\n";
    let (new, summary) = desk.fill(no_teams, &[]);
    assert_eq!(new, no_teams);
    assert_says(&summary, "Team Li (2): the sheet has Bo Li under that number");
}

#[test]
fn teams_whose_folders_have_one_name_get_no_grade() {
    let desk = Desk::with(&[("AB_9_assignsubmission_file/a.pdf", "")]);
    let sheet = "Identifier,Full name,Group,Grade\nP1,Ann Roe,A/B,\nP2,Bo Li,AB,\n";
    let (new, summary) = desk.fill(sheet, &[]);
    assert_eq!(new, sheet);
    assert_says(&summary, "AB (9): it could be any of A/B, AB");
}

#[test]
fn members_copies_and_hidden_names_go_by_their_own_numbers() {
    for (names, sheet) in [
        (
            ["Red-Ann Roe", "Red-Bo Li"],
            "Identifier,Full name,Group,Grade\nP1,Ann Roe,Red,\nP2,Bo Li,Red,\n",
        ),
        (
            ["Participant"; 2],
            "Identifier,Full name,Grade\nParticipant 1,Ann Roe,\nParticipant 2,Bo Li,\n",
        ),
    ] {
        let desk = Desk::with(&[]);
        desk.hand_in(&format!("{}_1_assignsubmission_file_/a.pdf", names[0]), "");
        desk.hand_in(&format!("{}_2_assignsubmission_file_/a.pdf", names[1]), "");
        assert_eq!(desk.fill(sheet, &[]).0, sheet.replace(",\n", ",0\n"));
    }
}

#[test]
fn the_number_in_a_canvas_groups_name_is_no_students() {
    let desk = Desk::with(&[("lab_1_610_7001_a.c", &optimal())]);
    let sheet = "Student,ID,Section,Lab\n\"Roe, Ann\",1,S,\n\"Li, Bo\",610,S,\n";
    assert_eq!(desk.fill(sheet, &[]).0, sheet.replace("610,S,", "610,S,100"));

    for (files, ids) in [
        (
            &["lab_1_610_7001_a.pdf", "lab_2_LATE_620_7002_a.pdf", "lab_3_630_text.html"][..],
            "610 620 630",
        ),
        (&["lab_1_610_7001_a.pdf", "lab_2_620_7002_a.pdf", "red_630_7003_1_a.pdf"], "610 620 630"),
        (&["1_610_7001_a.pdf", "2_620_7002_a.pdf"], "610 620"),
        (&["ann_610_7001_620_7002_a.pdf", "bo_620_7002_a.pdf"], "610 620"),
    ] {
        let desk = Desk::with(&Vec::from_iter(files.iter().map(|name| (*name, ""))));
        desk.grade(&[]);
        assert_eq!(desk.columns(&["id"]).join(" "), ids);
    }
}
