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
    assert_eq!(texts(&browser, ".figures dd"), json!(["5", "40", "30", "1", "5"]));
    assert_says(&browser.text("#waiting li"), &format!("{MARKUP}: left out"));
    let bars = ["1", "0", "0", "0", "1", "0", "0", "0", "0", "0", "2"];
    assert_eq!(texts(&browser, ".scores td:last-child"), json!(bars));
    let kinds = ["illegal-move", "wasted-flips"];
    assert_eq!(texts(&browser, ".mistakes .badge"), json!(kinds));
    browser.click(".mistakes summary");
    assert_eq!(browser.text(".mistakes details p"), "bo, cy");

    let names = || texts(&browser, "#students tbody tr:not([hidden]) th a:first-child");
    browser.click("#students .number button");
    assert_eq!(names(), json!([MARKUP, "bo", "cy", "ann", "Zoë"]));
    browser.click("#students .number button");
    assert_eq!(names(), json!(["Zoë", "ann", "bo", "cy", MARKUP]));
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

#[test]
fn a_search_finds_people_as_they_are_typed_and_outlasts_back_and_reload() {
    let desk = Desk::with(&[
        ("Roe, Jo/memory.py", &illegal()),
        ("Łukasz/memory.py", "print('hello')"),
        ("Łukasz/findpairs.py", "input()\n1 / 0"),
        ("Ann/memory.rar", ""),
        ("Bo/essay.pdf", ""),
    ]);
    desk.grade(&["--task", "memory,findpairs"]);
    let browser = Browser::start();
    browser.open_file(&desk.0.path().join("out/index.html"));
    let names = || texts(&browser, "#students tbody tr:not([hidden]) th a:first-child");
    for (typed, found) in [("Jo Roe", "Roe, Jo"), ("lukasz", "Łukasz"), ("runtime-error", "Łukasz")]
    {
        browser.eval("document.querySelector('#search').value = ''");
        browser.type_into("#search", typed);
        assert_eq!(names(), json!([found]));
    }
    browser.click("#students tbody tr:not([hidden]) .file a:nth-of-type(2)");
    assert_eq!(browser.text(":target .bad"), "1 / 0← runtime-error");
    browser.back();
    assert_eq!((names(), browser.text("#shown")), (json!(["Łukasz"]), "1 of 4 shown".to_owned()));
    browser.reload();
    assert_eq!(
        (names(), browser.eval("document.querySelector('#search').value")),
        (json!(["Łukasz"]), json!("runtime-error"))
    );
    browser.resize(360, 740);
    assert_eq!(browser.eval("[...document.querySelectorAll('.scroll')].some((it) => it.scrollWidth > it.clientWidth)"), false);
    assert_eq!(browser.complaints(), [""; 0]);
}

#[test]
fn with_notes_shows_everyone_who_needs_attention() {
    let fine = "n = int(input())\nseen = {}\ndef up(*cards):\n    for card in cards:\n        print('faceup', card, flush=True)\n        seen.setdefault(input(), set()).add(card)\n\
        up(*range(1, 2 * n + 1))\nfor both in list(seen.values()):\n    up(*both)\n    print('matched', *both, flush=True)\n";
    let desk = Desk::with(&[
        ("ann.py", fine),
        ("bo.c", "int main( {"),
        ("cy.pdf", ""),
        ("di.rar", ""),
        ("ed.c", &optimal()),
    ]);
    desk.grade(&[]);
    let browser = Browser::start();
    browser.open_file(&desk.0.path().join("out/index.html"));
    browser.click("#noted");
    assert_eq!(
        texts(&browser, "#students tbody tr:not([hidden]) .id"),
        json!(["bo", "cy", "di", "ed"])
    );
    browser.click("#students a.badge");
    assert_says(&browser.text(":target"), "a copy of a sample solution");
}

#[test]
fn a_feedback_page_gives_its_cause_on_paper_and_without_scripts() {
    let long = format!("{} end", "word ".repeat(60));
    let crash =
        format!("input()\nprint('faceup 2', flush=True)\ninput()\nraise ValueError('{long}')\n");
    let desk =
        Desk::with(&[("ann.cpp", &sample("memory/accepted/two_pass.cpp")), ("bo.py", &crash)]);
    desk.grade(&[]);
    let browser = Browser::start();
    let open =
        |name: &str| browser.open_file(&desk.0.path().join(format!("out/feedback/{name}.html")));
    let shows_the_cause_and_no_controls = || {
        assert_eq!(browser.count_visible("button, input, select"), 0);
        assert_says(&browser.text(".still"), "but the pair was not claimed with matched");
        assert_eq!(browser.text(".still .tiles").replace('\n', " "), "1 1 2 1");
    };
    open("ann");
    assert_eq!(browser.count_visible(".still"), 0);
    assert!(browser.printed_pages() <= 3);
    browser.use_medium("print");
    shows_the_cause_and_no_controls();
    assert_eq!(
        browser.eval("getComputedStyle(document.querySelector('progress')).printColorAdjust"),
        "exact"
    );
    open("bo");
    assert_eq!(
        browser.eval(
            "[...document.querySelectorAll('pre')].some((it) => it.scrollWidth > it.clientWidth)"
        ),
        false
    );
    assert_says(&browser.text("main"), &format!("ValueError: {long}"));
    // Only the card that it flipped shows its value.
    assert_eq!(texts(&browser, ".still .tiles .up"), json!(["21"]));

    browser.use_medium("screen");
    browser.turn_scripts_off();
    open("ann");
    shows_the_cause_and_no_controls();
    browser.open_file(&desk.0.path().join("out/index.html"));
    assert_eq!(
        (browser.count_visible("#students tbody tr"), browser.count_visible("input")),
        (2, 0)
    );
}

#[test]
fn a_line_is_marked_only_where_the_feedback_level_names_it() {
    let desk = Desk::with(&[
        ("ann/main.py", "import part\n"),
        ("ann/part.py", "input()\n\n[][0]\n"),
        ("bo.c", "int main() {\n  oops;\n}\n"),
        ("cy.c", "int *volatile none;\nint main() {\n  return *none;\n}\n"),
        ("di.py", "print('stuck on line 1')\n"),
    ]);
    let marked = |level| {
        desk.grade(&["--feedback", level]);
        ["ann", "bo", "cy", "di"].map(|name| {
            let page = desk.read(&format!("out/feedback/{name}.html"));
            page.split_once("<li class=\"bad\">")
                .map(|(_, rest)| rest.split('<').next().unwrap().trim().to_owned())
        })
    };
    assert_eq!(
        marked("case"),
        [Some("[][0]".into()), Some("oops;".into()), Some("return *none;".into()), None]
    );
    assert_eq!(marked("verdict"), [None, Some("oops;".into()), None, None]);
}
