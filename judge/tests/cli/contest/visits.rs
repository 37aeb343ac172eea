//! What people do on the contest's pages.

use super::host::Served;
use crate::browser::Browser;

pub fn sign_in(browser: &Browser, served: &Served, token: &str) {
    browser.open(&served.url);
    browser.type_into("[name=token]", token);
    browser.click("button.primary");
    wait_for(browser, "Sign out");
}

pub fn sign_out(browser: &Browser) {
    browser.click("nav button");
    wait_for(browser, "Your token");
}

pub fn wait_for(browser: &Browser, words: &str) {
    browser.wait_until(&format!(
        "document.readyState == 'complete' && document.body.innerText.includes({words:?})"
    ));
}

/// Presses a button, agrees to its question, and waits for the next page.
pub fn press(browser: &Browser, button: &str) {
    browser.eval("(window.confirm = () => true, window.isOldPage = true)");
    browser.click(button);
    await_next_page(browser);
}

/// Such as `history.back()`.
pub fn leave_by(browser: &Browser, script: &str) {
    browser.eval(&format!("(window.confirm = () => true, window.isOldPage = true, addEventListener('pagehide', () => window.isOldPage = false), {script})"));
    await_next_page(browser);
}

fn await_next_page(browser: &Browser) {
    browser.wait_until("!window.isOldPage && document.readyState == 'complete'");
}

pub fn check_widths(browser: &Browser) {
    for (width, height) in [(360, 740), (1200, 900)] {
        browser.resize(width, height);
        assert!(browser.fits_width(), "{} at {width}", browser.eval("location.href"));
    }
}

pub fn is_in_view(selector: &str) -> String {
    format!(
        "((box) => box?.height > 0 && box.top >= 0 && box.bottom <= innerHeight)(document.querySelector({selector:?})?.getBoundingClientRect())"
    )
}

pub fn value_of(browser: &Browser, selector: &str) -> String {
    browser
        .eval(&format!("document.querySelector({selector:?}).value"))
        .as_str()
        .unwrap()
        .to_owned()
}
