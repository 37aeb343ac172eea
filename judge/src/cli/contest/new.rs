//! `judge contest new`.

use crate::cli::progress::Bar;
use crate::cli::terminal;
use crate::contest::{NewContest, parse_address};
use crate::error::Result;
use crate::package::check::check;
use crate::problem::Tools;
use crate::run::{Config, Engine, Settings};
use crate::sandbox::Protection;
use crate::text::{counted, defused, path_name, shell_word};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make
    dir: PathBuf,
    /// A CSV file with a `name` column; others, such as a school, show on the board [default: no teams, until the jury adds them]
    #[arg(long, value_name = "FILE")]
    teams: Option<PathBuf>,
    /// A built-in task or a problem package; repeat it for more [default: the built-in tasks]
    #[arg(long, value_name = "TASK")]
    task: Vec<PathBuf>,
    /// A folder of packages, with its contest.yaml and problems.yaml if it has them
    #[arg(long, value_name = "FOLDER")]
    from: Option<PathBuf>,
    /// A task for the practice before the start; repeat it for more [default: a built-in one]
    #[arg(long, value_name = "TASK")]
    practice: Vec<PathBuf>,
    /// The contest's title
    #[arg(long)]
    title: Option<String>,
    /// The address that teams will open, for their slips [default: this computer's, on port 8080]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    url: Option<String>,
    /// Do not run the packages' validators and example submissions now
    #[arg(long)]
    no_check: bool,
}

pub fn run(
    Args { dir, teams, task, from, practice, title, url, no_check }: Args,
) -> Result<String> {
    let is_guess = url.is_none();
    let created = NewContest { teams, title, url, from, tasks: task, practice }.create(&dir)?;
    for task in created.tasks.iter().filter(|_| !no_check) {
        let limit = created.time_limits.iter().find(|(own, _)| own == task).map(|(_, it)| *it);
        (**task).path().into_iter().try_for_each(|path| report_on(path, limit))?;
    }
    let (name, roster) = (path_name(&dir), &created.roster);
    let listed = |names: &[String], words: &str| {
        (!names.is_empty()).then(|| format!("{words}: {}.\n", names.join(", ")))
    };
    let remarks = [
        listed(&roster.shown, "The public board shows these columns"),
        listed(&roster.left_out, "These columns are not kept"),
        is_guess.then(|| {
            format!("The slips have the address {}; --url gives another.\n", created.address)
        }),
        created.is_start_past.then(|| {
            "The set's start has passed, so it begins when it is served. Set `start` to wait.\n"
                .into()
        }),
    ];
    Ok(defused(&format!(
        "Made {name}, with {}.\n\n  \
         contest.toml  the title, start, length and freeze\n  \
         logins.html   slips to print and hand out, and the jury's own\n  \
         logins.csv    the same tokens, for a mail merge\n\n\
         {}\nTo host it for a room:\n\n    judge serve {} --listen 0.0.0.0:8080\n",
        counted(roster.teams.len(), "team"),
        String::from_iter(remarks.into_iter().flatten()),
        shell_word(&name),
    )))
}

/// A fault does not undo the contest: the host may know better, or can mend the copy.
fn report_on(path: &Path, time_limit: Option<f64>) -> Result<()> {
    let engine = Engine::new(&Config::default(), Protection::best()?)?;
    let (package, jobs) = (crate::package::open(path)?, Settings::new(Config::default()).jobs);
    let tools = Tools { builder: &engine.builder, jobs, progress: &Bar::new(&path_name(path)) };
    let checked = check(&package, tools, time_limit);
    match checked {
        Ok(report) => terminal::print(&report.render_briefly()),
        Err(fault) => {
            terminal::print(&defused(&format!("- {} is not checked: {fault}\n", path_name(path))))
        }
    }
}
