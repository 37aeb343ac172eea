//! What students and teams see of public and of secret tests.

use super::{CURRENT, Package, SUM};
use crate::contest::host::{Folder, eventually};
use crate::support::{assert_harmless, judge, stderr_of, stdout_of};
use std::fs;

/// Each stands for one thing that only the problem's owner may see of a secret test.
const SECRETS: [&str; 6] =
    ["7000001", "14000003", "OUT7000001", "ERR7000001", "JUDGES", "DESCRIBED"];
const FOR_ALL: [&str; 2] = ["TEAMS", "HINTED"];
const LEAK: &str =
    "import sys\na, b = map(int, input().split())\nprint(f'ERR{a}', file=sys.stderr)\n";

fn telling() -> Package {
    let package = Package::sum(CURRENT);
    package.file("data/secret/2.yaml", "hint: HINTED\ndescription: DESCRIBED");
    package.validator("if input() == answer.strip(): sys.exit(42)\ntell('teammessage.txt', 'TEAMS'); tell('judgemessage.txt', 'JUDGES'); sys.exit(43)");
    package
}

fn wrong() -> String {
    format!("{LEAK}print(a + b if a < 100 else f'OUT{{a}}')")
}

fn crashing() -> String {
    format!("{LEAK}if a > 100: raise ValueError(a)\nprint(a + b)")
}

#[track_caller]
fn assert_concealed(shown: &str) {
    assert!(shown.contains("secret/2") && shown.contains("HINTED"), "{shown}");
    SECRETS
        .iter()
        .chain(&["ValueError"])
        .for_each(|secret| assert!(!shown.contains(secret), "{secret} in {shown}"));
}

#[track_caller]
fn assert_whole(shown: &str) {
    SECRETS
        .iter()
        .chain(&FOR_ALL)
        .for_each(|word| assert!(shown.contains(word), "no {word} in {shown}"));
}

#[test]
fn the_owner_sees_all_and_a_lower_level_shows_what_a_student_would() {
    let package = telling();
    for format in ["text", "json", "html", "markdown", "junit"] {
        assert_whole(&stdout_of(
            package.command("run", "a.py", &wrong()).args(["--format", format]),
            1,
        ));
        for (level, source) in [("case", wrong()), ("verdict", wrong()), ("case", crashing())] {
            assert_concealed(&stdout_of(
                package.command("run", "a.py", &source).args([
                    "--format",
                    format,
                    "--feedback",
                    level,
                ]),
                1,
            ));
        }
    }
    let for_platform = stdout_of(
        package.command("run", "a.py", &wrong()).args([
            "--format",
            "gradescope",
            "--feedback",
            "full",
        ]),
        1,
    );
    assert_concealed(&for_platform);
    assert!(for_platform.contains("TEAMS"));
}

#[test]
fn a_public_test_is_shown_in_full_at_every_level() {
    let package = telling();
    package.file("data/secret/2.yaml", "hint: HINTED\nfull_feedback: true");
    let shown =
        stdout_of(package.command("run", "a.py", &wrong()).args(["--feedback", "verdict"]), 1);
    SECRETS[..5].iter().for_each(|word| assert!(shown.contains(word), "no {word} in {shown}"));
}

#[test]
fn a_packages_text_stays_text() {
    let hostile = "<script>alert(1)</script>\x1b[2J\n::error::x ##[error]";
    let package = Package::bare(CURRENT);
    package
        .test("sample/1", hostile, hostile)
        .test("secret/1", "", "")
        .file("data/sample/1.hint", hostile);
    let source =
        "import sys; text = sys.stdin.read(); print('x', text); print(text, file=sys.stderr)";
    assert_harmless(&stdout_of(&mut package.command("run", "a.py", source), 1));
    let page = stdout_of(package.command("run", "a.py", source).args(["--format", "html"]), 1);
    assert!(!page.contains("<script>alert") && page.contains("alert(1)"));
}

#[test]
fn a_class_sees_no_secret_and_gets_no_grade_from_a_broken_validator() {
    let package = telling();
    for (name, source) in
        [("ada", SUM.to_owned()), ("bo", wrong()), ("cy", crashing()), ("di", "print()\n".into())]
    {
        package.scratch.file(&format!("class/{name}.py"), source);
    }
    let grade = || {
        let mut command = judge();
        command
            .current_dir(package.scratch.path())
            .args(["grade", "class", "--task", "sum", "--out", "out"]);
        command
    };
    let read =
        |name: &str| fs::read_to_string(package.scratch.path().join("out").join(name)).unwrap();
    grade().assert().success();
    assert!(
        read("grades.csv").contains("ada,100,100,accepted")
            && read("grades.csv").contains("bo,0,100,wrong-answer")
    );
    let own_source = regex_lite::Regex::new("<li>[^<]*ValueError\\(a\\)</li>").unwrap();
    for name in ["bo", "cy"] {
        assert_concealed(&own_source.replace(&read(&format!("feedback/{name}.html")), ""));
    }

    package.validator(
        "print('JUDGES', file=sys.stderr); sys.exit(42 if int(input()) == int(answer) else 43)",
    );
    assert!(stderr_of(&mut grade(), 2).contains("JUDGES"));
    assert!(
        read("grades.csv").contains("ada,100,100,accepted")
            && read("grades.csv").contains("di,,100,not-graded")
    );
    assert!(!read("feedback/di.html").contains("JUDGES"));
}

#[test]
fn teams_see_no_secret_even_after_the_end_and_a_fault_waits_for_the_jury() {
    let (package, folder) = (telling(), Folder::new());
    let served = folder.configure(&format!("tasks = [{:?}, 'memory']", package.path)).serve();
    let [ants, bees, jury] = folder.clients(&served);
    let (rejected, held) =
        (ants.upload("sum", "a.py", &wrong()).id(), ants.upload("sum", "b.py", "pass").id());
    assert_eq!(bees.result(bees.upload("sum", "a.py", SUM).id())["score"], 100.0);
    assert_eq!(ants.result(rejected)["verdict"], "wrong-answer");
    eventually(|| jury.get("/jury").body.contains("EOFError").then_some(()));
    assert_ne!(ants.submission(held)["status"], "done");
    assert!(!ants.get(&format!("/submissions/{held}")).body.contains("EOFError"));
    ants.upload(package.path.with_file_name("other").to_str().unwrap(), "a.py", SUM).expect(400);
    jury.set_clock("end");
    for path in [format!("/submissions/{rejected}"), format!("/api/submissions/{rejected}")] {
        let seen = ants.get(&path).body;
        assert_concealed(&seen);
        assert!(!seen.contains(package.path.to_str().unwrap()));
        assert_whole(&jury.get(&path).body);
    }
}
