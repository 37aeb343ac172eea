//! `judge similar`.

use super::options::{one_of, task};
use super::{Status, terminal};
use crate::catalog::{self, Task};
use crate::compile::Languages;
use crate::contest::ContestFolder;
use crate::error::Result;
use crate::grade::{Download, Layout, write_similar};
use crate::run::{Config, Engine};
use crate::sandbox::Protection;
use crate::similar::{INDEX, Program, Search, Similar, TABLE};
use crate::text::{counted, path_name};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A class as for `grade`, any folder or zip with a file or folder for each author, or a contest
    input: PathBuf,
    /// The folder for the table and the pages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    earlier: Earlier,
    /// A problem package whose example submissions may have been copied; may be repeated
    #[arg(long = "task", value_name = "TASK", value_parser = task, value_delimiter = ',')]
    tasks: Vec<Task>,
    /// List every pair in the table, also those that do not stand out
    #[arg(long)]
    all: bool,
    /// How the entries are named [default: as they evidently are]
    #[arg(long, ignore_case = true, value_parser = one_of::<Layout>())]
    layout: Option<Layout>,
    /// A judge.toml with more languages
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Earlier {
    /// An earlier year's class or contest, to look for copies of; may be repeated
    #[arg(long, value_name = "INPUT")]
    pub against: Vec<PathBuf>,
}

impl Earlier {
    pub fn programs(&self, out: &Path, languages: &Languages) -> Result<Vec<Program>> {
        let mut all = Vec::new();
        for path in &self.against {
            let (_, mut programs) = read(Download { path, out, layout: None }, languages)?;
            let title = path_name(path.components().as_path());
            programs.iter_mut().for_each(|program| program.author.move_to(&title));
            all.extend(programs);
        }
        Ok(all)
    }
}

fn read(input: Download, languages: &Languages) -> Result<(Vec<Task>, Vec<Program>)> {
    let (tasks, programs) = match ContestFolder::open(input.path) {
        Ok(contest) => contest.programs()?,
        Err(_) => (Vec::new(), input.programs(languages)?),
    };
    match programs.is_empty() {
        true => refuse!("{} holds no source file to compare", path_name(input.path)),
        false => Ok((tasks, programs)),
    }
}

pub fn run(Args { input, out, earlier, tasks, all, layout, config }: Args) -> Result<Status> {
    // Nothing is built or run.
    let engine = Engine::new(&Config::read(config.as_deref())?, Protection::Off)?;
    let input = Download { path: &input, out: &out, layout };
    let (own_tasks, mut programs) = read(input, engine.languages())?;
    let tasks =
        if own_tasks.is_empty() { catalog::all().chain(tasks).collect() } else { own_tasks };
    programs.extend(earlier.programs(&out, engine.languages())?);
    programs.extend(Program::shipped_with(&tasks, &engine.builder));
    let similar =
        Similar::among(&programs, if all { Search::EveryPair } else { Search::Likeliest })?;
    write_similar(&similar, input)?;
    let [table, page] = [TABLE, INDEX].map(|name| path_name(&out.join(name)));
    let (people, summary) = (counted(similar.people, "author"), similar.summary());
    terminal::print(&format!(
        "Among {people}, {summary}.\n\nPairs:    {table}\nOverview: {page}\n"
    ))?;
    Ok(Status::Passed)
}
