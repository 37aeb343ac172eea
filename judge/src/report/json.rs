//! JSON that is readable in a diff and inert in a CI log.

use serde::Serialize;
use std::io::{self, Write};

/// Writes indented JSON with each test on one line, which halves a large report.
pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Layout::default()))?;
    writeln!(out)
}

pub(super) fn json_text(value: &serde_json::Value) -> String {
    let mut bytes = Vec::new();
    write_json(&mut bytes, value).expect("a JSON value can be written to memory");
    crate::text::decode(&bytes).into()
}

type Written = io::Result<()>;

#[derive(Default)]
struct Layout {
    depth: usize,
    is_empty: bool,
}

impl Layout {
    /// That of a result's list of tests. What lies deeper stays on one line.
    const DEEPEST_BROKEN: usize = 4;

    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> Written {
        (self.depth, self.is_empty) = (self.depth + 1, true);
        out.write_all(bracket.as_bytes())
    }

    fn separate(&mut self, out: &mut (impl Write + ?Sized), first: bool) -> Written {
        self.is_empty = false;
        match (self.depth <= Self::DEEPEST_BROKEN, first) {
            (true, true) => write!(out, "\n{:1$}", "", 2 * self.depth),
            (true, false) => write!(out, ",\n{:1$}", "", 2 * self.depth),
            (false, true) => Ok(()),
            (false, false) => out.write_all(b", "),
        }
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> Written {
        if self.depth <= Self::DEEPEST_BROKEN && !self.is_empty {
            write!(out, "\n{:1$}", "", 2 * self.depth - 2)?;
        }
        (self.depth, self.is_empty) = (self.depth - 1, false);
        out.write_all(bracket.as_bytes())
    }
}

impl serde_json::ser::Formatter for Layout {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Written {
        self.open(out, "[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Written {
        self.separate(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Written {
        self.close(out, "]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Written {
        self.open(out, "{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Written {
        self.separate(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Written {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Written {
        self.close(out, "}")
    }

    /// Leaves no `##` for a CI runner to take as a command.
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> Written {
        out.write_all(text.replace("##", r"#\u0023").as_bytes())
    }
}
