//! `judge grade`.

use super::options::{JudgeOptions, one_of, task};
use super::output::check_destination;
use super::progress::Bar;
use super::similar::Earlier;
use super::{Status, terminal};
use crate::catalog::Task;
use crate::error::Result;
use crate::grade::{
    Assignment, FEEDBACK_ZIP, GRADEBOOK, GRADES, Graded, INDEX, Keep, Layout, grade, listed,
};
use crate::report::points;
use crate::run::parse_time;
use crate::similar;
use crate::text::{counted, path_name};
use jiff::civil::DateTime;
use std::path::{Path, PathBuf};

/// The teacher's page has the lists in full.
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A zip or folder from Moodle, Canvas or Blackboard, or with a file or folder for each student
    input: PathBuf,
    /// The folder for grades and feedback. A second run judges only what is new to it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A task of the assignment, by name or as a problem package; may be repeated [default: what most solutions evidently are]
    #[arg(long = "task", value_name = "TASK", value_parser = task, value_delimiter = ',')]
    tasks: Vec<Task>,
    /// A Canvas gradebook or Moodle grading worksheet, to fill in as DIR/gradebook.csv
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for this assignment, where that is not evident
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    column: Option<String>,
    /// Also replace the gradebook's grades that the judge did not write
    #[arg(long, requires = "gradebook")]
    replace_grades: bool,
    /// A sheet of your decisions, with `id` and any of `points`, `bonus`, `due`, `submitted` and `comment`. Later runs remember them
    #[arg(long, value_name = "FILE")]
    adjust: Option<PathBuf>,
    /// Work after this is late, such as 2027-03-01 or "2027-03-01 17:00" [default: `due` under [late] in judge.toml]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    due: Option<DateTime>,
    /// Which attempt counts, of those in this download and in earlier runs
    #[arg(long, default_value = "last", ignore_case = true, value_parser = one_of::<Keep>())]
    keep: Keep,
    #[command(flatten)]
    earlier: Earlier,
    /// How the entries are named [default: as they evidently are]
    #[arg(long, ignore_case = true, value_parser = one_of::<Layout>())]
    layout: Option<Layout>,
    /// Judge everything again, also what an earlier run has judged
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    judging: JudgeOptions,
}

pub fn run(args: Args) -> Result<Status> {
    let assignment = Assignment {
        input: args.input,
        out: args.out,
        tasks: args.tasks,
        layout: args.layout,
        gradebook: args.gradebook,
        column: args.column,
        replace_grades: args.replace_grades,
        adjust: args.adjust,
        due: args.due,
        keep: args.keep,
        fresh: args.fresh,
    };
    if assignment.gradebook.is_some() && assignment.out.is_dir() {
        check_destination(&assignment.out.join(GRADEBOOK), assignment.gradebook.as_slice())?;
    }
    let (mut engine, settings) = args.judging.prepare()?;
    let earlier = args.earlier.programs(&assignment.out, engine.languages())?;
    args.earlier.against.iter().try_for_each(|path| engine.keep_secret(path))?;
    let graded = grade(&assignment, earlier, &mut engine, settings, &Bar::new("grading"))?;
    terminal::print(&summary(&graded, &assignment.out))?;
    let faults = graded.results.faults();
    for (cause, students) in &faults {
        terminal::complain(&format!(
            "{}\nNo score for {}.",
            crate::text::printable(cause),
            listed(students, MOST_LISTED)
        ));
    }
    if faults.is_empty() {
        return Ok(Status::Passed);
    }
    terminal::note("Put that right and run the same command again: the rest is not judged twice.");
    Ok(if graded.results.has_host_fault() { Status::HostFailed } else { Status::BadInput })
}

fn summary(Graded { results, judged }: &Graded, out: &Path) -> String {
    let (students, layout) = (counted(results.students.len(), "student"), results.layout);
    let tasks = results.tasks.iter().map(Task::to_string).collect::<Vec<_>>().join(" and ");
    let judged = counted(*judged, "new program");
    let mut lines =
        vec![format!("{students} in the {layout} layout, on {tasks}: {judged} judged.")];
    if let Some((mean, median)) = results.averages() {
        let [mean, median, most] = [mean, median, results.max_score].map(points);
        lines.push(format!("Mean {mean} and median {median}, out of {most}."));
    }
    lines.push(String::new());
    for (verdict, count) in results.tally() {
        lines.push(format!("{count:>6}  {verdict}"));
    }
    lines.extend(list("No score, until you have looked", &results.left_to_the_teacher()));
    let changes = Vec::from_iter(results.changes.iter().map(ToString::to_string));
    lines.extend(list("Changed since the last run", &changes));
    lines.extend(list("Decisions withdrawn", &results.withdrawn));
    let notes = results.students.iter().filter_map(|grade| {
        let mut notes = grade.notes.clone();
        notes.retain(|note| !grade.tasks.iter().any(|mark| mark.message.starts_with(note)));
        (!notes.is_empty()).then(|| format!("{}: {}", grade.who(), notes.join("; ")))
    });
    lines.extend(list("Notes", &results.notes.iter().cloned().chain(notes).collect::<Vec<_>>()));
    let file = |name| path_name(&out.join(name));
    if let Some(filled) = &results.gradebook {
        lines.extend(filled.lists().flat_map(|(heading, people)| list(heading, people)));
        lines.push(format!("\nTo upload:    {}, with {}", file(GRADEBOOK), filled.summary()));
        if results.layout == Layout::Moodle {
            lines.push("              before any feedback files, or Moodle skips its rows".into());
        }
    } else {
        lines.push(String::new());
    }
    lines.push(format!("Grades:       {}", file(GRADES)));
    let feedback = if results.layout == Layout::Moodle { FEEDBACK_ZIP } else { "feedback" };
    lines.push(format!("To hand back: {}", file(feedback)));
    lines.push(format!("Similar work: {} ({})", file(similar::INDEX), results.similar));
    lines.push(format!("Overview:     {}\n", file(INDEX)));
    lines.join("\n")
}

fn list(heading: &str, items: &[String]) -> Option<String> {
    let mut lines: Vec<_> = items.iter().take(MOST_LISTED).cloned().collect();
    let more = items.len() - lines.len();
    lines.extend((more > 0).then(|| format!("and {more} more, in the overview")));
    (!items.is_empty()).then(|| format!("\n{heading}:\n  {}", lines.join("\n  ")))
}
