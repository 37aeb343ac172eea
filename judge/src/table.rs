//! CSV as people save it, and as spreadsheets open it.

use crate::error::{Error, Result};
use crate::text;
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

const MAX_BYTES: u64 = 16 << 20;
const MAX_ROWS: usize = 100_000;
/// How far down the header may be.
const MAX_TITLE_LINES: usize = 100;
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// The last is in no file, and wins a tie: a table of one column keeps its commas.
const DELIMITERS: [u8; 5] = [b'|', b'\t', b';', b',', 0x1f];

pub struct Table {
    pub header: Row,
    /// What is below the header, without empty rows and repeats of the header.
    pub rows: Vec<Row>,
    name: String,
    text: String,
    delimiter: u8,
}

pub struct Row {
    /// Counted from 1, as an editor does.
    pub line: usize,
    cells: Vec<String>,
    span: Range<usize>,
}

impl Row {
    /// A cell without the spaces around it; empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn cells(&self) -> &[String] {
        &self.cells
    }

    /// The first cell that is one of `names`, whatever its letter case, spaces and underscores.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        self.find_all(names).next()
    }

    /// Empty, or the end of the code block that the table was copied in.
    fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| matches!(cell.as_str(), "" | "```"))
    }

    pub fn find_all(&self, names: &[&str]) -> impl Iterator<Item = usize> {
        let names: Vec<String> = names.iter().map(|name| folded(name)).collect();
        (0..self.cells.len()).filter(move |&column| names.contains(&folded(self.cell(column))))
    }
}

/// A heading as it is compared.
pub fn folded(heading: &str) -> String {
    let is_gap = |c: &char| c.is_whitespace() || "_-".contains(*c);
    heading.to_lowercase().chars().filter(|c| !is_gap(c)).collect()
}

impl Table {
    /// Reads from the first row that `is_header` accepts; what stands above it is a title.
    /// `wanted` ends the sentence "it has no header row with …".
    pub fn read(path: &Path, wanted: &str, is_header: impl Fn(&Row) -> bool) -> Result<Table> {
        Table::parse(text::path_name(path), text::read(path, MAX_BYTES)?, wanted, is_header)
    }

    fn parse(
        name: String,
        text: String,
        wanted: &str,
        is_header: impl Fn(&Row) -> bool,
    ) -> Result<Table> {
        let starts = line_starts(&text);
        if let Some(offset) = text.find([char::REPLACEMENT_CHARACTER, '\0']) {
            let line = starts.partition_point(|&start| start <= offset);
            let cause = "this is not UTF-8 text; in a spreadsheet, save the file as \"CSV UTF-8\"";
            return refuse!("{name}, line {line}: {cause}");
        }
        // Each line is tried afresh, so that a stray quote in a title cannot swallow the header.
        let header_at = |&start: &usize| {
            let read =
                |delimiter| Some((rows(&text, start, delimiter, &starts).next()?, delimiter));
            let headers = DELIMITERS.into_iter().filter_map(read).filter(|(row, _)| is_header(row));
            headers.max_by_key(|(row, _)| row.cells.len())
        };
        let (header, delimiter) = (starts.iter().take(MAX_TITLE_LINES).find_map(header_at))
            .ok_or_else(|| Error::Input(format!("{name} has no header row with {wanted}")))?;
        let rows = rows(&text, header.span.end, delimiter, &starts)
            .filter(|row| row.cells != header.cells && !row.is_blank())
            .take(MAX_ROWS + 1)
            .collect();
        let table = Table { header, rows, name, text, delimiter };
        table.check_rows()?;
        Ok(table)
    }

    fn check_rows(&self) -> Result<()> {
        if let Some(row) = self.rows.get(MAX_ROWS) {
            return Err(self.error(row, format_args!("a table may have at most {MAX_ROWS} rows")));
        }
        for row in &self.rows {
            if self.spans(row).is_none() {
                return Err(self.error(row, "a quote is opened here and never closed"));
            }
            if row.cells.iter().skip(self.header.cells.len()).any(|cell| !cell.is_empty()) {
                let delimiter = char::from(self.delimiter).escape_debug();
                let fix = format!("put quotes around a cell that holds `{delimiter}`");
                return Err(self.error(row, format_args!("more cells than the header has; {fix}")));
            }
        }
        Ok(())
    }

    /// The column that has one of `names`. Two such columns are an error.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>> {
        let mut found = self.header.find_all(names);
        let first = found.next();
        found.next().map_or(Ok(first), |second| {
            let heading = text::excerpt(self.header.cell(second));
            Err(self.error(&self.header, format_args!("two columns stand for `{heading}`")))
        })
    }

    pub fn digest(&self) -> blake3::Hash {
        blake3::hash(self.text.as_bytes())
    }

    /// Bad input that names the file and the row's line.
    pub fn error(&self, row: &Row, cause: impl Display) -> Error {
        Error::Input(format!("{}, line {}: {cause}", self.name, row.line))
    }

    /// The file's text with new values in some cells, and every other character as it was.
    pub fn with_cells(&self, value_of: impl Fn(&Row, usize) -> Option<String>) -> String {
        let (mut edited, mut copied) = (String::new(), 0);
        let delimiter = char::from(self.delimiter);
        for (row, spans) in self.rows.iter().filter_map(|row| Some((row, self.spans(row)?))) {
            let mut width = spans.len();
            for column in 0..self.header.cells.len() {
                let Some(value) = value_of(row, column) else { continue };
                let old = spans.get(column).cloned().unwrap_or(row.span.end..row.span.end);
                edited += &self.text[copied..old.start];
                edited.extend((width..=column).map(|_| delimiter));
                if value.contains([delimiter, '"', '\r', '\n']) {
                    edited += &format!("\"{}\"", value.replace('"', "\"\""));
                } else {
                    edited += &value;
                }
                (copied, width) = (old.end, width.max(column + 1));
            }
        }
        marked(edited + &self.text[copied..])
    }

    /// Writes rows as [`write`] does, but with semicolons if this table has them.
    pub fn write_alike<Cell: AsRef<str>>(
        &self,
        out: &mut dyn Write,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
    ) -> io::Result<()> {
        write_with(if self.delimiter == b';' { b';' } else { b',' }, out, rows)
    }

    /// Where each cell of a row is in the text, or `None` if a quote is left open.
    fn spans(&self, row: &Row) -> Option<Vec<Range<usize>>> {
        let (mut spans, mut start, mut in_quotes) = (Vec::new(), row.span.start, false);
        let bytes = self.text.as_bytes();
        for offset in row.span.clone() {
            in_quotes ^= bytes[offset] == b'"' && bytes[start] == b'"';
            if bytes[offset] == self.delimiter && !in_quotes {
                spans.push(start..offset);
                start = offset + 1;
            }
        }
        spans.push(start..row.span.end);
        (!in_quotes).then_some(spans)
    }
}

/// A line ends with LF, CRLF or CR.
fn line_starts(text: &str) -> Vec<usize> {
    let ends = text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect()
}

fn rows(text: &str, from: usize, delimiter: u8, starts: &[usize]) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    let mut reader = builder.from_reader(&text.as_bytes()[from..]);
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || {
        let before = from + reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&found| found)?;
        let after = from + reader.position().byte() as usize;
        let raw = text[before..after].trim_start_matches(['\r', '\n']);
        let start = after - raw.len();
        let is_padding = |c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c);
        Some(Row {
            line: starts.partition_point(|&line_start| line_start <= start),
            cells: record.iter().map(|cell| cell.trim_matches(is_padding).to_owned()).collect(),
            span: start..start + raw.trim_end_matches(['\r', '\n']).len(),
        })
    })
}

/// Writes rows, the header first, as plain CSV that is safe to open in a spreadsheet.
pub fn write<Cell: AsRef<str>>(
    out: &mut dyn Write,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
) -> io::Result<()> {
    write_with(b',', out, rows)
}

fn write_with<Cell: AsRef<str>>(
    delimiter: u8,
    out: &mut dyn Write,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(|cell| inert(cell.as_ref()).into_owned()))?;
    }
    writer.flush()?;
    out.write_all(marked(text::decode(writer.get_ref()).into()).as_bytes())
}

/// Excel needs the mark to show accents. Some readers trip on it, so plain ASCII goes without.
fn marked(text: String) -> String {
    if text.is_ascii() { text } else { format!("{BYTE_ORDER_MARK}{text}") }
}

/// Puts an apostrophe before what would start a formula, also where a spreadsheet that splits at
/// semicolons or tabs would begin a new cell.
pub fn inert(cell: &str) -> Cow<'_, str> {
    let formula = regex!(r#"(^|[;\t\r\n])([\s"]*[-=+@])"#);
    if cell.replacen(',', ".", 1).parse().is_ok_and(f64::is_finite) {
        cell.into()
    } else {
        formula.replace_all(cell, "$1'$2")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Table> {
        Table::parse("t.csv".into(), text.into(), "`name`", |row| row.find(&["name"]).is_some())
    }

    #[test]
    fn every_way_of_saving_gives_the_same_rows() {
        for (text, line) in [
            ("id,name\n1,\"Roe, Zoë\"\n", 2),
            ("id;NAME\r\n\r\n;\r\n1;Roe, Zoë\r\n", 4),
            ("\"Spring, 2027\r\rid\t Name \r1\tRoe, Zoë ", 4),
            ("sep=;\nid;name;;\nid;name;;\n1;Roe, Zoë;;\n", 4),
            ("name\nRoe, Zoë\n", 2),
            ("```csv\nname\nRoe, Zoë\n```\n", 3),
        ] {
            let table = parse(text).unwrap();
            let name = table.column(&["name"]).unwrap().unwrap();
            let rows: Vec<_> = table.rows.iter().map(|row| (row.line, row.cell(name))).collect();
            assert_eq!(rows, [(line, "Roe, Zoë")], "{text:?}");
        }
    }

    #[test]
    fn what_is_ambiguous_is_refused_with_its_line() {
        for (text, message) in [
            ("id,team\n1,a\n", "t.csv has no header row with `name`"),
            ("id,name\n1,Roe, Jo\n", "t.csv, line 2: more cells"),
            ("id,name\n1,a\n2,\"b\n3,c\n", "t.csv, line 3: a quote is opened"),
            ("id,name\r\n1,Zo\u{fffd}\r\n", "t.csv, line 2: this is not UTF-8"),
            ("\nname,Name\n", "t.csv, line 2: two columns"),
        ] {
            let error = parse(text).and_then(|table| table.column(&["name"])).unwrap_err();
            assert!(error.to_string().starts_with(message), "{error}");
        }
    }

    #[test]
    fn an_edit_touches_one_column() {
        let table =
            parse("Title\r\nname;x;y\r\n\"a;\"\"\r\n\"; old ;\"k\"\r\n\r\n5\" b\r\nc;keep;\r\n");
        let edited = table
            .unwrap()
            .with_cells(|row, column| (column == 1 && row.cell(0) != "c").then(|| "1;5".into()));
        let expected =
            "Title\r\nname;x;y\r\n\"a;\"\"\r\n\";\"1;5\";\"k\"\r\n\r\n5\" b;\"1;5\"\r\nc;keep;\r\n";
        assert_eq!(edited, expected);
    }

    #[test]
    fn no_written_cell_is_a_formula() {
        let mut out = Vec::new();
        write(&mut out, [["=1+1", " @x", "-5", "a;+b", "Zoë-Ann"]]).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "\u{feff}'=1+1,' @x,-5,a;'+b,Zoë-Ann\n");
    }
}
