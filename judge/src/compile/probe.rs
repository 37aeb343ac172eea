//! The least program in each language. Where it fails, the host is at fault and not a solution.

use super::code::Code;
use super::language::Family;
use super::source::Source;
use super::stage::{Adapter, Staged, stage};
use crate::file::Files;

pub fn probe(language_id: &str, family: Family) -> Option<Staged> {
    let (name, text) = match language_id {
        "c" => ("probe.c", "#include <stdio.h>\nint main(void) { return fflush(stdout); }"),
        "cpp" => ("probe.cpp", "#include <cstdio>\nint main() { try { throw 0; } catch (int) {} }"),
        "go" => ("probe.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Print() }"),
        "java" => ("Probe.java", "class Probe { public static void main(String[] words) {} }"),
        "javascript" => ("probe.js", "require('readline');"),
        "kotlin" => ("probe.kt", "fun main() { check(listOf(0).isNotEmpty()) }"),
        "pypy" | "python" => ("probe.py", "import collections"),
        "rust" => ("probe.rs", "fn main() {}"),
        _ => return None,
    };
    let code =
        Code { family, keywords: &[], sources: vec![Source::new(name, text.as_bytes(), family)] };
    stage(&code, &Files::new(), &Adapter::default()).ok()
}
