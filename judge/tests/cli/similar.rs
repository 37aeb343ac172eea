//! `judge similar`, and the search for copies in `judge grade`.

mod class;
mod pages;

use crate::contest::host::Folder;
use crate::support::{Scratch, checkout, judge, stderr_of, stdout_of};
use class::{LANGUAGES, Program, Style};
use regex_lite::{Captures, Regex};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

type Row = BTreeMap<String, String>;

fn sample(path: &str) -> String {
    fs::read_to_string(checkout("solutions/memory").join(path)).unwrap()
}

fn rows(scratch: &Scratch) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(scratch.path().join("out/similar.csv")).unwrap();
    assert_eq!(Vec::from_iter(reader.headers().unwrap())[..3], ["first", "second", "similarity"]);
    reader.deserialize().map(Result::unwrap).collect()
}

fn command(scratch: &Scratch, name: &str, input: &str) -> assert_cmd::Command {
    let mut command = judge();
    command.current_dir(scratch.path()).args([name, input, "--out", "out"]);
    command
}

/// Each flagged pair as `first second finding`.
fn flagged(scratch: &Scratch) -> BTreeSet<String> {
    let rows = rows(scratch).into_iter().filter(|row| !row["finding"].is_empty());
    rows.map(|row| format!("{} {} {}", row["first"], row["second"], row["finding"])).collect()
}

fn search(scratch: &Scratch, options: &[&str]) -> BTreeSet<String> {
    stdout_of(command(scratch, "similar", "class").args(options), 0);
    flagged(scratch)
}

fn set(pairs: &[&str]) -> BTreeSet<String> {
    pairs.iter().map(|pair| pair.to_string()).collect()
}

/// With other names and comments, other spacing, and its top-level parts in reverse.
fn disguised(source: &str, extension: &str) -> String {
    let names = r#""[^"\n]*"|`[^`]*`|\b(card|first|second|other|value|seen_at|seenAt|pairs|p|q|n|mate|unseen|table|Table|Optimal|faceup|matched|readNumber|buffer|line)\b"#;
    let renamed = Regex::new(names).unwrap().replace_all(source, |found: &Captures| {
        found.get(1).map_or(found[0].to_owned(), |name| format!("my_{}2", name.as_str()))
    });
    let comment = if extension == "py" { "#" } else { "//" };
    let parts = Regex::new(r"\n\n+(\S)").unwrap().replace_all(&renamed, "\n\0$1").into_owned();
    let reversed = Vec::from_iter(parts.rsplit('\0')).join(&format!("\n{comment} I wrote this.\n"));
    reversed.replace(", ", " ,  ").replace(" = ", "=").replace("    ", "\t")
}

#[test]
fn disguised_copies_are_flagged_in_every_language_and_nobody_else_is() {
    let (scratch, mut planted) = (Scratch::new(), BTreeSet::new());
    for (seed, extension) in (0..).step_by(100).zip(LANGUAGES) {
        let hand_in =
            |id: &str, source| scratch.file(&format!("class/{extension}-{id}.{extension}"), source);
        for student in 0..12 {
            hand_in(
                &student.to_string(),
                Program::new(seed + student).written(extension, Style::PLAIN),
            );
        }
        let [copy, padded] =
            [Style::DISGUISED, Style::PADDED].map(|it| Program::new(seed).written(extension, it));
        hand_in("copy", copy);
        hand_in("padded", padded);
        let pairs = [("0", "copy"), ("0", "padded"), ("copy", "padded")];
        planted.extend(
            pairs.map(|(one, other)| format!("{extension}-{one} {extension}-{other} alike")),
        );
    }
    assert_eq!(search(&scratch, &[]), planted);
    let shares =
        Vec::from_iter(rows(&scratch).iter().map(|row| row["similarity"].parse::<f64>().unwrap()));
    assert!(shares.is_sorted_by(|one, next| one >= next) && shares[0] <= 1.0, "{shares:?}");
}

#[test]
fn a_disguised_sample_is_named_in_every_language() {
    let (scratch, mut expected) = (Scratch::new(), BTreeSet::new());
    for extension in LANGUAGES {
        let name = if extension == "java" {
            "Optimal.java".into()
        } else {
            format!("optimal.{extension}")
        };
        let source = sample(&format!("accepted/{name}"));
        scratch.file(&format!("class/{extension}.{extension}"), disguised(&source, extension));
        expected.insert(format!("{extension} sample:memory/accepted/{name} sample"));
    }
    let found = search(&scratch, &[]).into_iter().map(|pair| pair.replace(".pypy", ".py"));
    assert_eq!(BTreeSet::from_iter(found.filter(|pair| pair != "c cpp alike")), expected);
}

#[test]
fn a_skeleton_that_everyone_was_given_and_a_short_task_flag_nobody() {
    let scratch = Scratch::new();
    let skeleton = Program::new(1000).written("py", Style::PADDED);
    for student in 0..8 {
        let own = Program::with_functions(student, 1).written("py", Style::PLAIN);
        scratch.file(&format!("class/s{student}.py"), format!("{skeleton}{own}"));
        let sum = format!(
            "int main() {{ int a{student}, b; scanf(\"%d %d\", &a{student}, &b); printf(\"%d\\n\", a{student} + b); }}"
        );
        scratch.file(&format!("class/t{student}.c"), sum);
    }
    assert_eq!(search(&scratch, &[]), set(&[]));
}

#[test]
fn a_small_program_that_a_third_of_the_class_has_renamed_is_flagged() {
    let scratch = Scratch::new();
    for student in 0..60 {
        let source = Program::with_functions(student.max(19), 1).written("py", Style::PLAIN);
        scratch.file(
            &format!("class/s{student:02}.py"),
            source.replace("step", &format!("f{student}")),
        );
    }
    search(&scratch, &[]);
    let named =
        rows(&scratch).into_iter().flat_map(|row| [row["first"].clone(), row["second"].clone()]);
    assert_eq!(
        BTreeSet::from_iter(named),
        (0..20).map(|student| format!("s{student:02}")).collect()
    );
}

#[test]
fn identical_files_and_starters_are_always_named_and_no_student_learns_of_it() {
    let scratch = Scratch::new();
    stdout_of(judge().current_dir(scratch.path()).args(["new", "python"]), 0);
    let starter = fs::read_to_string(scratch.path().join("memory.py")).unwrap();
    scratch.file("class/ann.py", format!("# By Ann\n{starter}"));
    for name in ["bo", "cy", "=di"] {
        scratch.file(&format!("class/{name}.py"), "print(1)\n");
    }
    for (seed, name) in [(1, "ed"), (2, "flo")] {
        let own = Program::with_functions(seed, 1).written("py", Style::PLAIN);
        scratch.file(&format!("class/{name}.py"), format!("{own}{starter}"));
    }
    let summary = stdout_of(&mut command(&scratch, "grade", "class"), 0);
    assert!(summary.contains("4 pairs worth a look, in 2 clusters"), "{summary}");
    let expected = [
        "'=di bo identical",
        "'=di cy identical",
        "bo cy identical",
        "ann starter:memory.py starter",
    ];
    assert_eq!(flagged(&scratch), set(&expected));
    let read = |name: &str| fs::read_to_string(scratch.path().join("out").join(name)).unwrap();
    for text in ["feedback/bo.html", "feedback/ann.html", "grades.csv"].map(read) {
        assert!(!["similar", "identical", "starter:"].iter().any(|word| text.contains(word)));
    }

    // Its own folder's files are not the other command's to replace or remove.
    assert!(stderr_of(&mut command(&scratch, "similar", "class"), 2).contains("not overwritten"));
    fs::remove_file(scratch.path().join("class/=di.py")).unwrap();
    stdout_of(&mut command(&scratch, "grade", "class"), 0);
    assert_eq!(fs::read_dir(scratch.path().join("out/similar")).unwrap().count(), 2);
}

#[test]
fn earlier_years_are_compared_with_the_class_and_not_with_each_other() {
    let scratch = Scratch::new();
    for (path, seed, style) in [
        ("class/ann", 1, Style::DISGUISED),
        ("class/bo", 2, Style::PLAIN),
        ("2025/ann", 1, Style::PLAIN),
        ("2026/cy", 3, Style::PLAIN),
        ("2026/di", 3, Style::PLAIN),
    ] {
        scratch.file(&format!("{path}.js"), Program::new(seed).written("js", style));
    }
    assert_eq!(
        search(&scratch, &["--against", "2025/", "--against", "2026"]),
        set(&["ann 2025/ann alike"])
    );
    scratch.file("essays/ann.pdf", "");
    let refusal = stderr_of(command(&scratch, "similar", "class").args(["--against", "essays"]), 2);
    assert!(refusal.contains("essays holds no source file"), "{refusal}");
}

#[test]
fn the_quick_search_flags_what_a_look_at_every_pair_does() {
    let scratch = Scratch::new();
    for student in 0..90 {
        let (seed, style) = match student % 9 {
            7 => (student - 7, Style::DISGUISED),
            8 => (student - 8, Style::PADDED),
            _ => (student, Style::PLAIN),
        };
        let program = Program::with_functions(seed, 1 + seed as usize % 5);
        scratch.file(&format!("class/s{student:02}.c"), program.written("c", style));
    }
    let quick = search(&scratch, &[]);
    assert_eq!((quick.len(), &quick), (30, &search(&scratch, &["--all"])));
    assert_eq!(rows(&scratch).len(), 90 * 89 / 2);
}

#[test]
fn a_contests_teams_are_compared_task_by_task() {
    let folder = Folder::new();
    let served = folder.serve();
    let [ants, bees, _] = folder.clients(&served);
    let written = |seed, style| Program::new(seed).written("py", style);
    ants.upload("memory", "a.py", &written(1, Style::PLAIN)).id();
    bees.upload("memory", "b.py", &written(1, Style::DISGUISED)).id();
    ants.upload("findpairs", "a.py", &written(2, Style::PLAIN)).id();
    bees.upload("findpairs", "b.py", &written(3, Style::PLAIN)).id();
    stdout_of(&mut command(&folder.scratch, "similar", folder.path.to_str().unwrap()), 0);
    let [row] = &rows(&folder.scratch)[..] else { panic!("not one pair") };
    assert_eq!(["first", "second", "task"].map(|name| &*row[name]), ["Ants", "Bees", "memory"]);
}
