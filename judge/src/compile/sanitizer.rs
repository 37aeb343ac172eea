//! AddressSanitizer and its kin: how a program is built and run under them, and what they report.

use super::conditions::{Conditions, Sanitize};
use super::submission::Content;
use super::{Language, Submission};
use crate::text::{excerpt, one_line, shortened};
use serde::{Deserialize, Serialize};
use std::fmt;

/// After the language's own options. A fixed address keeps old runtimes working under wide ASLR.
/// With the check of alignment, GCC goes on past a null pointer and blames a later line.
#[rustfmt::skip]
pub const OPTIONS: &[&str] = &[
    "-O1", "-g1", "-fno-omit-frame-pointer", "-no-pie", "-D_GLIBCXX_ASSERTIONS",
    "-fsanitize=address,undefined", "-fno-sanitize=vptr,alignment",
    "-fno-sanitize-recover=bounds,null,integer-divide-by-zero,vla-bound",
];
/// The names that an executable takes from libraries are within this much of its start.
pub const HEAD_BYTES: u64 = 4 << 20;

/// The search for leaks needs a second process and `ptrace`, which the sandbox refuses.
const ASAN: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1\
    :quarantine_size_mb=32:print_legend=0";

pub fn is_in_executable(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(HEAD_BYTES as usize)];
    let names =
        ["__asan_init\0", "__tsan_init\0", "__msan_init\0", "__lsan_init\0", "\0__ubsan_handle_"];
    names.iter().any(|name| memchr::memmem::find(head, name.as_bytes()).is_some())
}

/// Whether a user's own row builds with one.
pub fn is_in_row(language: &Language) -> bool {
    let asks = |word: &String| word.contains("-fsanitize=") || word.contains("-Zsanitizer=");
    language.compile.iter().flatten().any(asks)
}

/// The user's variables, with any options of theirs for a sanitizer after the judge's.
pub fn variables(conditions: &Conditions) -> Vec<(String, String)> {
    let halts = u8::from(conditions.sanitize == Some(Sanitize::Strictly));
    let ubsan = format!("print_stacktrace=1:halt_on_error={halts}");
    let mut all = conditions.variables.clone();
    for (name, usual) in
        [("ASAN_OPTIONS", ASAN), ("LSAN_OPTIONS", "detect_leaks=0"), ("UBSAN_OPTIONS", &ubsan)]
    {
        let own = all.entry(name.into()).or_default();
        *own = format!("{usual}:{own}");
    }
    all.into_iter().collect()
}

/// Without the table of shadow bytes, and the folder that the program was built in.
pub fn tidied(stderr: &str) -> String {
    let text = regex!(r"(?s)Shadow bytes around the buggy address.*").replace(stderr, "");
    regex!(r" /[^:()\n]*/judge-src/").replace_all(&text, " judge-src/").into()
}

pub fn has_reported(stderr: &str) -> bool {
    start_of_report().is_match(stderr)
}

fn start_of_report() -> &'static regex_lite::Regex {
    regex!(r"(?m)^.*(?:: runtime error|(?:ERROR|WARNING): [A-Za-z]+Sanitizer): (.*)")
}

/// Where a program went wrong, and how. A program can make it name any of its own lines.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub file: String,
    pub line: u32,
    /// A clause that begins with "it".
    pub cause: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "At `{}:{}` {}", self.file, self.line, self.cause)
    }
}

impl Submission {
    /// What the last report in `stderr` says, if it names a line of the author's.
    pub fn finding_in(&self, stderr: &str) -> Option<Finding> {
        let found = start_of_report().captures_iter(stderr).last()?;
        let (before, report) = stderr.split_at(found.get(0)?.start());
        // Later paragraphs tell where the memory came from.
        let stack = report.split("\n\n").next()?;
        let (file, line) = stack.lines().find_map(|line| self.own_place(line))?;
        Some(Finding { file, line, cause: cause(&found[1], stack, before) })
    }

    fn own_place(&self, line: &str) -> Option<(String, u32)> {
        let found = regex!(r"^(.*?):(\d{1,9})(?::\d+)?(?:$|: runtime error| \()").captures(line)?;
        let (words, number) = (format!(" {}", &found[1]), found[2].parse().ok()?);
        let Content::Code { code, other_files, .. } = &self.content else {
            let path = words.rsplit(' ').next()?;
            let is_foreign = regex!(
                r"^/usr/|^/rustc/|sanitizer|compiler-rt|sysdeps/|/include/c\+\+/|^\./(?:nptl|stdlib|assert|malloc|libio)/|libstdc\+\+"
            );
            return (!is_foreign.is_match(path)).then(|| (shortened(&one_line(path), 200), number));
        };
        let sources = code.sources.iter().map(|source| &source.name);
        let mut names = sources.chain(other_files.iter().map(|(name, _)| name));
        let words = words.replace(" ./", " ").replace("/./", "/");
        names.find(|name| words.ends_with(&format!(" {name}"))).map(|name| (one_line(name), number))
    }
}

/// Patterns for a report's first line, each with what it means. `{verb}` is "reads" or "writes".
#[rustfmt::skip]
const CAUSES: &[(&str, &str)] = &[
    (r"^index (-?\d+) out of bounds for type '[^'\[]*\[(\d+)\]", "uses the index $1 in an array of $2"),
    (r"^index (-?\d+) out of bounds", "uses the index $1, which is out of range"),
    (r"^load of null pointer", "reads through a null pointer"),
    (r"^store to null pointer", "writes through a null pointer"),
    (r"null pointer", "uses a null pointer"),
    (r"^(?:division by zero|FPE)", "divides by zero"),
    (r"^signed integer overflow: (-?\d+ . -?\d+)", "overflows a signed integer with $1"),
    (r"^(?:negation|division) of", "overflows a signed integer"),
    (r"^shift exponent (-?\d+)", "shifts by $1, which is out of range"),
    (r"^left shift of", "shifts a number that is negative or too large"),
    (r"^execution reached the end of a value-returning", "ends a function without its `return`"),
    (r"^variable length array bound", "makes an array whose size is not positive"),
    (r"insufficient space for an object", "uses an index that is out of range"),
    (r"^heap-buffer-overflow", "{verb} outside a block from `malloc`, `new` or a container: an index is out of range"),
    (r"^(?:dynamic-)?stack-buffer-", "{verb} outside a local array: an index is out of range"),
    (r"^global-buffer-overflow", "{verb} outside a global array: an index is out of range"),
    (r"^heap-use-after-free", "{verb} memory that has been freed"),
    (r"^stack-use-after-", "{verb} a local variable that no longer exists"),
    (r"^attempting double-free", "frees the same memory twice"),
    (r"^(?:attempting free|alloc-dealloc-mismatch)", "frees memory that was not allocated in that way"),
    (r"^stack-overflow", "runs out of stack, often by a recursion that never ends"),
    (r"^SEGV on unknown address 0x0{9}", "{verb} through a null pointer"),
    (r"^(?:SEGV|BUS)", "{verb} memory that is not its own, by a bad pointer or an index far out of range"),
    (r"^data race", "races with another thread"),
];

/// The same for a program's last words before it aborted.
#[rustfmt::skip]
const ABORTS: &[(&str, &str)] = &[
    (r"Assertion '[^']*(?:< this->size\(\)|<= size\(\)|< _Nm)", "uses an index that is out of range"),
    (r"Assertion '!(?:this->)?empty\(\)", "takes from a container that is empty"),
    (r"instance of 'std::out_of_range'", "uses an index or a key that is out of range"),
    (r"instance of '([\w:]{1,60})'", "throws $1, which nothing catches"),
    (r"Assertion ", "fails an assertion"),
    (r"", "aborts"),
];

fn cause(headline: &str, stack: &str, before: &str) -> String {
    let last_words = Vec::from_iter(before.lines().rev().take(5)).join("\n");
    let (table, text) = match headline.starts_with("ABRT") {
        true => (ABORTS, &*last_words),
        false => (CAUSES, headline),
    };
    let known = table.iter().find_map(|(pattern, meaning)| {
        let (pattern, mut said) = (regex_lite::Regex::new(pattern).ok()?, String::new());
        pattern.captures(text)?.expand(meaning, &mut said);
        Some(shortened(&said, 200))
    });
    let verb = if stack.contains("WRITE") { "writes" } else { "reads" };
    let kind = || excerpt(headline.split(" on ").next().unwrap_or_default());
    match known {
        Some(meaning) => format!("it {}", meaning.replace("{verb}", verb)),
        None => format!("it does what the language leaves undefined: `{}`", kind()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles() {
        for (pattern, _) in CAUSES.iter().chain(ABORTS) {
            assert!(regex_lite::Regex::new(pattern).is_ok(), "{pattern}");
        }
    }
}
