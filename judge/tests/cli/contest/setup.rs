//! Making a contest, and what is said of a bad file.

use super::host::Folder;
use crate::support::{Scratch, judge, stderr_of, stdout_of};
use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;

#[test]
fn a_new_contest_is_private_and_stores_no_token() {
    let (folder, other) = (Folder::new(), Folder::new());
    let logins = folder.logins();
    assert_eq!(logins.iter().map(|login| &login.0).collect::<Vec<_>>(), ["Ants", "Bees", "jury"]);
    let tokens: HashSet<_> =
        logins.iter().chain(&other.logins()).map(|login| login.1.clone()).collect();
    assert_eq!(tokens.len(), 6);
    assert_ne!(folder.seed(), other.seed());

    let read =
        |name| String::from_utf8_lossy(&fs::read(folder.path.join(name)).unwrap()).into_owned();
    for (_, token) in &logins {
        assert!(read("logins.html").contains(token));
        assert!(
            !read("contest.db").contains(token)
                && !read("contest.db").contains(&token.replace('-', ""))
        );
    }
    insta::assert_snapshot!(read("contest.toml").replace(&folder.seed(), "SEED"));
    for name in ["", "contest.toml", "contest.db", "logins.csv", "logins.html"] {
        assert_eq!(
            folder.path.join(name).metadata().unwrap().permissions().mode() & 0o077,
            0,
            "{name}"
        );
    }

    let again = stderr_of(judge().args(["contest", "new"]).arg(&folder.path), 2);
    assert!(again.contains("already has a contest.db"), "{again}");
    assert_eq!(folder.logins(), logins);
}

#[test]
fn teams_are_read_as_people_save_them() {
    for file in [
        "name\n\"Ants, Inc.\"\nZoë\n",
        "name\nAnts, Inc.\nZoe\u{308}",
        "\u{feff}Spring cup;\r\n;\r\nRoom; NAME \r\n1;Ants,  Inc.\r\n;\r\n2; Zoë\r\n",
        "Team name\tSchool\nAnts, Inc.\tNorth\nZoë\tSouth\n",
    ] {
        let names: Vec<String> =
            Folder::of(file).logins().into_iter().map(|login| login.0).collect();
        assert_eq!(names, ["Ants, Inc.", "Zoë", "jury"], "{file:?}");
    }
}

#[test]
fn a_bad_teams_file_is_named_with_its_line_and_leaves_nothing() {
    let long = format!("name\n{}\n", "x".repeat(101));
    for (file, cause) in [
        ("name\nAnts\nBees\n ants\n", "teams.csv, line 4: `ants` is already on line 2"),
        ("name\nJury\n", "teams.csv, line 2: `jury` is the jury's own name"),
        ("name,room\nAnts,1\n,2\n", "teams.csv, line 3: a team needs a name"),
        (&long, "teams.csv, line 2: a name has at most 100 characters"),
        ("name,members\nAnts,3\nTotal,3\n", "teams.csv, line 3: this looks like a sum"),
        ("Ants\nBees\n", "teams.csv has no header row with a `name` column"),
        ("name\n", "teams.csv names no team"),
    ] {
        let scratch = Scratch::new();
        let (teams, out) = (scratch.file("teams.csv", file), scratch.path().join("contest"));
        let message =
            stderr_of(judge().args(["contest", "new"]).arg(&out).arg("--teams").arg(teams), 2);
        assert!(message.contains(cause) && !out.exists(), "{message}");
    }
}

#[test]
fn a_bad_setting_is_named_with_its_cause() {
    let folder = Folder::new();
    for (toml, cause) in [
        ("title = 'Cup'\nlenght = '3h'", "line 2: unknown field `lenght`"),
        ("\nlength = 180", "line 2: write a length"),
        ("start = 2030-03-01", "line 1: write a date and a time"),
        ("start = '2030-10-27 02:30'", "the clocks change at this time"),
        ("freeze = '1h'", "needs a `length`"),
        ("length = '1h'\nfreeze = '2h'", "`freeze` is longer"),
        ("title = ' '", "`title` is empty"),
        ("tasks = ['memory', 'MEMORY']\nfeedback = 'Case'", "each only once"),
        ("tasks = ['chess']", "line 1: there is no task `chess`"),
        ("submission-kib = 0", "from 1 to 1024"),
        ("version = 2", "reads version 1, not 2"),
        ("[judging]\nseed = 4", "belong above [judging]"),
    ] {
        let mut serve = judge();
        serve.env("TZ", "CET-1CEST,M3.5.0,M10.5.0/3").args(["serve", "--listen", "127.0.0.1:0"]);
        let message = stderr_of(serve.arg(&folder.configure(toml).path), 2);
        assert!(message.contains("contest.toml") && message.contains(cause), "{message}");
    }
}

#[test]
fn serve_defaults_to_loopback_and_needs_a_contest() {
    let help = stdout_of(judge().args(["serve", "--help"]), 0);
    assert!(help.contains("127.0.0.1:8080") && !help.contains("--no-sandbox"), "{help}");
    let message = stderr_of(judge().arg("serve").arg(Scratch::new().path()), 2);
    assert!(message.contains("`judge contest new` makes one"), "{message}");
}
