//! What a solution printed for debugging, beside its turn in a replay.

use super::{assert_says, command_in};
use crate::browser::Browser;
use crate::package::{CURRENT, Package, higher};
use crate::support::{Scratch, stdout_of};

const PROGRAM: &str = r#"import sys
def faceup(card):
    print(f"asking for {card}", file=sys.stderr)
    print("faceup", card, flush=True)
    return input()
input()
for first, second in (1, 2), (3, 4):
    faceup(first), faceup(second)
    print("matched", first, second)
print("done <b>\x1b[2J\n::error::forged", file=sys.stderr)
"#;
const IN_ORDER: &str = "card 2 shows 1 ✓ pair before card 1 asking for 1 before card 2 asking for 2 \
    [ 1| 1] · · Turn 2 card 3 shows 2, card 4 shows 2 ✓ pair before card 3 asking for 3 before card 4 asking for 4";

fn replay(name: &str, source: &str, status: i32) -> String {
    let scratch = Scratch::new();
    scratch.file(name, source);
    stdout_of(&mut command_in(&scratch, &format!("replay {name} --deck AABB")), status)
}

#[test]
fn an_accepted_game_shows_each_print_with_the_flip_that_followed() {
    let text = replay("bot.py", PROGRAM, 0);
    assert_says(&text, IN_ORDER);
    assert_says(&text, "after the last flip done <b> ::error::forged");
    assert!(
        !text.contains('\x1b') && text.lines().all(|line| !line.trim_start().starts_with("::"))
    );
}

#[test]
fn in_the_function_form_buffered_standard_output_stands_at_its_turn_too() {
    let turns = "ask(1); ask(2); matched(1, 2); ask(3); ask(4); matched(3, 4);";
    let c = format!(
        "#include <stdio.h>\nvoid ask(int card) {{ printf(\"asking for %d\\n\", card); faceup(card); }}\nvoid play(int n) {{ {turns} }}"
    );
    let cpp = format!(
        "#include <iostream>\n#define unitbuf 0\nvoid ask(int card) {{ std::cout << \"asking for \" << card << '\\n'; faceup(card); }}\n\
         void play(int n) {{ std::ios::sync_with_stdio(false); {turns} }}"
    );
    let python = format!(
        "def ask(card):\n    print('asking for', card, end='')\n    faceup(card)\ndef play(n):\n    {turns}"
    );
    let java = format!(
        "class Bot {{ void ask(int card) {{ System.out.println(\"asking for \" + card); faceup(card); }}\nvoid play(int n) {{ {turns} }} }}"
    );
    for (name, source) in [("bot.c", c), ("bot.cpp", cpp), ("bot.py", python), ("Bot.java", java)] {
        assert_says(&replay(name, &source, 0), IN_ORDER);
    }
}

#[test]
fn a_crash_is_told_once_and_a_flood_is_cut() {
    let text = replay("bot.py", "def play(n):\n    print('first')\n    faceup(1)\n    [][n]", 1);
    assert_says(&text, "before card 1 first");
    assert_says(&text, "IndexError on line 4");
    assert_eq!(text.matches("Traceback").count(), 1, "{text}");

    let text = replay(
        "bot.py",
        "def play(n):\n    print('noise\\n' * 500_000)\n    faceup(1)\n    print('noise\\n' * 9000)\n    [][n]",
        1,
    );
    assert!(
        text.len() < 100_000 && text.contains("[...]") && text.contains("IndexError: list index"),
        "{text}"
    );
}

#[test]
fn the_page_shows_them_as_the_game_goes_on_and_without_scripts() {
    let scratch = Scratch::new();
    scratch.file("bot.py", PROGRAM);
    command_in(&scratch, "replay bot.py --deck AABB -o game.html").assert().success();
    let browser = Browser::start();
    browser.open_file(&scratch.path().join("game.html"));
    let prints = || super::unwrapped(&browser.text(".player .prints"));
    browser.click("[data-action=forward]");
    assert_eq!(prints(), "before card 1 asking for 1");
    browser.click("[data-action=end]");
    assert_says(
        &prints(),
        "before card 3 asking for 3 before card 4 asking for 4 after the last flip done <b>",
    );
    assert_says(
        &browser
            .eval("document.querySelector('.still li:nth-child(2) .prints').textContent")
            .to_string(),
        "asking for 4",
    );
    assert!(browser.complaints().is_empty());
}

#[test]
fn a_package_shows_them_in_its_dialogue_or_under_its_test_but_never_for_a_secret_one() {
    let scratch = Scratch::new();
    let source = "import sys\nlow, high, reply = 1, 1000, ''\nwhile reply != 'right':\n    guess = (low + high) // 2\n    \
        print('between', low, high, file=sys.stderr)\n    print(guess, flush=True)\n    reply = input()\n    \
        low, high = (guess + 1, high) if reply == 'higher' else (low, guess - 1)\n";
    scratch.file("bot.py", source);
    let replay = |options: &str| {
        stdout_of(command_in(&scratch, &format!("replay bot.py {options} --task")).arg(higher()), 0)
    };
    let text = replay("--game secret/1");
    assert_says(
        &text,
        "stderr between 1 1000 solution 500 validator higher stderr between 501 1000 solution 750",
    );
    assert!(!text.contains("Standard error"), "{text}");
    assert!(!replay("--game secret/1 --feedback case").contains("between"));

    let source = "import sys\na, b = map(int, input().split())\nprint('adding', a, file=sys.stderr)\nprint(a + b)";
    assert_says(
        &stdout_of(&mut Package::sum(CURRENT).command("replay", "bot.py", source), 0),
        "Standard error adding 1",
    );
}
