//! One run of `judge grade`, step by step.

use super::archive::Archive;
use super::candidate::candidates;
use super::canvas::Names;
use super::class::Class;
use super::folder::{Folder, STATE};
use super::gradebook::{Gradebook, Written};
use super::layout::Layout;
use super::marking::{Marked, Marker};
use super::memo::Memo;
use super::record::{Grade, Results, SCHEMA, Standing};
use super::roster::{Roster, Student};
use super::unpack::unpack;
use super::{listed, pages, path};
use crate::catalog::{self, Task};
use crate::error::{Blame, Error, Result};
use crate::problem::round_down;
use crate::problem::{Progress, in_order};
use crate::run::{Engine, Settings};
use crate::table;
use crate::text::{counted, one_line, path_name};
use jiff::civil::DateTime;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub const GRADES: &str = "grades.csv";
const RESULTS: &str = "results.json";
pub const INDEX: &str = "index.html";
/// The filled-in copy of the teacher's sheet.
pub const GRADEBOOK: &str = "gradebook.csv";

const MAX_STUDENTS: usize = 20_000;
const MAX_NOTES: usize = 10;
/// From this many distinct C++ programs on, a precompiled header pays.
const MANY_BUILDS: usize = 8;

pub struct Assignment {
    pub input: PathBuf,
    pub out: PathBuf,
    /// None is what most of the class evidently answers.
    pub tasks: Vec<Task>,
    pub layout: Option<Layout>,
    pub gradebook: Option<PathBuf>,
    pub column: Option<String>,
    /// Also replace the grades in the sheet that the judge did not write.
    pub replace_grades: bool,
    pub due: Option<DateTime>,
    /// Forget what earlier runs found.
    pub fresh: bool,
}

pub struct Graded {
    pub results: Results,
    /// How many programs were new to the folder of results.
    pub judged: usize,
}

/// Grades the class and writes every file. All that can be refused is, before any judging.
pub fn grade(
    assignment: &Assignment,
    engine: &mut Engine,
    settings: Settings,
    progress: &dyn Progress,
) -> Result<Graded> {
    assignment.check_tasks(&settings)?;
    let download = assignment.download()?;
    let read = |path| Gradebook::read(path, assignment.column.as_deref());
    let mut gradebook = assignment.gradebook.as_deref().map(read).transpose()?;
    let names = gradebook.as_ref().map(Gradebook::names).unwrap_or_default();
    let mut roster = assignment.roster(&download, &names)?;
    gradebook.iter_mut().try_for_each(|gradebook| gradebook.join(&mut roster))?;
    let page_paths = pages::page_paths(&roster.students);

    let folder = Folder::open(&assignment.out)?;
    let mut written = Written::read(&folder.state())?;
    let summaries =
        [GRADES, RESULTS, INDEX].into_iter().chain(gradebook.as_ref().and(Some(GRADEBOOK)));
    summaries
        .chain(page_paths.iter().map(String::as_str))
        .try_for_each(|name| folder.check(name))?;
    let secrets = [&assignment.input, &assignment.out].into_iter().chain(&assignment.gradebook);
    secrets.into_iter().try_for_each(|secret| engine.keep_secret(secret))?;

    progress.planned(roster.students.len());
    let tasks = survey(&download, &roster.students, engine, &settings, &assignment.tasks)?;
    let settings = engine.fix_time_limits(&tasks, settings, &folder.state(), progress)?;
    let settings = &Settings { is_for_students: true, ..settings };
    let memo = Memo::open(engine, settings, folder.state().join("outcomes"), assignment.fresh)?;
    let languages = engine.languages();
    let marker = Marker { download: &download, languages, settings, memo: &memo, tasks: &tasks };
    let students = for_each(&roster.students, settings, |place, student| {
        let Marked { marks, outcomes, notes } = marker.mark(student);
        let grade = Grade {
            id: one_line(&student.id),
            name: student.name.clone(),
            score: marks.iter().map(|mark| mark.score).sum::<Option<f64>>().map(round_down),
            verdict: Standing::overall(&marks),
            late: student.late,
            submitted: student.submitted,
            tasks: marks,
            notes: abridged(student.notes.iter().cloned().chain(notes).collect()),
            feedback: page_paths[place].clone(),
        };
        let page = pages::student_page(&grade, &outcomes, settings.feedback);
        folder.write(&grade.feedback, page.as_bytes())?;
        progress.judged(1);
        Ok(grade)
    })?;

    let max_score = round_down(tasks.iter().map(|&task| settings.max_score(task)).sum());
    let fill =
        |book: Gradebook| book.fill(&students, max_score, &mut written, assignment.replace_grades);
    let (sheet, filled) = gradebook.map(fill).transpose()?.unzip();
    let mut results = Results {
        schema: SCHEMA,
        input: assignment.title(),
        layout: roster.layout,
        seed: settings.seed,
        sandbox: engine.builder.protection().to_string(),
        feedback: settings.feedback,
        tasks,
        max_score,
        students,
        notes: abridged(roster.notes),
        gradebook: filled,
    };
    write_summaries(&folder, &results, sheet)?;
    let removed = folder.finish()?;
    if !removed.is_empty() {
        results.notes.push(format!("removed, as out of date: {}", listed(&removed, 5)));
    }
    Ok(Graded { results, judged: memo.judged() })
}

impl Assignment {
    fn check_tasks(&self, settings: &Settings) -> Result<()> {
        for &task in &self.tasks {
            if self.tasks.iter().any(|other| other.id() == task.id() && *other != task) {
                return refuse!(
                    "a package and a built-in task are both called {task}: rename the package"
                );
            }
            if task.minimises() && self.tasks.iter().any(|other| *other != task) {
                return refuse!(
                    "a lower score is better in {task}, so it cannot be added to others: grade it alone"
                );
            }
            if self.gradebook.is_some() && settings.max_score(task).is_infinite() {
                return refuse!(
                    "{task} has no full marks, so its scores cannot fill a gradebook: leave out --gradebook"
                );
            }
        }
        Ok(())
    }

    fn title(&self) -> String {
        let whole = self.input.canonicalize().unwrap_or_else(|_| self.input.clone());
        path_name(whole.file_name().map_or(&whole, Path::new))
    }

    /// Results that lie inside the download, from this run or another, are no student's work.
    fn download(&self) -> Result<Archive> {
        let out = self.out.canonicalize().ok();
        let is_out = |path: &Path| out.is_some() && path.canonicalize().ok() == out;
        if is_out(&self.input) {
            let name = path_name(&self.out);
            return refuse!("{name} is the class itself: give --out another folder");
        }
        Archive::open(&self.input, |path| {
            let is_top = path.parent() == Some(&self.input);
            is_out(path) || (is_top && path.join(STATE).is_dir() && path.join(GRADES).is_file())
        })
    }

    fn roster<'a>(&self, download: &'a Archive, names: &Names) -> Result<Roster<'a>> {
        let error = |cause: String| Error::Input(format!("{} {cause}", path_name(&self.input)));
        let refusal = |cause| Err(error(cause));
        let class = Class::find(download, path::stem(&self.title()), self.layout, names);
        let mut roster = Roster::of(download, class.map_err(error)?, names);
        if roster.students.is_empty() {
            return refusal("holds no student's file or folder".into());
        }
        if roster.students.len() > MAX_STUDENTS {
            return refusal(format!("has over {}", counted(MAX_STUDENTS, "student")));
        }
        if let Some(due) = self.due {
            if roster.layout != Layout::Blackboard {
                return refusal("gives no times of submission: --due is for Blackboard".into());
            }
            for student in &mut roster.students {
                student.late = student.submitted.map(|submitted| submitted > due);
            }
        }
        Ok(roster)
    }
}

/// Looks over all the work before any is judged, and settles the assignment's tasks.
fn survey(
    download: &Archive,
    students: &[Student],
    engine: &Engine,
    settings: &Settings,
    chosen: &[Task],
) -> Result<Vec<Task>> {
    let seen = for_each(students, settings, |_, student| {
        let mut work = unpack(download, student, engine.languages()).unwrap_or_default();
        let programs = candidates(&mut work, engine.languages());
        let programs = programs.iter().map(|candidate| &candidate.submission);
        let cpp = programs.clone().filter(|program| program.language() == "cpp");
        let evident: Vec<_> = programs.filter_map(catalog::evident).collect();
        Ok((evident, cpp.map(|program| program.digest()).collect::<Vec<_>>()))
    })?;
    if seen.iter().flat_map(|(_, cpp)| cpp).collect::<HashSet<_>>().len() >= MANY_BUILDS {
        engine.builder.expect_many();
    }
    let votes = |task: &Task| seen.iter().filter(|(evident, _)| evident.contains(task)).count();
    let commonest = catalog::all().rev().max_by_key(votes);
    let mut tasks = if chosen.is_empty() { Vec::from_iter(commonest) } else { chosen.to_vec() };
    let mut named = HashSet::new();
    tasks.retain(|&task| named.insert(task.id()));
    Ok(tasks)
}

fn for_each<T: Send>(
    students: &[Student],
    settings: &Settings,
    work: impl Fn(usize, &Student) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let each = |_: &mut (), place| work(place, &students[place]).map(ControlFlow::Continue);
    in_order(settings.jobs, students.len(), || Ok(()), each)
}

fn abridged(mut notes: Vec<String>) -> Vec<String> {
    if let Some(more @ 1..) = notes.len().checked_sub(MAX_NOTES) {
        notes.truncate(MAX_NOTES);
        notes.push(format!("and {}", counted(more, "more note")));
    }
    notes
}

fn write_summaries(folder: &Folder, results: &Results, sheet: Option<Vec<u8>>) -> Result<()> {
    let mut grades = Vec::new();
    table::write(&mut grades, results.rows()).blame_host(GRADES)?;
    folder.write(GRADES, &grades)?;
    folder.write(RESULTS, &serde_json::to_vec_pretty(results).blame_host(RESULTS)?)?;
    folder.write(INDEX, pages::class_page(results).as_bytes())?;
    sheet.map_or(Ok(()), |sheet| folder.write(GRADEBOOK, &sheet))
}
