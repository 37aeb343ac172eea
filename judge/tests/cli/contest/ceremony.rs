//! A contest's stages in Chromium: practice, the projector and the reveal.

use super::host::Folder;
use super::set::{TWICE, WRONG};
use super::visits::{check_widths, is_in_view, leave_by, press, sign_in, wait_for};
use crate::browser::Browser;
use crate::package::SUM;

const NAMES: &str = "[...document.querySelectorAll('.board tbody tr:not([hidden]) th')].map((it) => it.firstChild.data).join()";

#[test]
fn practice_opens_and_closes_and_the_start_reaches_an_open_page() {
    let folder = Folder::of_packages();
    folder.edit("# start = \"2030", "practice-tasks = ['problems/twice']\nstart = \"2999");
    let served = folder.edit("per-task = 200", "per-task = 1").serve();
    let [ants, ..] = folder.clients(&served);
    let (team, jury) = (Browser::start(), Browser::start());
    sign_in(&team, &served, &folder.token("Ants"));
    sign_in(&jury, &served, &folder.token("jury"));
    wait_for(&team, "The board freezes at 4:00:00");
    press(&jury, "[value=open-practice]");
    wait_for(&team, "Practice is open.");
    assert_eq!(team.count("#tasks a"), 1);
    ants.get("/tasks/sum").expect(403);
    ants.upload("sum", "a.py", SUM).says(400, "Choose a task: twice.");
    press(&team, "#tasks a");
    team.type_into("[name=file]", folder.scratch.file("twice.py", TWICE).to_str().unwrap());
    press(&team, "#submit button.primary");
    wait_for(&team, "accepted practice");
    ants.solve("twice", WRONG);

    press(&jury, "[value=close-practice]");
    wait_for(&team, "Practice is closed");
    ants.upload("twice", "a.py", TWICE).says(403, "has not started");
    team.open(&format!("{}/tasks/sum", served.url));
    wait_for(&team, "The tasks appear when");
    press(&jury, "[value=start]");
    wait_for(&team, "Work out the sum");
    assert_eq!(ants.ranking()[0], "1 0 0:00:00");
    assert_eq!(ants.solve("twice", TWICE)["kind"], "contest");

    press(&jury, "[href='/jury/booklet']");
    check_widths(&jury);
    assert_eq!(jury.printed_pages(), 3);
}

#[test]
fn the_reveal_goes_up_a_key_at_a_time_and_survives_a_reload() {
    let folder = Folder::of_packages();
    let served = folder.serve();
    let [ants, bees, jury] = folder.clients(&served);
    ants.solve("sum", SUM);
    jury.set_clock("freeze");
    ants.solve("twice", WRONG);
    bees.solve("sum", SUM);
    bees.solve("twice", TWICE);
    let browser = Browser::start();
    sign_in(&browser, &served, &folder.token("jury"));
    press(&browser, "[href='/jury/reveal']");
    wait_for(&browser, "when the contest has ended");
    jury.set_clock("end");

    let expect = |step: usize, names: &str, pending: usize, current: &str| {
        browser.wait_until(&format!("document.getElementById('steps')?.dataset.step == {step}"));
        assert_eq!(
            (browser.eval(NAMES), browser.count("b.pending")),
            (names.into(), pending),
            "step {step}"
        );
        assert_eq!(
            browser.eval("document.querySelector('.current th')?.firstChild.data ?? ''"),
            current
        );
    };
    expect(0, "Ants,Bees,Crickets", 3, "Crickets");
    browser.press(' ');
    expect(1, "Ants,Bees,Crickets", 3, "Bees");
    browser.press(' ');
    browser.press(' ');
    expect(3, "Bees,Ants,Crickets", 1, "Ants");
    leave_by(&browser, "location.reload()");
    expect(3, "Bees,Ants,Crickets", 1, "Ants");
    browser.press(fantoccini::key::Key::Left);
    browser.wait_until("document.querySelectorAll('b.pending').length == 2");
    (0..9).for_each(|_| browser.press(' '));
    expect(6, "Bees,Ants,Crickets", 0, "");
    assert!(served.nobody().ranking()[0].starts_with("1 1"), "the public board is still frozen");
    press(&browser, "[value=unfreeze]");
    assert!(served.nobody().ranking()[0].starts_with("2 2"));
}

#[test]
fn the_projector_keeps_its_heads_notices_and_filter_as_it_turns() {
    let rows = String::from_iter((1..=60).map(|number| format!("Team {number},{}\n", number % 2)));
    let folder = Folder::of(&format!("name,Division\n{rows}"));
    let served = folder.serve();
    let browser = Browser::start();
    sign_in(&browser, &served, &folder.token("jury"));
    assert_eq!(browser.count("[href='/scoreboard#projector']"), 1);
    browser.open(&format!("{}/scoreboard", served.url));
    browser.click("[name=Division] option:last-child");
    leave_by(&browser, "location.reload()");
    browser.click("[href='#projector']");
    folder.client(&served, "jury").set_clock("freeze");
    wait_for(&browser, "Frozen at");
    drop(served);
    wait_for(&browser, "The server does not answer");
    browser.wait_until("document.querySelector('.standings .scroll').scrollTop > 300");
    for part in ["thead th", ".frozen", "#offline"] {
        assert_eq!(browser.eval(&is_in_view(part)), true, "{part}");
    }
    assert!(browser.eval(NAMES).as_str().unwrap().starts_with("Team 1,Team 3,"));
}
