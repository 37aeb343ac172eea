//! `judge new`.

use super::options::{TASKS, task};
use super::{Status, terminal};
use crate::catalog::{self, Task};
use crate::error::{Blame, Error, Result};
use crate::text::{excerpt, path_name, shell_word};
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// c, cpp, rust, python, pypy, java, kotlin, javascript or go
    language: String,
    #[arg(long, help = TASKS, value_parser = task, default_value = "memory")]
    task: Task,
    /// The file to write, or `-` for standard output [default: a new file in this folder]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Status> {
    let languages = catalog::languages(&Default::default())?;
    let language = languages.find(&args.language);
    let Some(starter) = language.and_then(|(id, _)| args.task.starter(id)) else {
        let ids = Vec::from_iter(
            languages.iter().map(|(id, _)| id).filter(|id| args.task.starter(id).is_some()),
        )
        .join(", ");
        return refuse!(
            "there is no starter for `{}`; choose one of {ids}",
            excerpt(&args.language)
        );
    };
    let path = args.output.unwrap_or_else(|| starter.file_name.into());
    if path.as_os_str() == "-" {
        return terminal::print(&starter.source).map(|()| Status::Passed);
    }
    let name = path_name(&path);
    let mut file = File::create_new(&path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Error::Input(format!("{name} already exists; name another file with --output"))
        }
        _ => Error::Input(format!("cannot write {name}: {error}")),
    })?;
    file.write_all(starter.source.as_bytes()).blame_host(format_args!("cannot write {name}"))?;
    let quoted = shlex::try_quote(&name).unwrap_or_default();
    let is_evident = crate::compile::Submission::load(&path, &languages)
        .is_ok_and(|written| catalog::evident(&written).unwrap_or_default() == args.task);
    let task = if is_evident {
        String::new()
    } else {
        format!(
            " --task {}",
            shell_word(&args.task.path().map_or(args.task.to_string(), path_name))
        )
    };
    terminal::print(&format!(
        "Wrote {name}, with the statement at its top. To judge it:\n\n    judge run {quoted}{task}\n"
    ))?;
    Ok(Status::Passed)
}
