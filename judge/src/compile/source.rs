//! Just enough reading of source code to find a function in it.

use super::encoding;
use super::language::Family;
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    /// See [`encoding`] for bytes that are not UTF-8.
    pub text: String,
    /// `text` with comments and literals turned to spaces, byte for byte.
    pub code: String,
    /// The string literals, in lower case.
    pub literals: String,
    /// Where they are, and those of one character.
    pub literal_spans: Vec<Range<usize>>,
    family: Family,
    /// The words in its lines that import something.
    imported: OnceLock<BTreeSet<String>>,
}

/// A declaration or definition of a function.
pub struct Function<'a> {
    /// Where its name starts.
    pub at: usize,
    pub parameters: Vec<&'a str>,
    /// Just after the brace that opens its body.
    pub body: Option<usize>,
}

impl Source {
    pub fn new(name: &str, bytes: &[u8], family: Family) -> Source {
        Source::of_text(name, encoding::to_text(bytes, family), family)
    }

    fn of_text(name: &str, text: String, family: Family) -> Source {
        let (mut literals, mut literal_spans) = (String::new(), Vec::new());
        let code = blank(&text, comments_and_literals(family), |span| {
            let found = &text[span.clone()];
            let is_docstring = family == Family::Python && found.starts_with("\"\"\"");
            if !found.starts_with(['/', '#']) && !is_docstring {
                literals += &found.to_lowercase();
                literal_spans.push(span);
            }
        });
        let (name, imported) = (name.to_owned(), OnceLock::new());
        Source { name, text, code, literals, literal_spans, family, imported }
    }

    /// As a TopCoder editor would submit it: without the test harness, but with lines unmoved.
    pub fn without_harness(&self) -> Source {
        let harness = regex!(
            r"(?s)(?://|#)[ \t]*(?:BEGIN CUT HERE|CUT begin|BEGIN KAWIGIEDIT TESTING).*?(?://|#)[ \t]*(?:END CUT HERE|CUT end|END KAWIGIEDIT TESTING)[^\n]*"
        );
        Source::of_text(&self.name, blank(&self.text, harness, |_| ()), self.family)
    }

    /// `text` with only its comments turned to spaces.
    pub fn without_comments(&self) -> String {
        let keep_literals = |found: &regex_lite::Captures| match found[0].starts_with(['/', '#']) {
            true => spaces(&found[0]),
            false => found[0].to_owned(),
        };
        comments_and_literals(self.family).replace_all(&self.text, keep_literals).into_owned()
    }

    /// The number of the line that a position is on.
    pub fn line_at(&self, position: usize) -> usize {
        self.text[..position].matches('\n').count() + 1
    }

    pub fn stem(&self) -> &str {
        Path::new(&self.name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    pub fn has_word(&self, word: &str) -> bool {
        occurrences(&self.code, word).next().is_some()
    }

    pub fn has_main(&self) -> bool {
        let any_word = |words: &[&str]| words.iter().any(|word| self.has_word(word));
        match self.family {
            Family::Python => {
                any_word(&["__name__", "input", "stdin", "open", "read", "fileinput"])
            }
            Family::JavaScript => any_word(&["stdin", "readSync", "readFileSync"]),
            Family::Kotlin => kotlin_mains(&self.code).next().is_some(),
            Family::Other => self.has_word("main"),
            _ => self.defines("main").is_some(),
        }
    }

    pub fn imports(&self, other: &Source) -> bool {
        let imported = self.imported.get_or_init(|| {
            let text = self.without_comments();
            let lines =
                text.lines().filter(|line| line.contains("import") || line.contains("require"));
            let words = lines.flat_map(|line| line.split(|c| !is_word_character(c) && c != '-'));
            words.map(str::to_owned).collect()
        });
        let package = other.name.rsplit('/').nth(1).filter(|_| other.stem() == "__init__");
        self.name != other.name && imported.contains(package.unwrap_or(other.stem()))
    }

    pub fn calls(&self, name: &str) -> bool {
        occurrences(&self.code, name)
            .any(|at| self.code[at + name.len()..].trim_start().starts_with('('))
    }

    /// The number of parameters with which `name` is defined, if it is.
    pub fn defines(&self, name: &str) -> Option<usize> {
        let definition = self.functions(name).into_iter().find(|function| function.body.is_some());
        definition.map(|function| function.parameters.len())
    }

    /// The functions of that name outside any other, and in C++ and Python outside any class.
    pub fn functions(&self, name: &str) -> Vec<Function<'_>> {
        let mut scopes = Scopes::default();
        let is_free = |&at: &usize| match self.family {
            Family::Python => {
                let before = self.code[..at].trim_end().strip_suffix("def");
                before.is_some_and(|before| before.is_empty() || before.ends_with('\n'))
            }
            Family::Java => true,
            _ => scopes.is_outermost(&self.code, at),
        };
        let places = occurrences(&self.code, name).filter(is_free);
        places.filter_map(|at| self.function_at(at, name)).collect()
    }

    fn function_at(&self, at: usize, name: &str) -> Option<Function<'_>> {
        let inside = self.code[at + name.len()..].trim_start().strip_prefix('(')?;
        let (list, rest) = inside.split_at(inside.find(['(', ')'])?);
        let rest = rest.strip_prefix(')')?;
        let opening = match self.family {
            Family::Python => regex!(r"\A"),
            _ => regex!(r"\A\s*(?:noexcept\s*|throws\s[\w.,\s]+|->[\w:<>(),\s]+)?\{"),
        };
        let body = opening.find(rest).map(|found| self.code.len() - rest.len() + found.end());
        let before = self.code[..at].trim_end();
        let is_member = before.ends_with(['.', ':']);
        let parameters = list.split(',').map(str::trim).filter(|one| !matches!(*one, "" | "void"));
        let is_function = !is_member && (body.is_some() || before.ends_with(is_word_character));
        is_function.then(|| Function { at, parameters: parameters.collect(), body })
    }
}

fn comments_and_literals(family: Family) -> &'static Regex {
    macro_rules! or_c_like {
        ($first:literal) => {
            regex!(concat!(
                $first,
                r#"|//[^\n]*|/\*(?s:.*?)(?:\*/|\z)|"(?:\\(?s:.)|[^"\\\n])*"?|'(?:\\.\w{0,8}|[^'\\\n])'"#
            ))
        };
    }
    match family {
        Family::Python => regex!(
            r#"#[^\n]*|(?s:"""(?:\\.|.)*?(?:"""|\z)|'''(?:\\.|.)*?(?:'''|\z))|"(?:\\(?s:.)|[^"\\\n])*"?|'(?:\\(?s:.)|[^'\\\n])*'?"#
        ),
        Family::C | Family::Cpp => or_c_like!(r#"\bR"\w{0,16}\((?s:.*?)(?:\)\w{0,16}"|\z)"#),
        Family::Java | Family::Rust => or_c_like!(r#""""(?s:.*?)(?:"""|\z)"#),
        // A template in a string may hold strings of its own.
        Family::Kotlin => or_c_like!(
            r#""""(?s:.*?)(?:"{3,}|\z)|"(?:\\.|\$\{(?:"(?:\\.|[^"\\\n])*"|[^"}\n])*\}|[^"\\\n])*""#
        ),
        _ => or_c_like!(r"`[^`]*`?|'(?:\\.|[^'\\\n])*'?"),
    }
}

/// Where Kotlin code defines a `main` that takes nothing, or the command's arguments.
pub fn kotlin_mains(code: &str) -> impl Iterator<Item = usize> {
    let main = regex!(r"\bfun\s+main\s*\(\s*(?:\)|vararg\b|[^\s:]+\s*:\s*(?:kotlin\.)?Array\b)");
    main.find_iter(code).map(|found| found.start())
}

/// Turns each match into spaces, keeping its newlines and its length in bytes.
fn blank(text: &str, pattern: &Regex, mut notice: impl FnMut(Range<usize>)) -> String {
    let replacement = |found: &regex_lite::Captures| {
        found.get(0).into_iter().for_each(|whole| notice(whole.range()));
        spaces(&found[0])
    };
    pattern.replace_all(text, replacement).into_owned()
}

pub fn spaces(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

pub fn occurrences(code: &str, word: &str) -> impl Iterator<Item = usize> {
    code.match_indices(word).map(|(at, _)| at).filter(move |&at| {
        !code[..at].ends_with(is_word_character)
            && !code[at + word.len()..].starts_with(is_word_character)
    })
}

/// Follows the braces of C-like code from its start. Namespaces and `extern` blocks do not count.
#[derive(Default)]
struct Scopes {
    read: usize,
    statement: usize,
    depth: usize,
    in_directive: bool,
}

impl Scopes {
    fn is_outermost(&mut self, code: &str, at: usize) -> bool {
        for index in self.read..at {
            match code.as_bytes()[index] {
                b'#' => self.in_directive = true,
                b'\n' if self.in_directive && !code[..index].ends_with('\\') => {
                    self.in_directive = false;
                    self.statement = index;
                }
                _ if self.in_directive => {}
                mark @ (b'{' | b'}' | b';') => {
                    let head = code[self.statement..index].trim();
                    let is_open = head == "extern" || occurrences(head, "namespace").count() > 0;
                    match mark {
                        b'{' if self.depth > 0 || !is_open => self.depth += 1,
                        b'}' => self.depth = self.depth.saturating_sub(1),
                        _ => {}
                    }
                    self.statement = index + 1;
                }
                _ => {}
            }
        }
        self.read = at;
        self.depth == 0 && !self.in_directive
    }
}
