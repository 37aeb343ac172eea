//! The report and replay pages, in Chromium.

use crate::browser::Browser;
use crate::support::{Scratch, judge};
use fantoccini::key::Key;
use std::fs;

const TWO_PASS: &str = "solutions/memory/accepted/two_pass.cpp";
/// Best play, but the last pair is turned up twice.
const SLIPS_AT_THE_END: &str = "
def flip(card):
    print('faceup', card, flush=True)
    return input()
def win(one, other):
    global left
    left -= 1
    if left == 0:
        flip(one), flip(other)
    print('matched', one, other, flush=True)
left, seen = int(input()), {}
cards = iter(range(1, 2 * left + 1))
for card in cards:
    value = flip(card)
    other = seen.get(value) or next(cards)
    second = flip(other)
    if second == value:
        win(card, other)
        continue
    seen[value] = card
    if second in seen:
        flip(other), flip(seen[second])
        win(other, seen[second])
    seen[second] = other
";
const PHONE: (u32, u32) = (360, 740);

/// Opens the page that a command writes.
fn open(browser: &Browser, scratch: &Scratch, arguments: &[&str]) {
    let page = scratch.path().join("page.html");
    let output =
        judge().args(arguments).args(["--format", "html", "--output"]).arg(&page).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    browser.open_file(&page);
}

/// The first player's cards: a value if face up, else `·` never seen, `?` seen and `✓` won.
fn board(browser: &Browser) -> String {
    let cards = "[...document.querySelector('.cards').children].map((card) => \
        ({ unseen: '·', seen: '?', won: '✓' })[card.dataset.state] ?? card.children[1].textContent).join('')";
    browser.eval(cards).as_str().unwrap().to_owned()
}

fn assert_sound(browser: &Browser) {
    assert!(browser.fits_width());
    browser.resize(PHONE.0, PHONE.1);
    assert!(browser.fits_width());
    assert_eq!(browser.eval("performance.getEntriesByType('resource').length"), 0);
    assert_eq!(browser.complaints(), [""; 0]);
    browser.resize(1200, 900);
}

#[test]
fn a_replay_is_driven_by_mouse_and_by_keyboard() {
    let (browser, scratch) = (Browser::start(), Scratch::new());
    open(&browser, &scratch, &["replay", TWO_PASS, "--deck", "1 2 1 3 3 2"]);
    assert_eq!(board(&browser), "······");

    let keys: [(char, &str); 7] = [
        (Key::Right.into(), "1·····"),
        (Key::Right.into(), "12····"),
        (Key::Right.into(), "??1···"),
        (Key::Left.into(), "12····"),
        (Key::End.into(), "✓✓✓33✓"),
        (Key::Home.into(), "······"),
        ('w', "??13··"),
    ];
    for (key, expected) in keys {
        browser.press(key);
        assert_eq!(board(&browser), expected);
    }
    assert_eq!(browser.text(".now"), "Turn 2 of 6 card 3 shows 1, card 4 shows 3 2 wasted");
    assert!(browser.text(".why").contains("its mate had been seen at card 1"));
    assert!(!browser.text("main").contains("findPairs"));
    // The third card has turned its front to the viewer, and the fifth has not.
    let faces_viewer = |card| {
        format!(
            "new DOMMatrix(getComputedStyle(document.querySelectorAll('.front')[{card}]).transform).a > 0.99"
        )
    };
    browser.wait_until(&format!("{} && !({})", faces_viewer(2), faces_viewer(4)));
    browser.press(' ');
    assert_eq!(browser.text("[data-action=play]"), "Pause");
    browser.press(' ');
    assert_eq!(browser.text("[data-action=play]"), "Play");

    let clicks = [
        ("[data-action=start]", "······"),
        ("[data-action=forward]", "1·····"),
        ("[data-action=waste]", "??13··"),
        ("[data-action=back]", "??1···"),
        ("[data-action=end]", "✓✓✓33✓"),
        (".turns li:nth-child(3) button", "????32"),
    ];
    for (button, expected) in clicks {
        browser.click(button);
        assert_eq!(board(&browser), expected);
    }
    browser.type_into("[type=range]", &Key::Left);
    assert_eq!(board(&browser), "????3·");
    browser.click("option[value='16']");
    browser.click("[data-action=play]");
    browser.wait_until("document.querySelector('[data-action=play]').textContent === 'Play'");
    assert_eq!(board(&browser), "✓✓✓33✓");
    assert_eq!((browser.count(".turns .wasted"), browser.count(".plot .wasted[cx]")), (2, 2));
    assert_sound(&browser);

    open(&browser, &scratch, &["replay", TWO_PASS, "--game", "shuffle-10000-0"]);
    browser.press(Key::End);
    assert!(browser.text(".now").starts_with("Turn 20000 of 20000"));
    assert!(browser.count("canvas") == 1 && browser.count(".player li") < 300);
    assert_sound(&browser);
}

#[test]
fn a_report_page_ranks_teaches_and_keeps_hostile_text_as_text() {
    let (browser, scratch) = (Browser::start(), Scratch::new());
    let markup = "</pre></script><img src=x onerror=alert(1)>";
    let source = format!(
        "import sys\nsys.stderr.write('{markup}')\ninput()\nprint('faceup 2', flush=True)\ninput()\nprint('{markup}')\n"
    );
    let name = format!("\"><img src=x>{}.py", "w".repeat(90));
    let hostile = scratch.file(&name, source);
    let solutions = [hostile.to_str().unwrap(), "solutions/memory/accepted/bounded_memory.c"];
    open(&browser, &scratch, &[&["run"], &solutions[..]].concat());

    assert_eq!(browser.count("img"), 0);
    assert!(browser.text("#result-0 h2").ends_with(&name));
    assert_eq!(browser.text("#result-0").matches(markup).count(), 3);
    assert_eq!(board(&browser), "·1");
    assert!(browser.text("#result-0 .ending").contains("protocol-error"));

    assert!(browser.text(".ranking tbody tr").contains("bounded_memory.c accepted 31.49"));
    browser.click(".ranking a");
    assert_eq!(browser.text(":target .score"), "31.49 / 100");
    assert!(browser.text(":target .why").contains("was not claimed"));
    assert_eq!(browser.count(":target .charts svg[aria-label$='100 of 100 games above par']"), 1);

    // Keys move only the replay that has the focus.
    browser.type_into(":target .player", &Key::Home);
    assert!(browser.text(":target .now").starts_with("Start"));
    assert_eq!(board(&browser), "·1");
    assert_sound(&browser);

    // Were markup ever to slip through, the page's policy would still not run it.
    let page = scratch.path().join("slipped.html");
    let sound =
        judge().args(["replay", TWO_PASS, "--deck", "ABBA", "--format", "html"]).output().unwrap();
    let slipped = "<body><script>document.title = 'ran'</script>";
    fs::write(&page, String::from_utf8(sound.stdout).unwrap().replacen("<body>", slipped, 1))
        .unwrap();
    browser.open_file(&page);
    assert_eq!(browser.eval("document.title"), format!("deck-2-0 of {TWO_PASS}"));
    assert!(browser.complaints().concat().contains("Content Security Policy"));
}

#[test]
fn keys_work_on_opening_a_report_and_space_plays_after_a_click() {
    let (browser, scratch) = (Browser::start(), Scratch::new());
    open(&browser, &scratch, &["run", TWO_PASS, "--deck", "1 2 1 3 3 2"]);
    browser.press(Key::Left);
    assert_eq!(board(&browser), "??1···");
    browser.click("[data-action=start]");
    browser.press(' ');
    assert_eq!(browser.text("[data-action=play]"), "Pause");

    // Whoever reaches a button with Tab still presses it with Space.
    browser.click("[data-action=start]");
    browser.type_into("[data-action=forward]", " ");
    assert_eq!(
        (board(&browser), browser.text("[data-action=play]")),
        ("1·····".into(), "Play".into())
    );
}

#[test]
fn a_crash_in_mid_turn_of_a_large_game_shows_the_one_card() {
    let (browser, scratch) = (Browser::start(), Scratch::new());
    let bot = scratch.file("bot.py", "input()\nprint('faceup 9', flush=True)\ninput()\n1 / 0\n");
    open(&browser, &scratch, &["run", bot.to_str().unwrap(), "--game", "shuffle-500-0"]);
    assert_eq!(browser.count_visible(".hand .card"), 1);
    assert_eq!(browser.text(".hand .position"), "9");
}

#[test]
fn a_page_explains_its_words_a_free_slip_and_waste_that_cost_nothing() {
    let (browser, scratch) = (Browser::start(), Scratch::new());
    open(&browser, &scratch, &["run", "solutions/ioi2010/accepted/two_pass.cpp"]);
    let text = browser.text("main");
    for words in [
        "4N flips is two for each card",
        "Par is the fewest flips",
        "The game shuffle-25-0 has 25 pairs, in shuffle number 0",
        "This waste cost no points",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }

    open(&browser, &scratch, &["replay", TWO_PASS, "--deck", "1 2 1 3 2 3"]);
    browser.click(".turns li:nth-child(2) button");
    assert!(browser.text(".why").contains("its mate had been seen at card 1"));
    assert!(browser.text(".why").contains("By luck that wasted nothing"));
    assert_eq!(browser.count(".now .badge"), 0);

    open(&browser, &scratch, &["run", "solutions/memory/accepted/bounded_memory.c"]);
    assert_eq!(browser.text(".why code"), "matched");
    assert!(!browser.text("main").contains('`'));
}

#[test]
fn a_game_too_long_to_keep_has_a_cause_or_says_why_not() {
    let (browser, scratch) = (Browser::start(), Scratch::new());
    open(&browser, &scratch, &["run", TWO_PASS, "--game", "shuffle-30000-0", "--time-limit", "60"]);
    assert!(browser.text(".why").contains("its mate had been seen"));
    assert!(browser.text(".now").ends_with("2 wasted"));

    let late = scratch.file("late.py", SLIPS_AT_THE_END);
    open(
        &browser,
        &scratch,
        &["run", late.to_str().unwrap(), "--game", "shuffle-30000-0", "--time-limit", "60"],
    );
    assert!(browser.text("h3").starts_with("Smallest game with waste"));
    assert!(browser.text(".callout").contains("the waste came after the first"));
}
