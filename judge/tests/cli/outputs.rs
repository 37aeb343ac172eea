//! No output replaces an input.

use crate::support::{Scratch, checkout, judge, stderr_of};
use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use walkdir::WalkDir;

fn workplace() -> Scratch {
    let scratch = Scratch::new();
    let solution = fs::read(checkout("solutions/memory/accepted/optimal.c")).unwrap();
    for name in ["bot.c", "folder/bot.c"] {
        scratch.file(name, &solution);
    }
    for name in ["folder/notes/plan.md", "weights/table.txt", "outside.txt", "saved.json"] {
        scratch.file(name, "mine");
    }
    scratch.file("cases.csv", "AA,1");
    scratch.file("judge.toml", "time-limit = 3");
    let program = scratch.file("bin/own-bot", "#!/bin/sh");
    fs::set_permissions(program, fs::Permissions::from_mode(0o755)).unwrap();
    let at = |name| scratch.path().join(name);
    let links = [
        ("to-cases", "cases.csv"),
        ("to-plan", "folder/notes/plan.md"),
        ("to-folder", "folder"),
        ("folder/leads-out", "../outside.txt"),
    ];
    for (link, target) in links {
        symlink(target, at(link)).unwrap();
    }
    fs::hard_link(at("cases.csv"), at("same-cases")).unwrap();
    scratch
}

fn contents(scratch: &Scratch) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = WalkDir::new(scratch.path()).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

#[test]
fn an_input_is_refused_as_an_output_by_every_name() {
    let scratch = workplace();
    let before = contents(&scratch);
    let table = [
        ("bot.c", "./folder/../bot.c"),
        ("bot.c --testdata cases.csv", "cases.csv"),
        ("bot.c --testdata cases.csv", "to-cases"),
        ("bot.c --testdata to-cases", "cases.csv"),
        ("bot.c --testdata cases.csv", "same-cases"),
        ("bot.c --config judge.toml", "judge.toml"),
        ("saved.json", "saved.json"),
        ("folder", "folder/bot.c"),
        ("folder", "to-plan"),
        ("folder", "to-folder/notes/plan.md"),
        ("folder", "folder/leads-out"),
        ("to-folder", "folder/notes/plan.md"),
        ("--command own-bot", "bin/own-bot"),
        ("--command 'own-bot outside.txt'", "outside.txt"),
        ("--command own-bot --allow-read weights", "weights/table.txt"),
    ];
    for (inputs, output) in table {
        for line in [
            format!("run {inputs} --output {output}"),
            format!("run {inputs} --also junit={output}"),
            format!("compare bot.c {inputs} --output {output}"),
            format!("replay {inputs} --output {output}"),
        ] {
            let mut command = judge();
            command.current_dir(scratch.path()).env("PATH", scratch.path().join("bin"));
            let said = stderr_of(command.args(shlex::split(&line).unwrap()), 2);
            assert!(said.contains("one of this command's inputs"), "{line}: {said}");
        }
    }
    assert_eq!(contents(&scratch), before);
}

#[test]
fn a_new_file_in_a_solutions_folder_and_any_other_file_may_be_written() {
    let scratch = workplace();
    for output in ["folder/report.txt", "outside.txt"] {
        let arguments = ["run", "folder", "--games", "1", "--output", output];
        judge().current_dir(scratch.path()).args(arguments).assert().success();
        let report = fs::read_to_string(scratch.path().join(output)).unwrap();
        assert!(report.contains("accepted"), "{report}");
    }
}

#[test]
fn the_sheet_that_grade_reads_is_not_the_one_that_it_writes() {
    let scratch = workplace();
    scratch.file("class/ann_1_9_bot.c", fs::read(scratch.path().join("bot.c")).unwrap());
    scratch.file("sheet.csv", "Student,ID,Section,Lab (7)\nPoints Possible,,,10\nAnn,1,S,\n");
    let grade = |sheet| {
        let mut command = judge();
        let arguments = ["grade", "class", "--out", "out", "--gradebook", sheet];
        command.current_dir(scratch.path()).args(arguments);
        command
    };
    grade("sheet.csv").assert().success();
    let said = stderr_of(&mut grade("out/gradebook.csv"), 2);
    assert!(said.contains("one of this command's inputs"), "{said}");
}
