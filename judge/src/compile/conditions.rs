//! What an engineer may change about a run of their own program: its variables and its checks.

use super::{Family, Submission};
use crate::text::{excerpt, number};
use std::collections::{BTreeMap, BTreeSet};

pub const MAX_VARIABLES: usize = 64;
/// Of a name and its value together.
const MAX_VARIABLE_BYTES: usize = 512;
/// The judge's adapters take their own settings from such names.
const RESERVED: &str = "JUDGE_";

pub type Variables = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// For the program alone: no compiler, validator or helper has them.
    pub variables: Variables,
    pub sanitize: Option<Sanitize>,
    /// What it prints for debugging is kept, each part with its place in the dialogue.
    pub is_overheard: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sanitize {
    /// Stop at the first fault of any kind.
    Strictly,
    /// Go on past faults that seldom crash a program, such as an overflowing sum.
    UpToTheCrash,
}

/// Says why a program cannot be given this variable, if it cannot.
pub fn check_variable(name: &str, value: &str) -> Result<(), String> {
    let shown = excerpt(name);
    if !regex!(r"\A[A-Za-z_][A-Za-z0-9_]*\z").is_match(name) {
        Err(format!("`{shown}` is no name: use letters, digits and _, and no digit first"))
    } else if name.starts_with(RESERVED) {
        Err(format!("names that start with {RESERVED} are the judge's own"))
    } else if crate::text::one_line(value) != value {
        Err(format!("the value of {shown} has a control character"))
    } else if name.len() + value.len() > MAX_VARIABLE_BYTES {
        Err(format!("a name and its value may have {} bytes", number(MAX_VARIABLE_BYTES)))
    } else {
        Ok(())
    }
}

impl Conditions {
    /// Whether an interpreter reads one of the variables only as it starts.
    pub(super) fn need_a_cold_start(&self) -> bool {
        let at_start = regex!("^(?:PYTHON|PYPY|LD_|LC_|LANG$|TZ$|MALLOC_|GLIBC_)");
        self.variables.keys().any(|name| at_start.is_match(name))
    }
}

impl Submission {
    /// The variables that its source evidently reads.
    pub fn variables_read(&self) -> BTreeSet<String> {
        let read = regex!(
            r#"(?:[gG]etenv|LookupEnv|environ(?:\.get)?|env::var(?:_os)?)\s*[(\[]\s*["'](\w+)|process\.env(?:\.|\[["'])(\w+)"#
        );
        let sources = self.code().into_iter().flat_map(|code| &code.sources);
        let names_in = |text: String| {
            let names = read.captures_iter(&text).filter_map(|it| it.get(1).or(it.get(2)));
            Vec::from_iter(names.map(|name| name.as_str().to_owned()))
        };
        sources.flat_map(|source| names_in(source.without_comments())).collect()
    }

    /// Whether the judge can build it with sanitizers.
    pub fn can_be_sanitized(&self) -> bool {
        self.code().is_some_and(|code| matches!(code.family, Family::C | Family::Cpp))
    }
}
