//! A program without what is easy to change: comments, layout, imports and the names it chose.

use crate::compile::{Source, is_word_character};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

/// The keywords and types that nobody names a variable after.
static RESERVED: LazyLock<HashSet<&str>> =
    LazyLock::new(|| asset!("similar/reserved.txt").split_whitespace().collect());
/// The commonest library names, and keywords that are names in another language.
static LIBRARY: LazyLock<HashSet<&str>> =
    LazyLock::new(|| asset!("similar/library.txt").split_whitespace().collect());
const AFTER_A_VALUE: &[&str] =
    &[",", ")", "]", ";", "+", "-", "*", "/", "%", "==", "!=", "+=", "++"];
/// What can be put in or left out with no change of meaning.
const OPTIONAL: &[&str] =
    &["{", "}", ";", "\\", "public", "private", "protected", "static", "final", "pub", "std", "::"];
const IMPORTS: &[&str] = &["import", "from", "include", "package", "use", "using"];
const DOUBLE: &[&str] =
    &["++", "--", "&&", "||", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "->", "::", ":="];

#[derive(Clone, Copy)]
pub struct Token {
    pub hash: u64,
    /// The author chose it, so it matters only where else it occurs.
    pub is_own_name: bool,
    pub file: usize,
    /// Counted from 0.
    pub line: usize,
}

struct Piece<'a> {
    text: &'a str,
    is_literal: bool,
    file: usize,
    line: usize,
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn tokens(sources: &[Source]) -> Vec<Token> {
    let all = sources.iter().enumerate().flat_map(|(file, it)| without_imports(pieces(it, file)));
    let all = Vec::from_iter(all);
    let own = own_names(&all);
    let token = |&Piece { text, is_literal, file, line }: &Piece| {
        // Either kind of quote, and any spacing, gives the same.
        let letters = || text.replace("\\n", "").replace(|c: char| !c.is_alphanumeric(), "");
        let hash = if is_literal { hash((letters(), is_literal)) } else { hash(text) };
        Token { hash, is_own_name: own.contains(text), file, line }
    };
    all.iter().filter(|piece| !OPTIONAL.contains(&piece.text)).map(token).collect()
}

fn pieces(source: &Source, file: usize) -> Vec<Piece<'_>> {
    let (mut pieces, mut literals) = (Vec::new(), source.literal_spans.iter().peekable());
    let (mut at, mut line) = (0, 0);
    while let Some(first) = source.code[at..].chars().next() {
        let (rest, literal) = (&source.code[at..], literals.next_if(|span| span.start == at));
        let continues = |c| is_word_character(c) || (c == '.' && first.is_ascii_digit());
        let length = match literal {
            Some(span) => span.len(),
            None if is_word_character(first) => rest.find(|c| !continues(c)).unwrap_or(rest.len()),
            None if DOUBLE.iter().any(|double| rest.starts_with(double)) => 2,
            None => first.len_utf8(),
        };
        if literal.is_some() || !first.is_whitespace() {
            let (text, is_literal) = (&source.text[at..at + length], literal.is_some());
            pieces.push(Piece { text, is_literal, file, line });
        }
        line += rest[..length].matches('\n').count();
        at += length;
    }
    pieces
}

fn without_imports(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let (mut last_line, mut begins_statement, mut is_import) = (0, true, false);
    pieces.retain(|piece| {
        if begins_statement || piece.line != last_line {
            is_import = IMPORTS.contains(&piece.text);
        }
        (last_line, begins_statement) = (piece.line, matches!(piece.text, ";" | "#"));
        !is_import && piece.text != "#"
    });
    pieces
}

/// A name that occurs only after a dot is a library's. So is a known one, until it is a variable.
fn own_names<'a>(pieces: &[Piece<'a>]) -> HashSet<&'a str> {
    let text = |place: usize| pieces.get(place).map_or("", |piece| piece.text);
    let is_own = |&place: &usize| {
        let [owner, before] = [2, 1].map(|back| text(place.wrapping_sub(back)));
        let is_member = matches!(before, "." | "->" | "::") && !matches!(owner, "self" | "this");
        let is_assigned = matches!(text(place + 1), "=" | ":=") && before != ":";
        let is_known = RESERVED.contains(text(place))
            || (LIBRARY.contains(text(place)) && !AFTER_A_VALUE.contains(&text(place + 1)));
        !pieces[place].is_literal
            && text(place).starts_with(|c: char| is_word_character(c) && !c.is_ascii_digit())
            && (is_assigned || !(is_member || is_known))
    };
    (0..pieces.len()).filter(is_own).map(text).collect()
}
