//! The pages, in Chromium.

use super::*;
use crate::browser::Browser;
use serde_json::json;

const MARKUP: &str = "<img src=x onerror=alert(1)> #1?";

fn texts(browser: &Browser, selector: &str) -> serde_json::Value {
    browser
        .eval(&format!("[...document.querySelectorAll('{selector}')].map(one => one.textContent)"))
}

#[test]
fn the_teacher_sorts_filters_and_reaches_a_students_replay() {
    let desk = Desk::with(&[
        ("Zoë.c", &optimal()),
        ("ann.cpp", &sample("memory/accepted/two_pass.cpp")),
        ("bo.py", "print('faceup 77')"),
        ("cy.py", "print('faceup 88')"),
        (&format!("{MARKUP}.rar"), ""),
    ]);
    desk.grade(&[]);
    let browser = Browser::start();
    browser.open_file(&desk.0.path().join("out/index.html"));
    assert_eq!(texts(&browser, ".figures dd"), json!(["5", "40", "30", "1", "1"]));
    assert_says(&browser.text("#waiting li"), &format!("{MARKUP}: left out"));
    let bars = ["1", "0", "0", "0", "1", "0", "0", "0", "0", "0", "2"];
    assert_eq!(texts(&browser, ".scores td:last-child"), json!(bars));
    let kinds = ["illegal-move", "wasted-flips"];
    assert_eq!(texts(&browser, ".mistakes .badge"), json!(kinds));
    browser.click(".mistakes summary");
    assert_eq!(browser.text(".mistakes details p"), "bo, cy");

    let names = || texts(&browser, "#students tbody tr:not([hidden]) a");
    browser.click("#students .number button");
    assert_eq!(names(), json!([MARKUP, "bo", "cy", "ann", "Zoë"]));
    browser.click("#students .number button");
    assert_eq!(names(), json!(["Zoë", "ann", "bo", "cy", MARKUP]));
    browser.click("#noted");
    assert_eq!(names(), json!([MARKUP]));
    browser.click("#noted");
    browser.type_into("#search", "zoe");
    assert_eq!((names(), browser.text("#shown")), (json!(["Zoë"]), "1 of 5 shown".to_owned()));
    browser.resize(375, 740);
    assert!(browser.fits_width());

    for (row, name, says) in [(1, MARKUP, "no score yet"), (2, "ann", "wasted")] {
        browser.open_file(&desk.0.path().join("out/index.html"));
        browser.click(&format!("#students tbody tr:nth-child({row}) a"));
        assert_eq!(browser.text("h1"), format!("Feedback for {name}"));
        assert_says(&browser.text("main"), says);
        assert_eq!(browser.count("img, a[href]"), 0);
        assert!(browser.fits_width());
    }
    assert_eq!(browser.text(".score"), "60 / 100");
    let before = browser.text(".player");
    browser.click(".player [data-action=forward]");
    assert_ne!(browser.text(".player"), before);
    assert_eq!(browser.complaints(), [""; 0]);
}
