//! Crashes, backups, and the databases of earlier releases.

use super::host::{Folder, PERFECT, Served};
use crate::support::{Scratch, checkout, judge, stderr_of};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use std::sync::mpsc;
use std::{fs, thread};

fn refusal_to_serve(folder: &Folder) -> String {
    stderr_of(judge().arg("serve").arg(&folder.path).args(["--listen", "127.0.0.1:0"]), 2)
}

/// `scripts/soak contest-crash` does the same 50 times, at random moments.
#[test]
fn a_kill_loses_no_acknowledged_submission() {
    let folder = Folder::new();
    let mut acknowledged = Vec::new();
    for round in 1..=4 {
        let served = folder.serve();
        let (sender, receiver) = mpsc::sync_channel(0);
        for team in ["Ants", "Bees"] {
            let (client, sender) = (folder.client(&served, team), sender.clone());
            thread::spawn(move || {
                for count in 0.. {
                    let source = format!("# {team} {round} {count}");
                    let fields = [("task", None, "memory"), ("file", Some("quits.py"), &source)];
                    let Ok(reply) = client.try_upload("/api/submissions", &fields) else { break };
                    sender.send((reply.id(), source)).unwrap();
                }
            });
        }
        drop(sender);
        acknowledged.extend(receiver.iter().take(round));
        drop(served);
        acknowledged.extend(receiver);
    }
    assert!(acknowledged.len() >= 10);
    let served = folder.serve();
    let jury = folder.client(&served, "jury");
    for (id, source) in acknowledged {
        let result = jury.result(id);
        assert_eq!(
            (result["verdict"].as_str(), result["judgements"].as_array().unwrap().len()),
            (Some("unfinished"), 1)
        );
        assert_eq!(jury.get(&format!("/submissions/{id}/files/0")).body, source);
    }
}

#[test]
fn a_submission_that_cannot_be_stored_is_not_acknowledged() {
    let folder = Folder::new();
    let served = folder.serve();
    let ants = folder.client(&served, "Ants");
    let breakdown =
        "CREATE TRIGGER full BEFORE INSERT ON files BEGIN SELECT RAISE(ABORT, 'disk full'); END";
    folder.database().execute_batch(breakdown).unwrap();
    ants.upload("memory", "a.py", "pass").says(503, "Try again");
    assert_eq!(ants.get("/api/submissions").body, "[]");
    folder.database().execute_batch("DROP TRIGGER full").unwrap();
    ants.upload("memory", "a.py", "pass").id();
}

#[test]
fn a_second_server_is_refused_until_the_first_has_stopped() {
    let folder = Folder::new();
    let mut first = folder.serve();
    assert!(refusal_to_serve(&folder).contains("another `judge serve` is already serving"));
    let browser = first.signed_in(&folder.token("Ants"));
    browser.get("/messages").expect(200);
    kill_process(Pid::from_child(&first.child), Signal::TERM).unwrap();
    assert!(first.child.wait().unwrap().success());
    let _second =
        Served::start(&folder.path, &["--listen", first.url.trim_start_matches("http://")]);
    browser.get("/messages").expect(200);
}

#[test]
fn the_seed_is_fixed_by_the_first_submission() {
    let folder = Folder::new();
    let served = folder.configure("seed = 7").serve();
    folder.client(&served, "Ants").upload("memory", "a.py", "pass").id();
    drop(served);
    assert_eq!(folder.seed(), "7");
    assert!(refusal_to_serve(folder.configure("seed = 8")).contains("`seed` cannot change"));
}

#[test]
fn a_backup_of_a_running_contest_can_be_served() {
    let folder = Folder::new();
    let served = folder.serve();
    let ants = folder.client(&served, "Ants");
    let id = ants.submit(PERFECT);
    let copy = folder.scratch.path().join("copy");
    let back_up =
        || judge().args(["contest", "backup"]).arg(&folder.path).arg("--out").arg(&copy).assert();
    back_up().success();
    back_up().code(2);
    let restored = Served::start(&copy, &[]);
    assert_eq!(restored.bearing(&folder.token("Ants")).result(id)["score"], 100.0);
}

/// Each release that changes the schema adds a folder beside this one.
fn of_first_schema() -> Folder {
    let scratch = Scratch::new();
    for name in ["contest.toml", "contest.db", "logins.csv"] {
        scratch.file(
            name,
            fs::read(checkout("judge/tests/fixtures/contest/schema-1").join(name)).unwrap(),
        );
    }
    Folder { path: scratch.path().to_owned(), scratch }
}

#[test]
fn a_contest_of_the_first_schema_carries_on() {
    let folder = of_first_schema();
    let served = folder.serve();
    let [ants, bees, jury] = folder.clients(&served);
    assert_eq!(ants.totals(), [("1".to_owned(), 60.0), ("2".to_owned(), 0.0)]);
    ants.get("/submissions/1").says(200, "Judged 2 times").says(200, "class=\"player ");
    ants.get("/messages").says(200, "Welcome").says(200, "May I use C?").says(200, "Yes.");
    assert_eq!(bees.result(3)["score"], 100.0, "it was waiting when the server was killed");
    jury.set_clock("unfreeze");
    assert_eq!(ants.totals(), [("2".to_owned(), 100.0), ("1".to_owned(), 60.0)]);

    let (_, out) = folder.export();
    insta::assert_snapshot!(fs::read_to_string(out.join("results.csv")).unwrap());
}

#[test]
fn a_clock_of_the_first_schema_reads_as_it_did() {
    let at = |time: &str| json!(format!("2020-01-01T{time}:00.000Z"));
    for (decisions, frozen, ended, thawed) in [
        ("extension = 0", at("02:30"), at("03:00"), json!(null)),
        ("extension = 10 * 60000", at("02:40"), at("03:10"), json!(null)),
        ("ended = planned_start + 60 * 60000", json!(null), at("01:00"), json!(null)),
        (
            "frozen = planned_start + 150 * 60000, thawed = planned_start + 200 * 60000",
            at("02:30"),
            at("03:00"),
            at("03:20"),
        ),
    ] {
        let folder = of_first_schema();
        let planned =
            "planned_start = unixepoch('2020-01-01') * 1000, started = NULL, frozen = NULL";
        let sql = format!("UPDATE contest SET {planned}; UPDATE contest SET {decisions}");
        folder.database().execute_batch(&sql).unwrap();
        folder.configure("start = '2020-01-01 00:00Z'\nlength = '3h'\nfreeze = '30m'");
        for _ in ["upgraded", "restarted"] {
            let state = folder.serve().nobody().clock();
            let seen = [&state["frozen"], &state["ended"], &state["thawed"]];
            assert_eq!(seen, [&frozen, &ended, &thawed], "{decisions}");
        }
    }
}

#[test]
fn a_newer_or_damaged_database_is_refused_and_left_alone() {
    let folder = Folder::new();
    let file = folder.path.join("contest.db");
    folder.database().pragma_update(None, "user_version", 999).unwrap();
    let before = fs::read(&file).unwrap();
    assert!(refusal_to_serve(&folder).contains("a newer release of judge wrote it"));
    assert_eq!(fs::read(&file).unwrap(), before);
    for damage in ["", "not a database, but long enough to be taken for one"] {
        fs::write(&file, damage).unwrap();
        assert!(refusal_to_serve(&folder).contains("contest.db"));
        assert_eq!(fs::read_to_string(&file).unwrap(), damage);
    }
}
