/// Nothing in it could steer a terminal or a CI runner.
pub fn assert_harmless(text: &str) {
    let is_steering = |c: char| c == '\u{202e}' || (c.is_control() && !matches!(c, '\n' | '\t'));
    assert!(!text.contains(is_steering) && !text.contains("##["), "{text:?}");
    assert!(!text.lines().any(|line| line.trim_start().starts_with("::")), "{text}");
}
