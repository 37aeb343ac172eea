//! The README's commands run and print what it shows, and the manual's links lead somewhere.

use crate::contest::host::Served;
use crate::support::{Scratch, checkout, judge};
use regex_lite::Regex;
use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

/// Each command in a code block, with the output under it.
fn examples() -> Vec<(String, String)> {
    let readme = fs::read_to_string(checkout("README.md")).unwrap();
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in readme.split("```").skip(1).step_by(2) {
        let (kind, lines) = block.split_once('\n').unwrap();
        for line in lines.lines() {
            match line.strip_prefix("$ ").or((kind == "sh").then_some(line)) {
                Some(command) => examples.push((command.to_owned(), String::new())),
                None => examples.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
    }
    examples
}

/// A line with only `…` stands for any lines.
pub fn pattern(shown: &str) -> Regex {
    let line = |line: &str| match line.trim() {
        "…" => r"(?s:.*)".to_owned(),
        _ => format!("{}\n", regex_lite::escape(line)),
    };
    Regex::new(&format!(r"\A{}", shown.lines().map(line).collect::<String>())).unwrap()
}

#[test]
fn its_commands_run_and_print_what_it_shows() {
    let scratch = Scratch::new();
    symlink(checkout("solutions"), scratch.path().join("solutions")).unwrap();
    scratch.file("teams.csv", "name\nAnts\n");
    let mut zip = Command::new("zip");
    zip.args(["-qj", "submissions.zip", "solutions/memory/accepted/optimal.c"]);
    assert!(zip.current_dir(scratch.path()).status().unwrap().success());

    for (command, shown) in examples() {
        let words = shlex::split(&command).unwrap();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        match words[..] {
            // It is running this test.
            ["scripts/test"] => {
                assert!(fs::read_to_string(checkout(".ci/run")).unwrap().contains(words[0]))
            }
            // A release build takes minutes, so `scripts/soak install` runs it.
            ["cargo", "install", ..] => {
                let soak = fs::read_to_string(checkout("scripts/soak.d/install")).unwrap();
                assert!(soak.contains(&words.join(" ")), "{command}");
            }
            ["judge", "serve", folder] => {
                let served = Served::start(&scratch.path().join(folder), &[]);
                served.nobody().get("/scoreboard").says(200, "Ants");
            }
            ["judge", ref arguments @ ..]
            | ["cargo", "run", "--release", "--", ref arguments @ ..] => {
                let ran = judge().args(arguments).current_dir(scratch.path()).assert();
                let ran = ran.code(i32::from(shown.starts_with('✗'))).stderr("");
                let printed = String::from_utf8_lossy(&ran.get_output().stdout);
                assert!(pattern(&shown).is_match(&printed), "{command} printed\n{printed}");
            }
            _ => panic!("nothing runs `{command}`"),
        }
    }
    for made in ["replay.html", "grades/grades.csv", "cup/logins.csv"] {
        assert!(scratch.path().join(made).is_file(), "{made}");
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let pages = ["*.md", "*/*.md"].map(|pages| glob::glob(checkout(pages).to_str().unwrap()));
    for page in pages.into_iter().flat_map(Result::unwrap).map(Result::unwrap) {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = if found[1].is_empty() { &page } else { &page.with_file_name(&found[1]) };
            assert!(target.exists(), "{page:?} links to {}", &found[0]);
            let Some(anchor) = found.get(2) else { continue };
            let is_anchor = |line: &str| {
                let heading = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
                line.starts_with('#') && heading.replace(['`', '.', ','], "") == anchor.as_str()
            };
            let text = fs::read_to_string(target).unwrap();
            assert!(text.lines().any(is_anchor), "{page:?} links to {}", &found[0]);
        }
    }
}
