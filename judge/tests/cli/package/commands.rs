//! Each command that takes a task, with a package.

use super::{CURRENT, Package, SMALL_SUM, SUM, VALIDATOR, higher};
use crate::browser::Browser;
use crate::contest::host::{Folder, Served};
use crate::support::{json_of, stderr_of, stdout_of};
use std::fs;

#[test]
fn the_printed_command_repeats_the_failing_test() {
    let package = Package::sum(CURRENT);
    let shown = stdout_of(&mut package.command("run", "a.py", SMALL_SUM), 1);
    let line = shown.lines().find_map(|line| line.trim().strip_prefix("judge ")).unwrap();
    assert_eq!(line, "replay a.py --game secret/2 --task sum");
    assert!(stdout_of(&mut package.judge(line), 1).contains("7000001 7000002"));
    assert!(
        stdout_of(&mut package.judge("replay a.py --task sum --game sum/data/secret/1.in"), 0)
            .contains("20 30")
    );
    let unknown = stderr_of(&mut package.judge("replay a.py --task sum --game 3"), 2);
    assert!(unknown.contains("one of its tests is secret/3"), "{unknown}");
    package.judge("run a.py --task sum --pairs 3").assert().code(2);
    package.judge("run a.py --task sum --output sum/data/secret/1.in").assert().code(2);
}

#[test]
fn a_saved_report_shows_without_its_package_and_serves_as_a_baseline_with_it() {
    let package = Package::sum(CURRENT);
    package.command("run", "old.py", SUM).args(["--output", "old.json"]).assert().success();
    package.command("run", "new.py", SMALL_SUM).args(["--output", "new.json"]).assert().code(1);
    assert!(
        stdout_of(&mut package.judge("run new.py --baseline old.json"), 1)
            .contains("2 lost and 0 gained, of 4")
    );
    package.test("secret/4", "1 1", "2");
    assert!(
        stderr_of(&mut package.judge("run new.py --baseline old.json"), 2)
            .contains("different versions")
    );
    fs::remove_dir_all(&package.path).unwrap();
    assert!(stdout_of(&mut package.judge("replay new.json"), 1).contains("7000001 7000002"));
    package.judge("compare old.json new.json").assert().code(1);
    package.judge("compare new.json old.json").assert().code(0);
}

#[test]
fn compare_looks_past_a_failure_that_both_share() {
    let package = Package::sum(CURRENT);
    let old = "a, b = map(int, input().split()); print(a + b if a < 100 else 0)";
    package.scratch.file("new.py", SMALL_SUM);
    let shown = stdout_of(package.command("compare", "old.py", old).arg("new.py"), 1);
    assert!(shown.contains("it loses 1 test") && shown.contains("--game secret/3"), "{shown}");
}

#[test]
fn each_starter_builds_earns_nothing_and_holds_the_statement_without_its_comments() {
    let package = Package::sum(CURRENT);
    package.file(
        "statement/problem.en.tex",
        "\\problemname{Sums}\nAdd them \\\\\n% the trick\n\\underline{both}, 5\\% of it.",
    );
    for (language, extension) in [
        ("c", "c"),
        ("cpp", "cpp"),
        ("go", "go"),
        ("java", "java"),
        ("javascript", "js"),
        ("kotlin", "kt"),
        ("python", "py"),
        ("rust", "rs"),
    ] {
        let said = stdout_of(&mut package.judge(&format!("new {language} --task sum")), 0);
        let command = format!("run sum.{extension} --task sum");
        assert!(said.contains(&command), "{said}");
        let source =
            fs::read_to_string(package.scratch.path().join(format!("sum.{extension}"))).unwrap();
        assert!(
            source.contains("Add them") && source.contains("    1 2") && !source.contains("trick"),
            "{source}"
        );
        let outcome =
            json_of(package.judge(&command).args(["--format", "json"]))["results"][0].take();
        assert_eq!(outcome["verdict"], "wrong-answer", "{outcome}");
    }
    package.file("attachments/templates/python3/own.py", "# mine\n");
    assert_eq!(stdout_of(&mut package.judge("new python --task sum -o -"), 0), "# mine\n");
}

#[test]
fn a_class_keeps_its_time_limit_and_each_file_goes_to_the_task_that_it_names() {
    let package = Package::sum("");
    package.file("submissions/accepted/quick.py", SUM);
    package.scratch.file("class/ada/sum.py", SUM);
    package.scratch.file(
        "class/ada/higher.c",
        fs::read(higher().join("submissions/accepted/halve.c")).unwrap(),
    );
    package.scratch.file("class/bo/Sum.py", SMALL_SUM);
    let grade =
        || stderr_of(package.judge("grade class --out out --task sum --task").arg(higher()), 0);
    assert!(grade().contains("so it is 1 s"));
    package.file(
        "submissions/accepted/slow.py",
        format!("import time\nwhile time.process_time() < 0.3: pass\n{SUM}"),
    );
    assert!(grade().contains("keeps the time limit of 1 s"));
    let results: serde_json::Value =
        serde_json::from_slice(&fs::read(package.scratch.path().join("out/results.json")).unwrap())
            .unwrap();
    let (ada, bo) = (&results["students"][0], &results["students"][1]["tasks"]);
    assert_eq!(
        (&ada["score"], &bo[0]["verdict"], &bo[1]["verdict"]),
        (&200.0.into(), &"wrong-answer".into(), &"no-submission".into())
    );
}

#[test]
fn a_contest_keeps_its_time_limit_and_its_backup_holds_its_packages() {
    let (package, folder) = (Package::sum(""), Folder::new());
    package
        .file("submissions/accepted/quick.py", SUM)
        .file("problem_statement/problem.tex", "Add them.");
    fs::rename(&package.path, folder.path.join("sum")).unwrap();
    drop(folder.configure("tasks = ['sum']\n[judging.tasks.sum]\npoints = { secret = 7 }").serve());
    fs::remove_dir_all(folder.path.join("sum/submissions")).unwrap();
    let copy = folder.back_up();
    let served = Served::start(&copy, &[]);
    let ants = folder.client(&served, "Ants");
    ants.get("/tasks/sum").says(200, "Add them.").says(200, "1 s of CPU time");
    assert_eq!(ants.result(ants.upload("sum", "a.py", SUM).id())["score"], 7.0);
}

#[test]
fn scores_with_no_maximum_count_relative_to_the_best_in_a_contest() {
    for (objective, expected) in
        [("min", [("1", 100.0), ("2", 25.0)]), ("max", [("2", 100.0), ("1", 25.0)])]
    {
        let package = Package::bare(&format!(
            "type: scoring\nvalidation: custom score\ngrading: {{objective: {objective}}}\nlimits: {{time_limit: 2}}"
        ));
        let body =
            "said = input()\nif said == 'no': sys.exit(43)\ntell('score.txt', said); sys.exit(42)";
        package.test("secret/1", "", "").file("output_validators/v.py", [VALIDATOR, body].concat());
        let folder = Folder::new();
        let served = folder.configure(&format!("tasks = [{:?}]", package.path)).serve();
        let [ants, bees, jury] = folder.clients(&served);
        for (team, said) in
            [(&bees, "40"), (&bees, "'no'"), (&ants, "10"), (&jury, "1"), (&jury, "999")]
        {
            team.result(team.upload("sum", "a.py", &format!("print({said})")).id());
        }
        assert_eq!(
            served.nobody().totals(),
            expected.map(|(team, points)| (team.to_owned(), points))
        );
    }
}

#[test]
fn a_failing_test_reads_well_on_a_phone() {
    let (package, browser) = (Package::bare(CURRENT), Browser::start());
    package.test("sample/1", &"9 ".repeat(400), "1\n2\n3").test("secret/1", "", "");
    package
        .command("run", "a.py", "print(1, 2, 4, sep='\\n')")
        .args(["--output", "a.html"])
        .assert()
        .code(1);
    browser.resize(360, 700);
    browser.open_file(&package.scratch.path().join("a.html"));
    assert_eq!((browser.text("mark.bad"), browser.text("mark.good")), ("4".into(), "3".into()));
    assert!(browser.fits_width());
    assert_eq!(browser.complaints(), [""; 0]);
}
