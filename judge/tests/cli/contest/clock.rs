//! The clock as the jury, the host and the public meet it.

use super::host::{Folder, PERFECT, eventually};
use jiff::{SignedDuration, Timestamp};
use std::fs;

/// Three hours with a freeze of 40 minutes, which is more than `set_clock` adds.
fn started_ago(minutes: i64) -> String {
    let start = Timestamp::now() - SignedDuration::from_mins(minutes);
    format!("start = '{start}'\nlength = '3h'\nfreeze = '40m'")
}

#[test]
fn a_planned_freeze_and_end_come_by_themselves() {
    let folder = Folder::new();
    let served = folder.configure("length = '2s'\nfreeze = '1s'").serve();
    let state =
        eventually(|| Some(served.nobody().clock()).filter(|state| state["ended"].is_string()));
    let millis = |name: &str| {
        state[name].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_millisecond()
    };
    assert_eq!(["frozen", "ended"].map(|name| millis(name) - millis("started")), [1000, 2000]);
    let [ants, _, jury] = folder.clients(&served);
    ants.upload("findpairs", "late.py", "pass").says(403, "has ended");
    jury.set_clock("extend");
    ants.upload("findpairs", "late.py", "pass").id();
}

#[test]
fn reopening_and_freezing_again_hide_no_public_score() {
    let folder = Folder::new();
    let served = folder.configure(&started_ago(60)).serve();
    let [ants, bees, jury] = folder.clients(&served);
    let totals = || served.nobody().totals().into_iter().map(|row| row.1).collect::<Vec<_>>();
    served.nobody().get("/scoreboard").says(200, "Freezes at 2:20:00");
    ants.result(ants.submit(PERFECT));
    jury.set_clock("end");
    jury.get("/jury").says(200, "frozen for the last 40m");
    jury.set_clock("extend");
    bees.result(bees.submit(PERFECT));
    assert_eq!(totals(), [100.0, 0.0]);
    for (action, is_frozen) in
        [("unfreeze", false), ("extend", false), ("freeze", true), ("end", true)]
    {
        jury.set_clock(action);
        assert_eq!(totals(), [100.0, 100.0], "{action}");
        let page = served.nobody().get("/scoreboard").body;
        assert_eq!((page.contains("Frozen at"), page.contains("Freezes at")), (is_frozen, false));
    }
}

#[test]
fn a_rehearsal_does_not_end_a_contest_whose_start_has_just_passed() {
    let folder = Folder::new();
    let rehearsal = folder.serve();
    let [ants, _, jury] = folder.clients(&rehearsal);
    ants.result(ants.submit(PERFECT));
    jury.set_clock("freeze");
    jury.set_clock("end");
    drop(rehearsal);
    let served = folder.configure(&started_ago(2)).serve();
    let bees = folder.client(&served, "Bees");
    bees.result(bees.submit(PERFECT));
    assert_eq!(bees.totals(), [("2".to_owned(), 100.0), ("1".to_owned(), 0.0)]);
}

/// The stored times are moved forward, which is how a system clock that was set back looks.
#[test]
fn a_system_clock_that_is_behind_does_not_undo_the_end() {
    let folder = Folder::new();
    let served = folder.serve();
    folder.client(&served, "jury").set_clock("end");
    drop(served);
    let sql = "UPDATE contest SET ended = ended + 9000000, decided = decided + 9000000";
    folder.database().execute_batch(sql).unwrap();
    let served = folder.serve();
    let [ants, _, jury] = folder.clients(&served);
    ants.upload("findpairs", "late.py", "pass").says(403, "has ended");
    eventually(|| jury.get("/jury").body.contains("behind the contest").then_some(()));
}

#[test]
fn results_say_what_is_frozen_or_not_yet_judged() {
    const NOTES: [&str; 2] = ["Still frozen", "Not yet judged: 1 submission"];
    let folder = Folder::new();
    let never_judged = "[judging.languages.shell]\nname = 'Shell'\nextensions = ['sh']\n\
                        tool = 'no-such-shell'\nrun = ['{tool}', '{main}']";
    let served = folder.configure(never_judged).serve();
    let [ants, _, jury] = folder.clients(&served);
    let check = |expected: [bool; 2]| {
        let (said, out) = folder.export();
        let mut texts = vec![said, jury.get("/jury").body];
        for name in ["results.csv", "scoreboard.json", "results.html"] {
            texts.push(fs::read_to_string(out.join(name)).unwrap());
            texts.push(jury.get(&format!("/jury/results/{name}")).body);
        }
        for text in &texts {
            assert_eq!(NOTES.map(|note| text.contains(note)), expected, "{text}");
        }
        assert_eq!(texts[7].contains("Final results"), expected == [false; 2]);
    };
    jury.set_clock("freeze");
    let id = ants.upload("memory", "waits.sh", "exit 0\n").id();
    jury.set_clock("end");
    check([true, true]);
    jury.set_clock("unfreeze");
    check([false, true]);
    jury.post(&format!("/jury/submissions/{id}"), &[("action", "set-aside")]).expect(303);
    check([false, false]);
}
