//! One run of `judge grade`, step by step.

use super::archive::Archive;
use super::attempts::Attempts;
use super::candidate::candidates;
use super::changes::changes;
use super::decisions::{Adjustments, Decisions};
use super::download::{Download, for_each};
use super::folder::{Folder, GRADE_STATE};
use super::gradebook::{Gradebook, Written};
use super::grader::{Grader, Keep};
use super::layout::Layout;
use super::marking::Marker;
use super::members::Members;
use super::memo::Memo;
use super::record::{Grade, Results, SCHEMA};
use super::roster::{Roster, Student};
use super::unpack::unpack;
use super::{abridged, listed, pages, state};
use crate::bundle::Bundle;
use crate::catalog::{self, Task};
use crate::error::{Blame, Result};
use crate::problem::{Progress, round_down};
use crate::run::{Engine, LatePolicy, Settings};
use crate::similar::{self, Author, Program, Search, Similar};
use crate::table;
use crate::text::{counted, excerpt, path_name};
use jiff::civil::DateTime;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub const GRADES: &str = "grades.csv";
const RESULTS: &str = "results.json";
pub const INDEX: &str = "index.html";
/// The filled-in copy of the teacher's sheet.
pub const GRADEBOOK: &str = "gradebook.csv";
/// The students' pages, as Moodle takes them back.
pub const FEEDBACK_ZIP: &str = "feedback.zip";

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
    /// The sheet of the teacher's own decisions.
    pub adjust: Option<PathBuf>,
    pub due: Option<DateTime>,
    pub keep: Keep,
    /// Forget what earlier runs found by judging.
    pub fresh: bool,
}

pub struct Graded {
    pub results: Results,
    /// How many programs were new to the folder of results.
    pub judged: usize,
}

/// Grades the class and writes every file. All that can be refused is, before any judging.
/// `earlier_years` is searched for copies too.
pub fn grade(
    assignment: &Assignment,
    earlier_years: Vec<Program>,
    engine: &mut Engine,
    settings: Settings,
    progress: &dyn Progress,
) -> Result<Graded> {
    assignment.check_tasks(&settings)?;
    let input =
        Download { path: &assignment.input, out: &assignment.out, layout: assignment.layout };
    let download = input.open()?;
    let read = |path| Gradebook::read(path, assignment.column.as_deref());
    let mut gradebook = assignment.gradebook.as_deref().map(read).transpose()?;
    let names = gradebook.as_ref().map(Gradebook::names).unwrap_or_default();
    let mut roster = input.roster(&download, &names)?;
    gradebook.iter_mut().try_for_each(|gradebook| gradebook.join(&mut roster))?;
    let members = Members::of(&roster.students, gradebook.as_ref());
    let read = |path| Adjustments::read(path, |id| members.find(id));
    let adjustments = assignment.adjust.as_deref().map(read).transpose()?;

    let folder = Folder::open(&assignment.out, GRADE_STATE)?;
    let (mut written, attempts) = (Written::read(&folder.state)?, Attempts::open(&folder.state)?);
    let mut decisions = Decisions::read(&folder.state)?;
    decisions.follow(|id| members.find(id));
    let withdrawn = adjustments.iter().flat_map(|sheet| decisions.apply(sheet)).collect();
    roster.notes.extend(adjustments.iter().flat_map(|sheet| sheet.notes.clone()));
    add_absentees(&mut roster, gradebook.as_mut(), &decisions);
    let policy = assignment.late_policy(&settings, &roster, &decisions)?;
    let page_paths = pages::page_paths(&roster.students);
    let names = [GRADES, RESULTS, INDEX, similar::TABLE, similar::INDEX].into_iter();
    (names.chain(gradebook.as_ref().and(Some(GRADEBOOK))))
        .chain((roster.layout == Layout::Moodle).then_some(FEEDBACK_ZIP))
        .chain(page_paths.iter().map(String::as_str))
        .try_for_each(|name| folder.check(name))?;
    let sheets = assignment.gradebook.iter().chain(&assignment.adjust);
    let mut secrets = [&assignment.input, &assignment.out].into_iter().chain(sheets);
    secrets.try_for_each(|secret| engine.keep_secret(secret))?;
    let last_run = state::read(&folder.path(RESULTS))?;

    progress.planned(roster.students.len());
    let tasks = survey(&download, &roster.students, engine, &settings, &assignment.tasks)?;
    let max_score = round_down(tasks.iter().map(|&task| settings.max_score(task)).sum());
    adjustments.iter().try_for_each(|sheet| sheet.check_points(max_score))?;
    decisions.save()?;
    let settings = engine.fix_time_limits(&tasks, settings, &folder.state, progress)?;
    let settings = &Settings { is_for_students: true, ..settings };
    let memo = Memo::open(engine, settings, folder.state.join("outcomes"), assignment.fresh)?;
    let marker = Marker { languages: engine.languages(), settings, memo: &memo, tasks: &tasks };
    let (download, keep) = (&download, assignment.keep);
    let grader = Grader { download, marker, attempts: &attempts, policy, keep, max_score };
    let graded = for_each(&roster.students, settings.jobs, |place, student| {
        let decision = decisions.by_id.get(&student.id).cloned().unwrap_or_default();
        let (grade, marked) = grader.grade(student, decision, page_paths[place].clone());
        let page = pages::student_page(&grade, &marked, settings.feedback);
        folder.write(&grade.feedback, page.as_bytes())?;
        let author = Author::in_class(&grade.id, &grade.name);
        let programs =
            marked.programs.iter().filter_map(|it| Program::new(author.clone(), None, it));
        progress.judged(1);
        Ok((grade, Vec::from_iter(programs)))
    });
    attempts.save()?;
    let (students, programs): (Vec<_>, Vec<_>) = graded?.into_iter().unzip();

    let shipped = Program::shipped_with(&tasks, &engine.builder);
    let programs = Vec::from_iter(programs.into_iter().chain([earlier_years, shipped]).flatten());
    let similar = Similar::among(&programs, Search::Likeliest)?;
    similar.write(&input.title(), |name, content| folder.write(name, content))?;
    let fill =
        |book: Gradebook| book.fill(&students, max_score, &mut written, assignment.replace_grades);
    let (sheet, filled) = gradebook.map(fill).transpose()?.unzip();
    roster.notes.splice(..0, without_times(&students, &policy));
    let mut results = Results {
        schema: SCHEMA,
        input: input.title(),
        layout: roster.layout,
        seed: settings.seed,
        sandbox: engine.builder.protection().to_string(),
        feedback: settings.feedback,
        tasks,
        max_score,
        changes: changes(last_run, &students),
        students,
        withdrawn,
        notes: abridged(roster.notes),
        gradebook: filled,
        similar: similar.summary(),
        clusters: similar.cluster_of_each(),
    };
    write_summaries(&folder, &results, sheet)?;
    let mut removed = folder.finish()?;
    removed.retain(|name| !name.starts_with(similar::PAIR_PAGES));
    if !removed.is_empty() {
        results.notes.push(format!("removed, as out of date: {}", listed(&removed, 5)));
    }
    Ok(Graded { results, judged: memo.judged() })
}

/// Someone in the gradebook who handed in nothing is in the class once the teacher gives points.
fn add_absentees(
    roster: &mut Roster,
    mut gradebook: Option<&mut Gradebook>,
    decisions: &Decisions,
) {
    let present = HashSet::<String>::from_iter(roster.students.iter().map(|one| one.id.clone()));
    let mut waiting = Vec::new();
    for (id, decision) in decisions.by_id.iter().filter(|(id, _)| !present.contains(*id)) {
        let book =
            gradebook.as_deref_mut().filter(|_| decision.points.or(decision.bonus).is_some());
        if !book.is_some_and(|book| book.add_absentee(id, roster)) {
            waiting.push(excerpt(id));
        }
    }
    let note = format!("decisions wait for the work of {}", listed(&waiting, 5));
    roster.notes.extend((!waiting.is_empty()).then_some(note));
}

/// Says whose work the late policy could not be held against.
fn without_times(students: &[Grade], policy: &LatePolicy) -> Option<String> {
    let is_untimed = |grade: &&Grade| {
        let (lateness, is_decided) = (grade.lateness, grade.decision.points.is_some());
        lateness.late != Some(false)
            && lateness.late_seconds.is_none()
            && !lateness.past_cut_off
            && !is_decided
    };
    let untimed = Vec::from_iter(students.iter().filter(is_untimed).map(Grade::who));
    (!untimed.is_empty() && (policy.costs_points() || policy.due.is_some())).then(|| {
        let (count, who) = (counted(untimed.len(), "student"), listed(&untimed, 5));
        let remedy =
            if policy.due.is_some() { "`submitted` in --adjust" } else { "`due` under [late]" };
        format!(
            "no time to go by for {count} ({who}), so lateness costs them nothing; give {remedy}"
        )
    })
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
            if task.minimises() && settings.config.late.costs_points() {
                return refuse!(
                    "a lower score is better in {task}, so lateness cannot cost points"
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

    fn late_policy(
        &self,
        settings: &Settings,
        roster: &Roster,
        decisions: &Decisions,
    ) -> Result<LatePolicy> {
        let has_times = roster.students.iter().any(|student| student.when.submitted.is_some())
            || decisions.by_id.values().any(|decision| decision.submitted.is_some());
        if self.due.is_some() && !has_times {
            return refuse!(
                "{} gives no times of submission: --due is for Blackboard, or for Moodle with its \
                 worksheet in English",
                path_name(&self.input)
            );
        }
        Ok(LatePolicy { due: self.due.or(settings.config.late.due), ..settings.config.late })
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
    let seen = for_each(students, settings.jobs, |_, student| {
        let mut work = unpack(download, &student.uploads, engine.languages()).unwrap_or_default();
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

fn write_summaries(folder: &Folder, results: &Results, sheet: Option<Vec<u8>>) -> Result<()> {
    let mut grades = Vec::new();
    table::write(&mut grades, results.rows()).blame_host(GRADES)?;
    folder.write(GRADES, &grades)?;
    folder.write(RESULTS, &serde_json::to_vec_pretty(results).blame_host(RESULTS)?)?;
    folder.write(INDEX, pages::class_page(results).as_bytes())?;
    if results.layout == Layout::Moodle {
        let mut zip = Bundle::default();
        for page in results.students.iter().map(|grade| Path::new(&grade.feedback)) {
            let name = page
                .file_name()
                .and_then(|name| name.to_str())
                .filter(|it| pages::is_for_moodle(it));
            name.into_iter().for_each(|name| zip.copy(name.to_owned(), folder.path(page)));
        }
        folder.write(FEEDBACK_ZIP, &zip.zipped()?)?;
    }
    sheet.map_or(Ok(()), |sheet| folder.write(GRADEBOOK, &sheet))
}
