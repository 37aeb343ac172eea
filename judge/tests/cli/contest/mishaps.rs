//! Reloads, Back, lost replies and small screens, in Chromium.

use super::host::{Folder, PERFECT, Served};
use super::visits::{check_widths, is_in_view, leave_by, press, sign_in, value_of, wait_for};
use crate::browser::Browser;
use crate::support::checkout;

fn visit(browser: &Browser, served: &Served, path: &str) {
    browser.open(&format!("{}{path}", served.url));
}

#[test]
fn news_reaches_every_page_and_stays_until_it_is_read() {
    let folder = Folder::new();
    let served = folder.serve();
    let [ants, bees, _] = folder.clients(&served);
    let (team, jury) = (Browser::start(), Browser::start());
    sign_in(&team, &served, &folder.token("Ants"));
    sign_in(&jury, &served, &folder.token("jury"));
    visit(&team, &served, "/scoreboard");
    assert!(team.text("nav").contains("Sign out"));
    let unread =
        |count: u8| team.wait_until(&format!("document.title.startsWith('({count}) Scoreboard')"));
    ants.post("/questions", &[("text", "Is it one?")]).expect(303);
    bees.post("/questions", &[("text", "Is it two?")]).expect(303);

    // Two answers are drafted, and one is sent.
    let (first, second) = ("[action='/jury/questions/1']", "[action='/jury/questions/2']");
    visit(&jury, &served, "/messages");
    jury.type_into(&format!("{second} textarea"), "Two it is.");
    jury.type_into(&format!("{first} textarea"), "One it is.");
    press(&jury, &format!("{first} .primary"));
    assert_eq!(
        [first, second].map(|form| value_of(&jury, &format!("{form} textarea"))),
        ["", "Two it is."]
    );
    wait_for(&team, "One it is.");
    press(&jury, &format!("{second} [name=public]"));
    unread(2);
    assert!(["One it is.", "Two it is."].iter().all(|it| team.text("#notices").contains(it)));
    team.click("#notices button");
    team.wait_until("document.title.startsWith('Scoreboard')");

    // An answer to everyone is corrected, and then withdrawn.
    jury.click(&format!("details:has({second}) summary"));
    jury.type_into(&format!("{second} textarea"), "Three, rather.");
    press(&jury, &format!("{second} .primary"));
    unread(1);
    press(&team, "#notices a");
    team.wait_until("document.title.startsWith('Messages')");
    let announced = team.text("#announcements");
    assert!(
        announced.contains("corrected new")
            && announced.contains("Three, rather.")
            && !announced.contains("Two it is"),
        "{announced}"
    );
    jury.click("#announcements summary");
    press(&jury, "[name=withdraw]");
    team.wait_until("!document.body.innerText.includes('Three, rather.')");

    team.eval("document.querySelector('textarea').value = 'x'.repeat(2000)");
    team.type_into("textarea", "y");
    team.click("button.primary");
    wait_for(&team, "this has 2001");
}

#[test]
fn code_survives_a_reload_a_lapse_and_a_lost_reply() {
    let folder = Folder::new();
    let served = folder.serve();
    let (jury, browser) = (folder.client(&served, "jury"), Browser::start());
    let sign_in_again = || {
        browser.type_into("[name=token]", &folder.token("Ants"));
        press(&browser, "button.primary");
        assert_eq!(browser.eval("location.pathname"), "/tasks/findpairs");
    };
    let stored = || jury.get("/api/submissions").json();
    visit(&browser, &served, "/tasks/findpairs");
    sign_in_again();
    browser.click("#submit summary");
    browser.click("[name=language] [value=python]");
    browser.type_into("[name=source]", "print(1)");
    leave_by(&browser, "location.reload()");
    assert_eq!(value_of(&browser, "[name=source]"), "print(1)");

    folder.database().execute("DELETE FROM sessions", []).unwrap();
    wait_for(&browser, "You are signed out");
    press(&browser, "#lapsed a");
    sign_in_again();
    assert_eq!(
        [value_of(&browser, "[name=source]"), value_of(&browser, "[name=language]")],
        ["print(1)", "python"]
    );

    // Each request arrives, and no reply does.
    browser.eval("(window.real = fetch, window.fetch = (to, how) => real(to, how).then((reply) => how.body ? Promise.reject() : reply))");
    browser.click("#submit .primary");
    wait_for(&browser, "it will not count twice");
    leave_by(&browser, "location.reload()");
    press(&browser, "#submit .primary");
    assert_eq!(
        (browser.eval("location.pathname"), stored().as_array().unwrap().len()),
        ("/submissions/1".into(), 1)
    );

    leave_by(&browser, "history.back()");
    browser.type_into("[name=file]", checkout(PERFECT).to_str().unwrap());
    press(&browser, "#submit .primary");
    assert_eq!(stored()[0]["file"], "formula.py");
    jury.result(2);
    for action in ["rejudge", "set-aside"] {
        jury.post("/jury/submissions/2", &[("action", action)]).expect(303);
        wait_for(&browser, "Judged 2 times");
    }
    wait_for(&browser, "latest");
    assert!(!browser.text(".judgements").contains("counts"));
}

#[test]
fn a_new_token_is_the_same_after_a_reload_back_or_a_double_click() {
    let folder = Folder::new();
    let served = folder.serve();
    let browser = Browser::start();
    sign_in(&browser, &served, &folder.token("jury"));
    // As a browser without scripts does: the form is sent, and then sent again.
    let twice = "(async (form) => { await fetch(form.action, { method: 'POST', body: new URLSearchParams(new FormData(form, form.querySelector('button'))) }); form.querySelector('button').click() })";
    let token = || {
        let token = browser.text(".slip code");
        leave_by(&browser, "location.reload()");
        leave_by(&browser, "history.back()");
        leave_by(&browser, "history.forward()");
        assert_eq!(browser.text(".slip code"), token);
        served.bearing(&token).get("/").says(200, "<h1>Crickets</h1>");
        token
    };
    visit(&browser, &served, "/jury/teams");
    browser.type_into("[name=name]", "Bees");
    browser.click("button.primary");
    wait_for(&browser, "another has that name");
    browser.eval("document.querySelector('[name=name]').value = 'Crickets'");
    leave_by(&browser, &format!("void {twice}(document.querySelector('main form.panel'))"));
    let first = token();
    visit(&browser, &served, "/jury/teams/3");
    check_widths(&browser);
    leave_by(&browser, &format!("void {twice}(document.querySelector('[action$=token]'))"));
    let second = token();
    assert_ne!(first, second);

    assert!(browser.text(".slip").contains(&served.url));
    assert_eq!(
        (
            browser.eval("document.querySelector('.slip img').naturalWidth > 100"),
            browser.printed_pages()
        ),
        (true.into(), 1)
    );
    visit(&browser, &served, &format!("/sign-in#{second}"));
    press(&browser, "button.primary");
    assert_eq!(browser.text("h1"), "Crickets");
}

#[test]
fn on_a_phone_a_notice_is_in_view_and_can_be_dismissed() {
    let folder = Folder::new();
    let (served, browser) = (folder.serve(), Browser::start());
    sign_in(&browser, &served, &folder.token("Ants"));
    browser.resize(360, 640);
    visit(&browser, &served, "/tasks/memory");
    browser.click("#submit .primary");
    browser.wait_until(&is_in_view("#submit [role=alert]"));
    folder
        .client(&served, "jury")
        .post("/jury/announcements", &[("text", &"Long news.\n".repeat(150))])
        .expect(303);
    browser.wait_until(&is_in_view("#notices form"));
    assert_eq!(
        browser.eval("scrollY > 500 && document.querySelector('#notices form').offsetHeight < 120"),
        true
    );
    for notice in ["#notices form", "#submit [role=alert]"] {
        browser.click(&format!("{notice} button"));
        browser.wait_until(&format!("!document.querySelector({notice:?})"));
    }
}
