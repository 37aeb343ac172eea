//! Which of a student's files is judged, and for which task.

use super::*;

#[test]
fn an_open_choice_is_said_in_the_row() {
    let desk = Desk::with(&[
        ("ann/final.c", &optimal()),
        ("ann/draft.py", &illegal()),
        ("bo/bot.py", &illegal()),
        ("bo/old/bot.py", &illegal()),
        ("cy/bot.py", &illegal()),
        ("cy/plot.py", "print(1)"),
        ("cy/test_bot.py", "import bot\nprint('faceup 1')"),
    ]);
    assert_says(&desk.grade(&[]), "ann: ambiguous");
    let expected = [
        "100|final.c|ambiguous: 2 files could be for memory, and the best counts \
         (final.c scores 100, draft.py scores 0)",
        "0|bot.py|",
        "0|bot.py|not judged: plot.py",
    ];
    assert_eq!(desk.columns(&["score", "file", "notes"]), expected);
}

#[test]
fn a_less_likely_program_is_tried_before_anyone_gets_zero() {
    let desk = Desk::with(&[
        ("ann_1_90_starter.py", &illegal()),
        ("ann_1_91_my_test.c", &optimal()),
        ("bo_2_92_try-1.c", &optimal()),
        ("bo_2_93_try-2.c", &sample("memory/compile-error/missing_semicolon.c")),
    ]);
    desk.grade(&[]);
    assert_eq!(desk.columns(&["score", "file"]), ["100|my_test.c", "100|try-1.c"]);
    desk.rows().iter().for_each(|row| assert_says(&row["notes"], "ambiguous: 2 files"));
}

#[test]
fn programs_left_untried_mean_no_score_unless_one_has_full_marks() {
    let desk = Desk::with(&[("ann/z.py", &sample("memory/accepted/play_optimal.py"))]);
    desk.hand_in("bo/a.c", optimal());
    for (student, draft) in ["ann", "bo"].into_iter().flat_map(|one| (1..=8).map(move |n| (one, n)))
    {
        desk.hand_in(&format!("{student}/draft{draft}.py"), format!("print('faceup 9{draft}')"));
    }
    assert_says(&desk.grade(&[]), "looked:\n  ann: 9 files could be for memory, and 8 are tried");
    assert_eq!(desk.columns(&["score", "verdict"]), ["|not-graded", "100|accepted"]);
}

/// Each flips card 77 only if all of its own files, and no others, came with it.
#[test]
fn a_program_of_several_files_is_kept_whole() {
    let c_main = "#include \"../include/card.h\"\nint main() { flip(CARD); }";
    let c_flip = "#include <stdio.h>\nvoid flip(int card) { printf(\"faceup %d\\n\", card); }";
    let python_main = "from lib.talk import flip\nflip(open(__file__.replace('run.py', 'card.txt')).read())\ninput()";
    let java_main =
        "public class Main { public static void main(String[] a) { new Player().play(77); } }";
    let java_player = "class Player { void play(int n) { System.out.println(\"faceup \" + n); } }";
    let desk = Desk::with(&[
        ("Ann_1_assignsubmission_file/hw/src/main.c", c_main),
        ("Ann_1_assignsubmission_file/hw/src/flip.c", c_flip),
        ("Ann_1_assignsubmission_file/hw/include/card.h", "#define CARD 77\nvoid flip(int);"),
        ("Ann_1_assignsubmission_file/hw/tests/check.c", "int main() { return 1; }"),
        ("Bo_2_assignsubmission_file/run.py", python_main),
        ("Bo_2_assignsubmission_file/card.txt", "77"),
        ("Bo_2_assignsubmission_file/lib/__init__.py", ""),
        ("Bo_2_assignsubmission_file/lib/talk.py", "def flip(c): print('faceup', c, flush=True)"),
        ("Cy_3_assignsubmission_file_Main.java", java_main),
        ("Cy_3_assignsubmission_file_Player.java", java_player),
    ]);
    desk.grade(&[]);
    assert_eq!(desk.columns(&["file", "notes"]), ["hw/src/main.c|", "run.py|", "Main.java|"]);
    desk.rows().iter().for_each(|row| assert_says(&row["message"], "no card 77"));
}

#[test]
fn a_file_resubmitted_to_canvas_gets_its_name_back() {
    let desk = Desk::with(&[
        ("ann_7_90_main-1.py", "import talk\ntalk.flip(77)\ninput()"),
        ("ann_7_91_talk-2.py", "def flip(c): print('faceup', c, flush=True)"),
        ("bo_8_50_bot.py", "print('faceup 55')"),
        ("bo_LATE_8_92_bot-1.py", "print('faceup 77')"),
    ]);
    desk.grade(&[]);
    let expected = ["no|main-1.py|", "yes|bot-1.py|not judged: bot.py"];
    assert_eq!(desk.columns(&["late", "file", "notes"]), expected);
    desk.rows().iter().for_each(|row| assert_says(&row["message"], "no card 77"));
}

#[test]
fn each_task_finds_its_own_file_and_points() {
    let desk = Desk::with(&[
        ("ann/a.c", &optimal()),
        ("ann/b.py", &sample("findpairs/wrong-answer/misses_last_pair.py")),
        ("ann/c.c", &sample("ioi2010/illegal-move/counts_from_zero.c")),
        ("bo/a.c", &optimal()),
    ]);
    desk.0.file("judge.toml", "[tasks.findpairs.points]\nexamples = 1\ncommon = 2.5\nedge = 4");
    let tasks =
        ["--task", "memory", "--task", "findpairs", "--task", "ioi2010", "--task", "memory"];
    desk.grade(&[&tasks[..], &["--config", "judge.toml"]].concat());
    let columns = ["score", "max_score", "verdict", "findpairs_score", "ioi2010_verdict", "file"];
    let expected = [
        "102.5|207.5|wrong-answer|2.5|illegal-move|memory: a.c; findpairs: b.py; ioi2010: c.c",
        "100|207.5|no-submission|0|no-submission|memory: a.c",
    ];
    assert_eq!(desk.columns(&columns), expected);
}

#[test]
fn with_no_task_named_everyone_gets_the_commonest() {
    let class = sample("findpairs/accepted/class_formula.py");
    let desk = Desk::with(&[("ann.py", &class), ("bo.py", &class), ("cy.py", &illegal())]);
    assert_says(&desk.grade(&[]), "on findpairs");
    assert_eq!(desk.columns(&["score"]), ["100", "100", "0"]);
}
