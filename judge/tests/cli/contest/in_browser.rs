//! A whole contest in Chromium, while a second browser shows the public board.

use super::host::{FLAWED, Folder, PERFECT};
use super::visits::{check_widths, press, sign_in, sign_out, wait_for};
use crate::browser::Browser;
use crate::support::checkout;
use std::fs;

const LEADER: &str = "document.querySelector('.board tbody tr').innerText";

#[test]
fn a_whole_contest() {
    let folder = Folder::new();
    let served =
        folder.configure("start = 2999-01-01T10:00:00Z\nlength = '3h'\nfeedback = 'case'").serve();
    let [_, bees, jury] = folder.clients(&served);
    let (browser, projector) = (Browser::start(), Browser::start());
    let visit = |path: &str| {
        browser.open(&format!("{}{path}", served.url));
        check_widths(&browser);
    };
    projector.open(&format!("{}/scoreboard#projector", served.url));
    projector.eval("window.wasNeverReloaded = true");

    // The tasks, the countdown and an announcement arrive by themselves.
    sign_in(&browser, &served, &folder.token("Ants"));
    wait_for(&browser, "Starts in ");
    assert_eq!(browser.count("#tasks a"), 0);
    jury.set_clock("start");
    jury.post("/jury/announcements", &[("text", "Good luck")]).expect(303);
    wait_for(&browser, "Good luck");
    wait_for(&browser, "Ends in 2:5");
    check_widths(&browser);

    // An upload, its verdict and its replay.
    press(&browser, "[href='/tasks/memory']");
    wait_for(&browser, "cards lie face down");
    check_widths(&browser);
    browser.type_into(
        "[name=file]",
        checkout("solutions/memory/accepted/two_pass.cpp").to_str().unwrap(),
    );
    press(&browser, "#submit button");
    wait_for(&browser, "60 / 100");
    browser.wait_until("document.querySelector('.player .card')");
    check_widths(&browser);
    projector.wait_until(&format!("/Ants\\s+60/.test({LEADER})"));
    assert_eq!(projector.count(".race .line"), 1);
    assert_eq!(browser.complaints(), [""; 0]);

    // A paste that is refused keeps its text.
    jury.set_clock("freeze");
    wait_for(&projector, "Frozen at");
    visit("/tasks/findpairs");
    browser.click("#submit summary");
    browser.type_into("[name=source]", &fs::read_to_string(checkout(FLAWED)).unwrap());
    browser.click("#submit button");
    wait_for(&browser, "Choose the language");
    assert_eq!(browser.complaints().len(), 1);
    browser.click("[name=language] [value=python]");
    press(&browser, "#submit button");
    wait_for(&browser, "wrong-answer");
    visit("/messages");
    browser.type_into("textarea", "Is <b> bold?");
    press(&browser, "button.primary");
    bees.result(bees.submit(PERFECT));
    bees.result(bees.submit("solutions/ioi2010/accepted/two_pass.cpp"));
    sign_out(&browser);

    // The jury answers, rejudges, ends and unfreezes.
    sign_in(&browser, &served, &folder.token("jury"));
    visit("/messages");
    assert_eq!(browser.text("#questions .typed"), "Is <b> bold?");
    browser.type_into("#questions textarea", "No.");
    press(&browser, "#questions button.primary");
    assert_eq!(browser.text("#questions .good"), "No.");
    visit("/jury/teams");
    visit("/jury/scoreboard");
    assert!(browser.eval(LEADER).as_str().unwrap().contains("Bees"));
    visit("/jury/submissions");
    press(&browser, "[href='/submissions/2']");
    press(&browser, "[value=rejudge]");
    wait_for(&browser, "Judged 2 times");
    check_widths(&browser);
    visit("/jury");
    press(&browser, "[value=end]");
    wait_for(&projector, "Ended");
    projector.wait_until(&format!("/Ants\\s+60/.test({LEADER})"));
    press(&browser, "[value=unfreeze]");
    projector.wait_until(&format!("/Bees\\s+200/.test({LEADER})"));
    assert_eq!(projector.eval("window.wasNeverReloaded"), true);
    check_widths(&projector);

    // The exports, through the page's own links.
    let export = |name: &str| {
        let link = format!("document.querySelector('[href$=\"{name}\"]').href");
        browser
            .eval(&format!("fetch({link}).then((reply) => reply.text())"))
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert!(
        export(".csv")
            .starts_with("rank,id,name,score,time,memory,ioi2010,findpairs\n1,2,Bees,200,")
    );
    let clics: serde_json::Value = serde_json::from_str(&export(".json")).unwrap();
    assert_eq!(clics["rows"], served.nobody().get("/api/scoreboard").json()["rows"]);
    browser.open_file(&folder.scratch.file("results.html", export(".html")));
    wait_for(&browser, "Final results");
    assert_eq!(browser.count(".board tbody tr"), 2);
    check_widths(&browser);
    assert_eq!([browser.complaints(), projector.complaints()].concat(), [""; 0]);

    drop(served);
    wait_for(&projector, "The server does not answer");
}
