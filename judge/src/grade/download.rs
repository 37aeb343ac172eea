//! A class as it was downloaded, from its path to its students.

use super::archive::Archive;
use super::candidate::candidates;
use super::canvas::Names;
use super::class::Class;
use super::folder::{Folder, GRADE_STATE, SIMILAR_STATE};
use super::layout::Layout;
use super::path;
use super::roster::{Roster, Student};
use super::unpack::unpack;
use crate::compile::Languages;
use crate::error::{Error, Result};
use crate::problem::in_order;
use crate::run::CORES;
use crate::similar::{self, Author, Program, Similar};
use crate::text::{counted, path_name};
use std::ops::ControlFlow;
use std::path::Path;

const MAX_STUDENTS: usize = 20_000;
/// Of one author, in a search for copies.
const MAX_PROGRAMS: usize = 50;

#[derive(Clone, Copy)]
pub struct Download<'a> {
    pub path: &'a Path,
    /// Where the results go.
    pub out: &'a Path,
    pub layout: Option<Layout>,
}

impl Download<'_> {
    pub(super) fn title(&self) -> String {
        let whole = self.path.canonicalize().unwrap_or_else(|_| self.path.to_owned());
        path_name(whole.file_name().map_or(&whole, Path::new))
    }

    /// Results that lie inside the download, from this run or another, are no student's work.
    pub(super) fn open(&self) -> Result<Archive> {
        let out = self.out.canonicalize().ok();
        let is_out = |path: &Path| out.is_some() && path.canonicalize().ok() == out;
        if is_out(self.path) {
            let name = path_name(self.out);
            return refuse!("{name} is the class itself: give --out another folder");
        }
        let holds_results = |path: &Path| {
            let marks = [(GRADE_STATE, super::GRADES), (SIMILAR_STATE, similar::TABLE)];
            marks
                .iter()
                .any(|(state, table)| path.join(state).is_dir() && path.join(table).is_file())
        };
        Archive::open(self.path, |path| {
            is_out(path) || (path.parent() == Some(self.path) && holds_results(path))
        })
    }

    pub(super) fn roster<'a>(&self, download: &'a Archive, names: &Names) -> Result<Roster<'a>> {
        let error = |cause: String| Error::Input(format!("{} {cause}", path_name(self.path)));
        let class = Class::find(download, path::stem(&self.title()), self.layout, names);
        let roster = Roster::of(download, class.map_err(error)?, names);
        match roster.students.len() {
            0 => Err(error("holds no student's file or folder".into())),
            1..=MAX_STUDENTS => Ok(roster),
            _ => Err(error(format!("has over {}", counted(MAX_STUDENTS, "student")))),
        }
    }

    /// Everyone's programs, to be searched for copies.
    pub fn programs(&self, languages: &Languages) -> Result<Vec<Program>> {
        let download = self.open()?;
        let own =
            for_each(&self.roster(&download, &Names::new())?.students, *CORES, |_, student| {
                let mut all =
                    candidates(&mut unpack(&download, &student.uploads, languages)?, languages);
                let has_others = all.iter().any(|one| !one.is_test);
                all.retain(|one| !(one.is_test && has_others));
                let author = Author::in_class(&student.id, &student.name);
                let programs = all
                    .iter()
                    .filter_map(|one| Program::new(author.clone(), None, &one.submission));
                Ok(Vec::from_iter(programs.take(MAX_PROGRAMS)))
            })?;
        Ok(own.into_iter().flatten().collect())
    }
}

/// Writes what `judge similar` found.
pub fn write_similar(similar: &Similar, input: Download) -> Result<()> {
    let folder = Folder::open(input.out, SIMILAR_STATE)?;
    [similar::TABLE, similar::INDEX].iter().try_for_each(|name| folder.check(name))?;
    similar.write(&input.title(), |name, content| folder.write(name, content))?;
    folder.finish().map(drop)
}

pub(super) fn for_each<T: Send>(
    students: &[Student],
    jobs: usize,
    work: impl Fn(usize, &Student) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let each = |_: &mut (), place| work(place, &students[place]).map(ControlFlow::Continue);
    in_order(jobs, students.len(), || Ok(()), each)
}
