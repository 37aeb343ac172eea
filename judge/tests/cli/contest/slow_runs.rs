//! Runs that take long: they hold up no other, and the jury can stop them.
//! `scripts/soak contest-wait` measures how long that takes.

use super::host::{Client, Folder, PERFECT, Served, eventually};
use serde_json::json;
use std::collections::BTreeSet;
use std::fs;

/// It never gets to the end of its first game, where it could be paused.
const ENDLESS: &str = "while True: pass";

fn serve_with_one_worker(folder: &Folder) -> Served {
    Served::start(&folder.configure("[judging]\ntime-limit = 600").path, &["--jobs", "1"])
}

/// The fields of a process's `stat` from its state on, and whether it is Python.
fn stat(process: u32) -> Option<(Vec<String>, bool)> {
    let text = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let (name, fields) = text.rsplit_once(") ")?;
    Some((fields.split(' ').map(str::to_owned).collect(), name.contains("(python")))
}

/// Python that the server began, and that has computed for longer than starting takes.
fn busy_solutions(served: &Served) -> BTreeSet<u32> {
    let parent = |&process: &u32| stat(process)?.0[1].parse().ok();
    let is_busy = |&process: &u32| {
        stat(process).is_some_and(|(it, is_python)| is_python && it[11].parse().unwrap_or(0) > 30)
            && std::iter::successors(Some(process), parent).any(|it| it == served.child.id())
    };
    let names = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.file_name());
    names.filter_map(|name| name.to_str()?.parse().ok()).filter(is_busy).collect()
}

fn decide(jury: &Client, id: i64, action: &str) {
    jury.post(&format!("/jury/submissions/{id}"), &[("action", action)]).expect(303);
}

#[test]
fn a_quick_submission_passes_slow_ones_that_cannot_pause() {
    let folder = Folder::new();
    let served = serve_with_one_worker(&folder);
    let [ants, bees, _] = folder.clients(&served);
    let slow = [(); 3].map(|()| ants.upload("memory", "endless.py", ENDLESS).id());
    eventually(|| busy_solutions(&served).pop_first());
    assert_eq!(bees.result(bees.submit(PERFECT))["score"], 100.0);
    assert_eq!(
        [slow[0], slow[2]].map(|id| ants.submission(id)["status"].take()),
        ["running", "queued"]
    );
}

#[test]
fn setting_aside_or_rejudging_stops_a_run_and_leaves_no_result() {
    let folder = Folder::new();
    let served = serve_with_one_worker(&folder);
    let [ants, _, jury] = folder.clients(&served);
    let id = ants.upload("memory", "endless.py", ENDLESS).id();
    let mut seen = BTreeSet::new();
    let mut await_new_run = || {
        let is_new = |busy: &BTreeSet<u32>| !busy.is_empty() && busy.is_disjoint(&seen);
        let busy = eventually(|| Some(busy_solutions(&served)).filter(is_new));
        seen.extend(busy);
    };
    await_new_run();
    decide(&jury, id, "rejudge");
    await_new_run();
    jury.post("/jury/rejudge", &[("task", "memory")]).expect(303);
    await_new_run();
    decide(&jury, id, "set-aside");
    assert_eq!(jury.result(id)["judgements"], json!([]));
    assert!(seen.iter().all(|&process| stat(process).is_none()));
    assert!(!jury.get("/jury").body.contains("could not judge"));
    decide(&jury, id, "restore");
    eventually(|| busy_solutions(&served).pop_first());
}
