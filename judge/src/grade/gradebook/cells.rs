//! Ids and numbers, as a spreadsheet may have saved them.

/// The digits of `Participant 123`, or of what a spreadsheet makes of `1234`: `1,234`, `1234.0`.
pub fn identifier(cell: &str) -> Option<String> {
    let mut text = &cell[cell.find(|c: char| c.is_ascii_digit())?..];
    if let Some((whole, "0" | "00")) = text.rsplit_once(['.', ',']) {
        text = whole;
    }
    let mut groups =
        text.trim_end_matches('"').split(|c: char| ".,'’".contains(c) || c.is_whitespace());
    let digits = groups.clone().collect::<String>();
    let is_whole = groups.by_ref().skip(1).all(|group| group.len() == 3);
    digits.parse::<u64>().ok().filter(|_| is_whole).map(|id| id.to_string())
}

/// With either decimal mark. `1,000` could be one or a thousand, and is neither.
pub fn number(cell: &str) -> Option<f64> {
    let cell: String = cell.chars().filter(|&c| !c.is_whitespace() && !"'’".contains(c)).collect();
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((&cell, ""));
    let is_unclear = fraction.len() == 3 && !whole.contains(['.', ',']);
    let number: f64 = format!("{}.{fraction}", whole.replace(['.', ','], "")).parse().ok()?;
    (!is_unclear && number.is_finite()).then_some(number)
}
