//! Packages as they are published and saved, and those that must be refused.

use super::{CURRENT, Package, SMALL_SUM, SUM, result, tests_of};
use crate::support::{json_of, judge, stderr_of};
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::symlink;
use std::path::Path;
use zip::write::SimpleFileOptions;

fn run_on(package: &Package, task: &Path) -> assert_cmd::Command {
    let mut command = judge();
    command
        .arg("run")
        .arg(package.scratch.file("a.py", SUM))
        .args(["--format", "json", "--task"])
        .arg(task);
    command
}

#[test]
fn a_zip_or_a_kpp_is_the_same_problem_as_its_folder() {
    let package = Package::sum(CURRENT);
    for ending in ["in", "ans"] {
        symlink(
            format!("../sample/1.{ending}"),
            package.path.join(format!("data/secret/4.{ending}")),
        )
        .unwrap();
    }
    let outcome = |task: &Path| json_of(&mut run_on(&package, task))["results"][0].take();
    let of_folder = outcome(&package.path);
    assert_eq!(tests_of(&of_folder).len(), 5);
    for zip in [
        package.zip("sum.kpp", package.scratch.path(), "sum"),
        package.zip("sum.ZIP", &package.path, "."),
    ] {
        let of_zip = outcome(&zip);
        for field in ["task", "digest", "tests", "score"] {
            assert_eq!(of_zip[field], of_folder[field]);
        }
    }
}

#[test]
fn what_was_unpacked_is_gone_afterwards() {
    let package = Package::sum(CURRENT);
    let (zip, cache) =
        (package.zip("sum.zip", &package.path, "."), package.scratch.path().join("cache"));
    run_on(&package, &zip).env("XDG_CACHE_HOME", &cache).assert().success();
    run_on(&package, &zip).env("XDG_CACHE_HOME", &cache).arg("--no-such-option").assert().code(2);
    assert_eq!(fs::read_dir(cache.join("judge/work")).unwrap().count(), 0);
}

#[test]
fn files_saved_on_windows_and_litter_change_nothing() {
    let package =
        Package::bare("\u{feff}problem_format_version: 2025-09\r\nlimits:\r\n  time_limit: 2\r\n");
    let utf16 = Vec::from_iter("\u{feff}ab\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    package.file("data/secret/1.in", "\u{feff}abc\r\n").file("data/secret/1.ans", "\u{feff}4\r\n");
    package.file("data/secret/2.in", utf16).file("data/secret/2.ans", "3\r\n");
    package
        .file("data/secret/test_group.yaml", "output_validator_args: [space_change_sensitive]\r\n");
    for litter in [
        "secret/.gitkeep",
        "secret/._1.in",
        "secret/1.in~",
        "secret/gen.py",
        "secret/empty/.keep",
        "README",
    ] {
        package.file(&format!("data/{litter}"), "x");
    }
    let outcome = package.outcome("a.py", "import sys; print(len(sys.stdin.buffer.read()))");
    assert_eq!(tests_of(&outcome), ["secret/1 accepted", "secret/2 accepted"]);
}

#[test]
fn what_is_damaged_or_unsupported_is_refused_by_name() {
    let bomb = (1..30).fold("a0: &a0 [x]\n".to_owned(), |all, n| {
        format!("{all}a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)
    });
    for (name, content, words) in [
        ("problem.yaml", "name: [unclosed\ntype: x", "sum: problem.yaml: "),
        ("problem.yaml", &*bomb, "sum: problem.yaml: "),
        ("problem.yaml", &"[".repeat(100_000), "sum: problem.yaml: "),
        ("problem.yaml", "limits: {time_limt: 2}", "time_limt"),
        ("problem.yaml", "validaton: custom", "no key `validaton`"),
        ("problem.yaml", "limits: {time_limit: 0}", "a time limit is from"),
        ("problem.yaml", "problem_format_version: 2031-01", "version `2031-01` is not supported"),
        ("problem.yaml", "type: [pass-fail, submit-answer]", "`submit-answer` is not supported"),
        ("problem.yaml", "type: interactive", "asks for an output validator"),
        ("problem.yaml", "validation: custom", "asks for an output validator"),
        ("static_validator/check.py", "", "static validators are not supported"),
        ("data/secret/9.in", "1 1", "data/secret/9.in has no answer file data/secret/9.ans"),
        ("data/secret/9.ans", "2", "data/secret/9.ans has no input file"),
        ("data/secret/test_group.yaml", "on_reject: stop", "data/secret/test_group.yaml: "),
        (
            "data/secret/1.yaml",
            "output_validator_args: [float_tolerence, 1]",
            "no flag `float_tolerence`",
        ),
    ] {
        Package::sum(CURRENT).file(name, content).refuses(words);
    }
    Package::bare(CURRENT).test("sample/1", "1 2", "3").refuses("no test in data/secret");
    Package::sum("").file(".timelimit", "2s").refuses("`2s` is no time limit");
    Package::sum("").validator("").refuses("does not say `validation: custom`");
}

#[test]
fn no_link_leads_outside_the_package_or_round_in_circles() {
    for (target, link, words) in [
        ("../../../decoy.txt", "data/secret/1.in", "data/secret/1.in is a link that leads outside"),
        ("../../..", "data/secret/more", "data/secret/more is a link that leads outside"),
        ("../decoy.txt", ".timelimit", ".timelimit is a link that leads outside"),
        ("..", "data/secret/again", "nested more than 20 deep"),
        ("nowhere", "data/secret/1.ans", "cannot read data/secret/1.ans"),
    ] {
        let package = Package::sum(CURRENT);
        package.scratch.file("decoy.txt", "20 30\n");
        let _ = fs::remove_file(package.path.join(link));
        symlink(target, package.path.join(link)).unwrap();
        package.refuses(words);
        run_on(&package, &package.zip("sum.zip", &package.path, ".")).assert().code(2);
    }
}

#[test]
fn a_zip_is_refused_past_its_limits_and_writes_nothing_outside() {
    let package = Package::sum(CURRENT);
    let (path, outside) =
        (package.scratch.path().join("bad.zip"), package.scratch.path().join("outside"));
    fs::create_dir(&outside).unwrap();
    let make = |link: bool, names: &[&str]| {
        let (mut zip, options) =
            (zip::ZipWriter::new(File::create(&path).unwrap()), SimpleFileOptions::default());
        if link {
            zip.add_symlink("data", outside.to_str().unwrap(), options).unwrap();
        }
        for name in names.iter().chain(&["problem.yaml"]) {
            zip.start_file(*name, options).unwrap();
            zip.write_all(b"name: x\n").unwrap();
        }
        zip.finish().unwrap();
    };
    let refusal = || stderr_of(&mut run_on(&package, &path), 2);
    make(false, &[&format!("{}{}/x", "../".repeat(20), outside.display())]);
    assert!(refusal().contains("leads outside the package"));
    make(true, &["data/x"]);
    assert!(refusal().contains("cannot unpack `data`"));
    assert_eq!(fs::read_dir(&outside).unwrap().count(), 0);

    let claim = |size: u32| {
        make(false, &["a", "b"]);
        let mut bytes = fs::read(&path).unwrap();
        for at in Vec::from_iter(memchr::memmem::find_iter(&bytes, b"PK\x01\x02")) {
            bytes[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
        fs::write(&path, bytes).unwrap();
    };
    claim(2 << 30);
    assert!(refusal().contains("larger than the limit of 4 GiB"));
    claim(1);
    assert!(refusal().contains("cannot unpack `a`"));
    fs::write(&path, "no zip").unwrap();
    assert!(refusal().contains("neither a folder nor a whole zip"));
}

#[test]
fn the_digest_follows_what_can_change_a_result() {
    let package = Package::sum(CURRENT);
    let digest = || package.outcome("a.py", SUM)["digest"].take();
    let first = digest();
    package.file("submissions/accepted/new.py", SUM).file("statement/problem.en.md", "Add.");
    assert_eq!(digest(), first);
    package.test("secret/2", "1 1", "2").test("secret/3", "1 1", "2");
    assert_ne!(digest(), first);
    assert_eq!(package.result(SMALL_SUM), result("accepted", 100.0));
}

/// `scripts/soak large-packages` has 10,000 tests and an input of 200 MB.
#[test]
fn many_tests_and_a_large_input_take_little_memory() {
    let mut check =
        std::process::Command::new(crate::support::checkout("scripts/soak.d/large-packages"));
    let output = check.args(["300", "20"]).env("JUDGE", crate::support::BINARY).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}
