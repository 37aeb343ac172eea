//! The handout, used as a student would: unzipped, and with no judge at hand.

use crate::package::{CURRENT, Package, SMALL_SUM, SUM};
use crate::support::{Scratch, checkout, json_of, judge, outcome, stdout_of};
use assert_cmd::Command;
use std::fs;
use std::path::{Path, PathBuf};

struct Home(Scratch);

impl Home {
    fn of(task: impl AsRef<Path>) -> Home {
        let home = Home(Scratch::new());
        let mut handout = judge();
        handout.args(["handout", "--out", "handout.zip", "--task"]).arg(task.as_ref());
        handout.current_dir(home.0.path()).assert().success();
        home.shell("unzip -q handout.zip && rm handout.zip && ! command -v judge")
            .assert()
            .success();
        home
    }

    fn shell(&self, line: &str) -> Command {
        let mut command = Command::new("sh");
        let path = std::env::var("PATH").unwrap();
        let others = path.split(':').filter(|folder| !Path::new(folder).join("judge").exists());
        command
            .args(["-c", line])
            .current_dir(self.0.path())
            .env("PATH", Vec::from_iter(others).join(":"));
        command
    }

    fn tool(&self, command: &str) -> Command {
        self.shell(&format!("python3 testing_tool.py {command}"))
    }

    /// The command that runs it, with the stub that its form needs. `None` if it does not build.
    fn build(&self, source: &Path, form: &str) -> Option<String> {
        let (name, mut text) = (source.file_name()?.to_str()?, fs::read_to_string(source).unwrap());
        let (stem, extension) = name.split_once('.')?;
        let compiler = if extension == "c" { "gcc" } else { "g++" };
        let (build, run) = match (extension, form) {
            ("c" | "cpp", "protocol") => (format!("{compiler} {name}"), "./a.out".into()),
            ("c" | "cpp", "function") => (
                format!("{compiler} -Istubs -include grader.h {name} stubs/grader.c"),
                "./a.out".into(),
            ),
            ("cpp", _) => (format!("g++ -include {name} stubs/grader.cpp"), "./a.out".into()),
            ("java", "protocol") => (format!("javac {name}"), format!("java {stem}")),
            ("java", _) => {
                text = text
                    .replace("faceup(", "grader.faceup(")
                    .replace("matched(", "grader.matched(");
                (format!("javac -d . {name} stubs/grader.java"), format!("java grader {stem}"))
            }
            ("py" | "pypy", "protocol") => (":".into(), format!("python3 {name}")),
            ("py", _) => (":".into(), format!("python3 stubs/grader.py {name}")),
            ("js", _) => (":".into(), format!("node {name}")),
            ("go", _) => (format!("go build -o a.out {name}"), "./a.out".into()),
            ("rs", _) => (format!("rustc -o a.out {name}"), "./a.out".into()),
            ("kt", _) => {
                (format!("kotlinc {name} -include-runtime -d a.jar"), "java -jar a.jar".into())
            }
            other => panic!("no way to build {other:?}"),
        };
        self.0.file(name, text);
        self.shell(&build).ok().ok().map(|_| run)
    }

    /// The options that have the judge play each sample.
    fn samples(&self) -> Vec<String> {
        let read = |path: PathBuf| fs::read_to_string(path).unwrap();
        let games = self.0.path().join("samples/games.txt");
        match games.exists() {
            true => read(games).lines().map(|deck| format!("--deck={deck}")).collect(),
            false => paths(&self.0.path().join("samples/*.in"))
                .map(|it| format!("--case={}", read(it).trim()))
                .collect(),
        }
    }
}

fn paths(pattern: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    glob::glob(pattern.to_str().unwrap()).unwrap().map(Result::unwrap)
}

fn tool_agrees_with_the_judge(task: &str) {
    let (home, mut verdicts) = (Home::of(task), Vec::new());
    for source in paths(&checkout(&format!("solutions/{task}/*/*"))) {
        let (mut flips, mut judged) = (Vec::new(), serde_json::Value::Null);
        for sample in home.samples() {
            judged = outcome(&source, &["--task", task, "--time-limit", "1", &sample]);
            let game = &judged["games"][0];
            flips.push(format!("{} flips, par {}", game["flips"], game["par"]));
            if judged["verdict"] != "accepted" {
                break;
            }
        }
        let is_accepted = judged["verdict"] == "accepted";
        verdicts.push(is_accepted);
        let Some(command) = home.build(&source, judged["form"].as_str().unwrap()) else {
            assert_eq!(judged["verdict"], "compile-error", "{source:?}");
            continue;
        };
        let timeout =
            if matches!(judged["verdict"].as_str(), Some("idle" | "time-limit")) { 2 } else { 60 };
        let shown = stdout_of(
            &mut home.tool(&format!("--timeout {timeout} {command}")),
            (!is_accepted).into(),
        );
        let is_steady = !fs::read_to_string(&source).unwrap().contains("rand");
        if is_accepted && is_steady && task != "findpairs" {
            assert!(flips.iter().all(|line| shown.contains(line)), "{source:?}: {flips:?} {shown}");
        }
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn the_tool_agrees_with_the_judge_on_memory() {
    tool_agrees_with_the_judge("memory");
}

#[test]
fn the_tool_agrees_with_the_judge_on_ioi2010_and_findpairs() {
    tool_agrees_with_the_judge("ioi2010");
    tool_agrees_with_the_judge("findpairs");
}

#[test]
fn each_starter_builds_and_talks_to_the_tool() {
    let package = Package::sum(CURRENT);
    for (task, words) in [
        (Path::new("memory"), "with 1 of the pairs left"),
        (Path::new("ioi2010"), "you | faceup 50\n  judge | "),
        (Path::new("findpairs"), "it printed '-1' where '3' is expected"),
        (&package.path, "it printed nothing where '3' is expected"),
    ] {
        let home = Home::of(task);
        let starters = Vec::from_iter(paths(&home.0.path().join("starters/*")));
        assert_eq!(starters.len(), 8);
        for starter in starters {
            let command = home.build(&starter, "protocol").unwrap_or_else(|| panic!("{starter:?}"));
            let command = command.replace("java sum", "java Main");
            let shown = stdout_of(&mut home.tool(&format!("--timeout 60 {command}")), 1);
            assert!(shown.contains(words), "{starter:?}: {shown}");
        }
    }
}

#[test]
fn the_tool_agrees_with_the_judge_on_each_templates_submissions() {
    for kind in ["batch", "interactive", "scored"] {
        let package = Package::template(kind, 1);
        let home = Home::of(&package.path);
        for source in paths(&package.path.join("submissions/*/*.py")) {
            let judged =
                outcome(&source, &["--task", package.path.to_str().unwrap(), "--game", "sample"]);
            let status = (judged["verdict"] != "accepted").into();
            let shown = stdout_of(&mut home.tool(&format!("python3 {}", source.display())), status);
            assert_eq!(shown.contains("Using attachments/testing_tool.py"), kind != "batch");
        }
        let stuck = stdout_of(&mut home.tool("--timeout 0.5 sleep 30"), 1);
        assert!(stuck.contains("did not finish in 0.5 s"), "{stuck}");
        let missing = home.tool("./none").assert().code(1).get_output().clone();
        assert!(
            String::from_utf8([missing.stdout, missing.stderr].concat())
                .unwrap()
                .contains("./none")
        );
    }
}

#[test]
fn the_tool_compares_as_the_default_validator_does() {
    let package = Package::sum(CURRENT);
    let cases = [
        ("[]", "Yes 1", ["yES\n\n1", "Yes 1.0", "Yes 1 1", "Yes"]),
        ("[case_sensitive]", "Yes", ["Yes", "yes", " Yes ", ""]),
        ("[space_change_sensitive]", "a b", ["a b", "a  b", "A B", "a\nb"]),
        ("[float_tolerance, 1e-3]", "1000 x", ["1000.9 X", "1002 x", "nan x", "1_000 x"]),
        ("[float_absolute_tolerance, 0.1]", "1000", ["1e3", "1000.9", "+1000.05", "inf"]),
        ("[float_relative_tolerance, 0.1]", "0.001", [".00105", "0.002", "1E-3", "-0.001"]),
    ];
    for (flags, answer, outputs) in cases {
        package.test("sample/1", "1", answer).file("data/sample/1.files/word.txt", "");
        package.file(
            "data/sample/1.yaml",
            format!("output_validator_args: {flags}\nargs: [word.txt]"),
        );
        let home = Home::of(&package.path);
        for output in outputs {
            let source = format!("import sys\nopen(sys.argv[1])\nprint({output:?})");
            let mut judging = package.command("run", "say.py", &source);
            let judged = json_of(judging.args(["--game", "sample/1", "--format", "json"]));
            home.0.file("say.py", source);
            home.tool("python3 say.py")
                .assert()
                .code(i32::from(judged["results"][0]["verdict"] != "accepted"));
        }
    }
}

#[test]
fn a_handout_holds_nothing_secret() {
    const SECRET: &str = "7000001";
    let package = Package::sum(CURRENT);
    package
        .validator(&format!("# {SECRET}\nsys.exit(42)"))
        .file("attachments/notes.txt", "For all.");
    package.file("submissions/accepted/sum.py", format!("{SUM} # {SECRET}"));
    package.file("generators/seeded.py", SECRET).file("solution/solution.en.md", SECRET);
    package
        .file("statement/problem.en.md", format!("Add. <!-- {SECRET} -->"))
        .file("statement/notes.txt", SECRET);
    package.file("data/sample/test_group.yaml", format!("output_validator_args: [{SECRET}]"));
    package.test("sample/2", SECRET, SECRET).file("data/sample/2.interaction", "<1\n>2");
    package
        .test("sample/3", SECRET, "9")
        .file("data/sample/3.in.statement", "4 5")
        .file("data/sample/3.in.download", "4 5");
    package.test("sample/4", SECRET, "9").file("data/sample/4.yaml", "full_feedback: false");
    let home = Home::of(&package.path);
    home.shell(&format!("grep -r {SECRET} .")).assert().code(1);
    let listed = stdout_of(&mut home.shell("find samples attachments -type f | sort | xargs"), 0);
    assert_eq!(
        listed.trim(),
        "attachments/notes.txt samples/1.ans samples/1.in samples/2.interaction samples/3.ans samples/3.in samples/tests.json"
    );
    home.0.file("small.py", SMALL_SUM.replace("100", "5"));
    assert!(stdout_of(&mut home.tool("python3 small.py"), 1).contains("It may still be right"));

    let config = home
        .0
        .file("judge.toml", format!("seed = {SECRET}\n[tasks.memory]\npoints = {{ finish = 77 }}"));
    let out = home.0.path().join("memory");
    judge().args(["handout", "--config"]).arg(config).arg("--out").arg(&out).assert().success();
    home.shell(&format!("grep -q 'finish: 77' memory/statement.html && ! grep -r {SECRET} memory"))
        .assert()
        .success();
}
