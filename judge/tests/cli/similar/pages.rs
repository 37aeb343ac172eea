//! The pages of similar work, in Chromium.

use super::*;
use crate::browser::Browser;

#[test]
fn the_teacher_goes_from_a_cluster_to_the_matching_parts_and_back() {
    let scratch = Scratch::new();
    let markup = "<img src=x onerror=alert(1)>";
    let written = |seed, style| Program::new(seed).written("js", style);
    scratch.file("class/ann.js", written(1, Style::PLAIN));
    scratch.file(
        &format!("class/{markup}.js"),
        format!("// </li>{markup}\n{}", written(1, Style::PADDED)),
    );
    scratch.file("class/cy.js", written(2, Style::PLAIN));
    search(&scratch, &[]);
    let browser = Browser::start();
    browser.open_file(&scratch.path().join("out/similar.html"));
    assert_eq!(browser.text("#cluster-1 p"), format!("{markup}; ann"));
    browser.click(".pairs a");
    assert_eq!(
        (browser.count("img"), browser.text(".listing li")),
        (0, format!("// </li>{markup}"))
    );

    // All four of Ann's functions are in the copy, whose first two are its own.
    let unmarked = |side| {
        let lines =
            format!("document.querySelectorAll('.sides > :nth-child({side}) li:not([class])')");
        browser.eval(&format!(
            "[...{lines}].filter((line) => line.textContent.includes(' = ')).length"
        ))
    };
    assert_eq!(unmarked(2), 0);
    assert!(unmarked(1).as_u64() >= Some(8));
    browser.click("#part-1-2");
    assert_eq!(browser.eval("document.querySelector(':target').id"), "part-1-1");
    assert!(browser.printed_pages() <= 3);
    browser.resize(360, 740);
    assert!(browser.fits_width());
    browser.click("header a");
    assert!(browser.fits_width() && browser.count(".pairs li") == 1);
    assert_eq!(browser.complaints(), [""; 0]);
}
