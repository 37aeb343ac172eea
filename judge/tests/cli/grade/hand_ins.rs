//! The forms that a program is handed in in. One that is found whole flips card 77.

use super::*;
use serde_json::json;

const PYTHON: &str =
    "def flip(card):\n    if 1 < card:\n        print(\"faceup\", card)\nflip(77)\n";

fn notebook(cells: &[&str]) -> String {
    let code = cells.iter().map(
        |cell| json!({"cell_type": "code", "source": Vec::from_iter(cell.split_inclusive('\n'))}),
    );
    let prose = json!({"cell_type": "markdown", "source": "It flips cards."});
    json!({"cells": Vec::from_iter(std::iter::once(prose).chain(code))}).to_string()
}

#[track_caller]
fn assert_all_found(desk: &Desk, files: &[&str]) {
    desk.grade(&[]);
    desk.rows().iter().for_each(|row| assert_says(&format!("{row:?}"), "no card 77"));
    assert_eq!(desk.columns(&["file"]), files);
}

#[test]
fn a_notebook_is_judged_by_its_code_cells() {
    let (define, call) =
        PYTHON.split_once("flip(77)").map(|(all, _)| (all, "%time flip(77)")).unwrap();
    let magics = ["!pip install rich\n%load_ext autoreload", "%%bash\nls -l", "if 1:\n    !ls"];
    let c_start = "%%writefile bot.c\n#include <stdio.h>";
    let c_rest = "%%writefile -a bot.c\nint main() { puts(\"faceup 77\"); }";
    let desk = Desk::with(&[
        ("ann.ipynb", &notebook(&[&magics[..], &[define, call]].concat())),
        ("bo.ipynb", &notebook(&[c_start, c_rest, "!gcc bot.c"])),
        ("cy.ipynb.txt", &format!("\u{feff}{}", notebook(&[PYTHON]))),
        ("di/lab.ipynb", &notebook(&["from talk import *"])),
        ("di/talk.py", PYTHON),
    ]);
    assert_all_found(&desk, &["ann.ipynb", "bo.ipynb", "cy.ipynb.txt", "lab.ipynb"]);
}

#[test]
fn a_source_is_found_under_another_name() {
    let java = "public class Bot { public static void main(String[] a) { \
        System.out.println(\"faceup 77\"); } }";
    let desk = Desk::with(&[
        ("ann.py.TXT", PYTHON),
        ("bo/main.py.txt", "import talk"),
        ("bo/talk.py.txt", PYTHON),
        ("cy.txt", java),
        ("di/bot", PYTHON),
        ("ed/venv/bot.py", PYTHON),
        ("ed/venv/bin/activate_this.py", "print('faceup 1')"),
    ]);
    assert_all_found(&desk, &["ann.py.TXT", "main.py.txt", "cy.txt", "bot", "venv/bot.py"]);
    assert_eq!(desk.columns(&["notes"]), [""; 5]);
}

#[test]
fn online_text_is_judged_as_each_editor_saves_it() {
    let escaped = PYTHON.replace('<', "&lt;").replace('"', "&quot;");
    let spaced = escaped.replace("  ", "&nbsp; ");
    let paragraphs = format!("<p>{}</p>", spaced.replace('\n', "</p>\r\n<p dir=\"ltr\">"));
    let desk = Desk::with(&[]);
    for (name, body) in [
        (
            "A_1_assignsubmission_onlinetext/",
            format!("<p>Mine:</p><pre><code>{escaped}</code></pre>"),
        ),
        ("B_2_assignsubmission_onlinetext_/", paragraphs.clone()),
        ("C_3_assignsubmission_onlinetext_", spaced.replace('\n', "<br />\n")),
        (
            "D_4_assignsubmission_onlinetext/",
            format!("Hi!<br>```py<br>{}```", spaced.replace('\n', "<br>")),
        ),
        ("E_5_assignsubmission_onlinetext/", "<p>Sorry that it is late.</p>".into()),
    ] {
        desk.hand_in(
            &format!("{name}onlinetext.html"),
            format!("<html><body>{body}</body></html>"),
        );
    }
    desk.hand_in("E_5_assignsubmission_file/a.py", PYTHON);
    assert_all_found(&desk, &[&["onlinetext.html"; 4][..], &["a.py"]].concat());

    let page = format!("<title>Lab: Jo</title>\n<h1>Lab: Jo</h1>\n<div>\n  {paragraphs}\n</div>");
    assert_all_found(&Desk::with(&[("jo_7_text.html", &page)]), &["text.html"]);
}

#[test]
fn tars_gzips_and_the_zips_of_windows_are_opened() {
    let tar = tarred(&[("./hw/._bot.py", "\0"), ("./hw/bot.py", PYTHON)]);
    let desk = Desk::with(&[]);
    desk.hand_in("ann.tar.gz", gzipped(&tar));
    desk.hand_in("bo.tar", &tar);
    desk.hand_in("cy.zip", zipped(&[("a.TGZ", &gzipped(&tar))]));
    desk.hand_in("di/a.py.gz", gzipped(PYTHON.as_bytes()));
    desk.hand_in("ed.zip", fixture("deflate64.zip"));
    let tars = ["ann.tar.gz/hw/bot.py", "bo.tar/hw/bot.py", "cy.zip/a.TGZ/hw/bot.py"];
    assert_all_found(&desk, &[&tars[..], &["a.py.gz/a.py", "ed.zip/bot.py"]].concat());
    assert_eq!(desk.columns(&["id"]), ["ann", "bo", "cy", "di", "ed"]);

    desk.0.file("class.zip", fixture("deflate64.zip"));
    desk.command("class.zip", &[]).assert().success();
    assert_says(&desk.rows()[0]["message"], "no card 77");
}

#[test]
fn what_cannot_be_judged_gives_no_score_where_it_could_earn_more() {
    let (full, part) = (optimal(), sample("memory/accepted/two_pass.cpp"));
    let unfinished_cell = notebook(&[PYTHON, "flip("]);
    let cases = [
        (&[("a.7z", "")][..], "|not-graded"),
        (&[("a.ipynb", "{\"cells\": [")], "|not-graded"),
        (&[("a.ipynb", &unfinished_cell)], "|not-graded"),
        (&[("a.txt", "I call print(card) for each card.")], "|not-graded"),
        (&[("a.py.rtf", "")], "|not-graded"),
        (&[("a.exe", "MZ")], "|not-graded"),
        (&[("bot", "\x7fELF\0")], "|not-graded"),
        (&[("a.rar", ""), ("a.cpp", &part)], "|not-graded"),
        (&[("a.cs", ""), ("a.py", PYTHON)], "|not-graded"),
        (&[("a.rar", ""), ("a.c", &full)], "100|accepted"),
        (&[("a.cs", ""), ("a.cpp", &part)], "60|accepted"),
        (&[("a.exe", "MZ"), ("a.py", PYTHON)], "0|illegal-move"),
        (&[("a.pdf", ""), ("notes.txt", "I ran out of time.")], "0|no-submission"),
    ];
    let desk = Desk::with(&[]);
    for (student, (files, _)) in ('a'..).zip(cases) {
        files.iter().for_each(|(name, text)| desk.hand_in(&format!("{student}/{name}"), text));
    }
    assert_says(&desk.grade(&[]), "archives are opened; of the rest, a.cpp scores 60\n");
    assert_eq!(desk.columns(&["score", "verdict"]), cases.map(|(_, expected)| expected));

    let desk = Desk::with(&[("al_1_link.html", "<a>"), ("bo_2_text.html", "<p>See my repository")]);
    let sheet = "Student,ID,Section,Lab\nAl,1,S,\nBo,2,S,\n";
    assert_eq!(desk.fill(sheet, &[]).0, sheet);
    assert_eq!(desk.columns(&["score", "verdict"]), ["|not-graded"; 2]);
}
