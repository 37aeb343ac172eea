//! Finds, in what a runtime or a compiler printed, what went wrong and on which line.

use super::{Symptom, place};
use crate::compile::code::Code;
use crate::compile::language::Family;
use crate::text::excerpt;

pub fn find(code: &Code, symptom: Symptom, output: &str) -> Option<String> {
    let is_python = code.family == Family::Python;
    match symptom {
        Symptom::NoBuild if !is_python => {
            let has_errors =
                matches!(code.family, Family::C | Family::Cpp | Family::Java | Family::Kotlin);
            let first = output.lines().find(|line| line.contains("error: ")).filter(|_| has_errors);
            Some(format!("the first is on {}", places(code, first.unwrap_or(output)).next()?))
        }
        Symptom::NoBuild | Symptom::Crash | Symptom::BadStatus => {
            // Whatever came before the last report is the program's own chatter.
            let found = report(code.family)?.captures_iter(output).last()?;
            let name =
                found.iter().skip(1).flatten().next().map_or("a panic", |name| name.as_str());
            let name = excerpt(if name == "Assertion" { "a failed assertion" } else { name });
            let whole = found.get(0)?;
            let line = match is_python {
                true => places(code, &output[..whole.start()]).last(),
                false => places(code, &output[whole.start()..]).next(),
            };
            match line {
                Some(line) => Some(format!("{name} on {line}")),
                None => (code.family == Family::Cpp).then_some(name),
            }
        }
        _ => None,
    }
}

/// How a runtime reports what ended a program. The first group that matches is its name.
fn report(family: Family) -> Option<&'static regex_lite::Regex> {
    Some(match family {
        Family::C | Family::Cpp => {
            regex!(r"throwing an instance of '([^']+)'|(?m)^.*: (Assertion) .* failed")
        }
        Family::Go => regex!(r"(?m)^(?:panic: runtime error|fatal error): ([a-z ]*[a-z])|^panic: "),
        Family::Java | Family::Kotlin => {
            regex!(r#"Exception in thread "[^"]*" (?:\w+\.)*([\w$]+)"#)
        }
        Family::JavaScript => regex!(r"(?m)^(\w*Error)\b"),
        Family::Python => regex!(r"(?m)^  .*\n(?:\w+\.)*(\w+)(?::|$)"),
        Family::Rust => regex!(r"panicked at"),
        Family::Other => return None,
    })
}

/// The lines of the author's own files that `output` names.
fn places(code: &Code, output: &str) -> impl Iterator<Item = String> {
    regex!(r#"([^:"(/\n]+)(?::|", line )(\d{1,9})"#).captures_iter(output).filter_map(|found| {
        let named = format!(" {}", &found[1]);
        let is_named =
            |name: &str| named.ends_with(&format!(" {}", name.rsplit('/').next().unwrap_or(name)));
        let source = code.sources.iter().find(|source| is_named(&source.name))?;
        Some(place(code, source, found[2].parse().ok()?))
    })
}
