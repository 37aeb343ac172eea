//! `judge grade`.

mod choice;
mod course;
mod decisions;
mod gradebook;
mod hand_ins;
mod layouts;
mod pages;
mod reruns;
mod safety;
mod teams;

use crate::support::{Scratch, checkout, judge, stderr_of, stdout_of};
use assert_cmd::Command;
use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

/// A row of a CSV file, by its headings.
type Row = BTreeMap<String, String>;

fn sample(path: &str) -> String {
    fs::read_to_string(checkout("solutions").join(path)).unwrap()
}

/// Scores 100, and is quick to judge.
fn optimal() -> String {
    sample("memory/accepted/optimal.c")
}

/// An `illegal-move` in the first game, which is quicker still.
fn illegal() -> String {
    sample("memory/illegal-move/counts_from_zero.py")
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(checkout("judge/tests/fixtures/grade").join(name)).unwrap()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tarred(files: &[(&str, &str)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, name, content.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzipped(content: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    gzip.write_all(content).unwrap();
    gzip.finish().unwrap()
}

/// A teacher's folder, with the download in `class` and the results in `out`.
struct Desk(Scratch);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk(Scratch::new());
        files.iter().for_each(|(name, content)| desk.hand_in(name, content));
        desk
    }

    fn hand_in(&self, name: &str, content: impl AsRef<[u8]>) {
        self.0.file(&format!("class/{name}"), content);
    }

    fn command(&self, input: &str, options: &[&str]) -> Command {
        let mut command = judge();
        command.current_dir(self.0.path()).args(["grade", input, "--out", "out"]).args(options);
        command
    }

    /// Grades the class and gives the summary.
    fn grade(&self, options: &[&str]) -> String {
        stdout_of(&mut self.command("class", options), 0)
    }

    /// Grades the class with this sheet, and gives the copy to upload and the summary.
    fn fill(&self, sheet: &str, options: &[&str]) -> (String, String) {
        self.0.file("sheet.csv", sheet);
        let summary = self.grade(&[&["--gradebook", "sheet.csv"], options].concat());
        assert_eq!(self.read("sheet.csv"), sheet);
        (self.read("out/gradebook.csv").trim_start_matches('\u{feff}').to_owned(), summary)
    }

    fn refusal(&self, options: &[&str]) -> String {
        stderr_of(&mut self.command("class", options), 2)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    fn rows(&self) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.0.path().join("out/grades.csv")).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    /// Each row of `grades.csv` as these columns, with `|` between them.
    fn columns(&self, names: &[&str]) -> Vec<String> {
        let line = |row: &Row| Vec::from_iter(names.iter().map(|name| &*row[*name])).join("|");
        self.rows().iter().map(line).collect()
    }
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no `{words}` in:\n{text}");
}
