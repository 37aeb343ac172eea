//! Contests of packages: making one, ranking it, and replacing a problem.

use super::host::{Folder, Served, eventually};
use super::set::{TWICE, WRONG, write_package};
use super::visits::{check_widths, press, sign_in, wait_for};
use crate::browser::Browser;
use crate::package::{SUM, higher};
use crate::support::{Scratch, judge, stderr_of};
use std::fs;

#[test]
fn a_set_is_copied_checked_and_ranked_by_icpc_rules() {
    let (folder, said) = Folder::from_set(&["--url", "cup.example.org:81/"]);
    assert!(said.contains("sum: nothing is wrong") && said.contains("not kept: E-mail"), "{said}");
    let read = |name| fs::read_to_string(folder.path.join(name)).unwrap();
    insta::assert_snapshot!(read("contest.toml").replace(&folder.seed(), "SEED"));
    assert_eq!(read("logins.html").matches("<b>http://cup.example.org:81</b>").count(), 4);

    let served = folder.serve();
    let [ants, bees, _] = folder.clients(&served);
    for source in [WRONG, "print(", SUM, WRONG] {
        ants.solve("sum", source);
    }
    bees.solve("sum", SUM);
    bees.solve("twice", WRONG);
    let minutes = |row: &String| row.split(':').nth(1).unwrap().parse::<u32>().unwrap();
    let ranking = ants.ranking();
    assert_eq!(Vec::from_iter(ranking.iter().map(|row| &row[..3])), ["2 1", "1 1", "3 0"]);
    // One failure costs 20 minutes. The syntax error and what follows the solve cost nothing.
    assert_eq!(Vec::from_iter(ranking.iter().map(|row| minutes(row) / 20)), [0, 1, 0]);
    let board = served.nobody().get("/scoreboard").says(200, "fill=\"#ff0000\"/></svg>X").body;
    assert_eq!(board.matches("good first").count(), 1);
    assert!(board.contains("North") && !board.contains("example.org"));
    ants.get("/tasks/sum").says(200, "Work out the sum").says(200, "2 s of CPU time");

    let copy = folder.back_up();
    let token = folder.token("Bees");
    drop(served);
    fs::remove_dir_all(&folder.path).unwrap();
    let served = Served::start(&copy, &[]);
    assert_eq!(served.nobody().ranking(), ranking);
    assert_eq!(served.bearing(&token).solve("twice", TWICE)["verdict"], "accepted");
}

#[test]
fn built_in_tasks_and_packages_mix_and_a_bad_one_leaves_nothing() {
    let scratch = Scratch::new();
    let new = |name: &str, task: &str| {
        let mut command = judge();
        command.current_dir(scratch.path()).args(["contest", "new", name, "--no-check", "--task"]);
        command.arg(higher()).args(["--task", task]);
        command
    };
    new("mixed", "memory").assert().success();
    let toml = fs::read_to_string(scratch.path().join("mixed/contest.toml")).unwrap();
    assert!(
        toml.contains("[\"problems/higher\", \"memory\"]") && toml.contains("ranking = \"points\""),
        "{toml}"
    );
    assert!(stderr_of(&mut new("bad", "chess"), 2).contains("there is no task `chess`"));
    assert_eq!(scratch.path().join("bad").read_dir().map_or(0, Iterator::count), 0);
}

#[test]
fn the_jury_replaces_a_problem_after_seeing_what_would_change() {
    let folder = Folder::of_packages();
    let served = folder.serve();
    let [ants, bees, _] = folder.clients(&served);
    let lucky = "print({'2': 4, '21': 42}.get(input()))";
    let id = ants.solve("twice", lucky)["id"].as_i64().unwrap();
    bees.solve("twice", TWICE);
    write_package(&folder.scratch, "mended", TWICE, [("2", "4"), ("50", "100")]);
    let mut zip = std::process::Command::new("zip");
    assert!(
        zip.args(["-qr", "mended.zip", "mended"])
            .current_dir(folder.scratch.path())
            .status()
            .unwrap()
            .success()
    );

    let browser = Browser::start();
    sign_in(&browser, &served, &folder.token("jury"));
    press(&browser, "nav [href='/jury/problems']");
    browser.type_into("[name=file]", folder.scratch.file("bad.zip", "no zip").to_str().unwrap());
    browser.click("button.primary");
    wait_for(&browser, "The zip");
    for (decision, verdict) in [("false", "accepted"), ("true", "wrong-answer")] {
        browser
            .type_into("[name=file]", folder.scratch.path().join("mended.zip").to_str().unwrap());
        press(&browser, "button.primary");
        wait_for(&browser, "2 of 2 submissions judged, and 1 would change");
        assert!(browser.text("#preview tbody").contains("Ants accepted, 100 wrong-answer, 0"));
        assert_eq!(ants.submission(id)["verdict"], "accepted");
        check_widths(&browser);
        press(&browser, &format!("[name=apply][value={decision}]"));
        assert_eq!(ants.result(id)["verdict"], verdict);
    }
    eventually(|| ants.ranking()[1].starts_with("1 0").then_some(()));
    assert_eq!(ants.solve("twice", lucky)["verdict"], "wrong-answer");
    drop(served);
    let served = folder.serve();
    assert_eq!(folder.client(&served, "Ants").solve("twice", lucky)["verdict"], "wrong-answer");
}
