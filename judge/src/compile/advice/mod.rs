//! What probably went wrong, said only where the source and the output bear it out.

mod culprit;
mod flushing;

use super::code::Code;
use super::language::Family;
use super::source::{Source, occurrences};
use super::{Languages, Submission};
use crate::text::{excerpt, one_line};
use flushing::Flushing;
use regex_lite::Regex;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

const FLUSH_HINT: &str = "Flush standard output after each line that needs a reply.";

static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(asset!("advice.toml")).expect("a valid table"));

/// How a failure showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Symptom {
    NoBuild,
    /// It waits for input while the judge waits for it.
    Waiting,
    /// It ended well without printing anything.
    Silent,
    StrayOutput,
    Crash,
    /// It printed all that it should, and then exited with a status other than 0.
    BadStatus,
    /// A sanitizer ended it, and has said why.
    SanitizerReport,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    advice: Vec<Row>,
    flushing: BTreeMap<Family, Flushing>,
}

/// `advice.toml` describes each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    when: Vec<Symptom>,
    #[serde(default)]
    families: Vec<Family>,
    source: Option<Pattern>,
    unless: Option<Pattern>,
    output: Option<Pattern>,
    says: String,
}

/// Compiled only when it is needed.
#[derive(Deserialize)]
struct Pattern(String);

impl Pattern {
    fn regex(&self) -> Regex {
        Regex::new(&self.0).expect("a valid pattern")
    }

    fn is_in(&self, code: &Code) -> bool {
        let pattern = self.regex();
        code.sources.iter().any(|source| pattern.is_match(&source.code))
    }
}

impl Submission {
    /// Whole sentences. They quote nothing but the source, so any feedback level may show them.
    pub fn advice(&self, symptom: Symptom, output: &str, languages: &Languages) -> Option<String> {
        let code = self.code();
        let from_table = code
            .and_then(|code| TABLE.advice.iter().find_map(|row| row.apply(code, symptom, output)));
        from_table.or_else(|| match symptom {
            Symptom::Silent => uncalled(code?),
            Symptom::Waiting => {
                let hint = languages.find(self.language()).and_then(|(_, row)| row.flush.as_deref());
                let hint = hint.unwrap_or(FLUSH_HINT);
                Some(match code.and_then(|code| TABLE.flushing.get(&code.family)?.is_missing_in(code)) {
                    Some(true) => format!("A flush is probably missing. {hint}"),
                    Some(false) => "It is probably reading more than the judge has sent.".into(),
                    None => format!("Either it reads more than the judge has sent, or its last line is still in a buffer. {hint}"),
                })
            }
            _ => None,
        })
    }

    /// The exception or the first error, and its line. A program can make this say anything.
    pub fn culprit(&self, symptom: Symptom, output: &str) -> Option<String> {
        culprit::find(self.code()?, symptom, output)
    }
}

impl Row {
    fn apply(&self, code: &Code, symptom: Symptom, output: &str) -> Option<String> {
        let fits = self.when.contains(&symptom)
            && (self.families.is_empty() || self.families.contains(&code.family))
            && self.output.as_ref().is_none_or(|sign| sign.regex().is_match(output))
            && self.unless.as_ref().is_none_or(|sign| !sign.is_in(code));
        let Some(pattern) = fits.then_some(&self.source)? else { return Some(self.says.clone()) };
        let pattern = pattern.regex();
        code.sources.iter().find_map(|source| {
            let text = source.without_comments();
            let quote = |found: &regex_lite::Captures| {
                found.name("quote").map_or("", |quote| quote.as_str()).to_owned()
            };
            let found =
                pattern.captures_iter(&text).find(|found| output.contains(quote(found).trim()))?;
            let line = place(code, source, source.line_at(found.get(0)?.start()));
            Some(self.says.replace("{line}", &line).replace("{quote}", &excerpt(quote(&found))))
        })
    }
}

fn place(code: &Code, source: &Source, line: usize) -> String {
    match code.sources.len() {
        1 => format!("line {line}"),
        _ => format!("line {line} of `{}`", one_line(&source.name)),
    }
}

impl Code {
    /// The source, and the line from 1, that a culprit or a piece of advice in `message` names.
    pub fn place_in(&self, message: &str) -> Option<(&Source, usize)> {
        // What stands between backticks may be the solution's own words.
        let places = regex!(r"`[^`]*`|\b(?:[Oo]n|which) line (\d+)(?: of (?:`[^`]*`)?)?");
        places.captures_iter(message).find_map(|found| {
            let line = found.get(1)?.as_str().parse().ok()?;
            let is_named = |source: &&Source| found[0].ends_with(&place(self, source, line));
            self.sources.iter().find(is_named).map(|source| (source, line))
        })
    }
}

/// Of the functions that nothing uses, the last is the likeliest to be where it should start.
fn uncalled(code: &Code) -> Option<String> {
    const MOST_TRIED: usize = 50;
    let definition = match code.family {
        Family::Python => regex!(r"(?m)^(?:async )?def (\w+)"),
        Family::JavaScript => regex!(
            r"(?m)^(?:async )?function (\w+)|^(?:const|let|var) (\w+) = (?:async )?(?:function|\([^)]*\) =>)"
        ),
        _ => return None,
    };
    let uses = |name: &str| -> usize {
        let in_one = |source: &Source| {
            // A name that stands alone on its line does nothing.
            let is_alone = |at: &usize| {
                source.code[at + name.len()..].starts_with(['\n', ';'])
                    && source.code[..*at].trim_end_matches(' ').ends_with('\n')
            };
            occurrences(&source.code, name).filter(|at| !is_alone(at)).count()
        };
        code.sources.iter().map(in_one).sum()
    };
    let entry = code.entry(None).ok()?;
    let names =
        definition.captures_iter(&entry.code).filter_map(|found| found.get(1).or(found.get(2)));
    let unused: Vec<_> = names.take(MOST_TRIED).filter(|name| uses(name.as_str()) == 1).collect();
    let name = unused.iter().find(|name| name.as_str() == "main").or(unused.last())?;
    let line = place(code, entry, entry.line_at(name.start()));
    Some(format!("Nothing calls its function `{}`, on {line}.", excerpt(name.as_str())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_pattern_in_the_table_matches_everything() {
        let rows = TABLE.advice.iter().flat_map(|row| [&row.source, &row.unless, &row.output]);
        for pattern in rows.flatten() {
            assert!(!pattern.regex().is_match(""), "{}", pattern.0);
        }
    }
}
