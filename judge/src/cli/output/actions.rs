//! Annotations and the step summary, where the judge finds itself on GitHub Actions.

use crate::cli::terminal;
use crate::compare::GatedReport;
use crate::error::Result;
use crate::report::{github, markdown};
use crate::text::path_name;
use std::env;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// GitHub drops a step's whole summary if it is larger.
const MAX_SUMMARY_BYTES: u64 = 1 << 20;

pub fn is_running() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// The runner reads both streams, so annotations keep out of a report that a program will parse.
pub fn publish(gated: &GatedReport, stdout_has_data: bool) -> Result<()> {
    if !is_running() {
        return Ok(());
    }
    if let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty())
        && let Err(cause) = append_summary(path.as_ref(), gated)
    {
        // Nobody asked for it, so it must not change the exit status.
        terminal::note(&format!(
            "warning: cannot write the step summary {}: {cause}",
            path_name(path.as_ref())
        ));
    }
    let annotations = github::annotations(&gated.report, &gated.gates, in_repository);
    if stdout_has_data {
        annotations.lines().for_each(terminal::note);
        return Ok(());
    }
    terminal::print(&annotations)
}

fn append_summary(path: &Path, gated: &GatedReport) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(path)?;
    let room = MAX_SUMMARY_BYTES.saturating_sub(file.metadata()?.len() + 1);
    match markdown::render_within(&gated.report, &gated.gates, room as usize).as_str() {
        "" => Ok(()),
        summary => write!(file, "\n{summary}"),
    }
}

/// An annotation's path starts at the repository's root, whatever the step's working directory.
fn in_repository(solution: &str) -> Option<String> {
    let file = Path::new(solution).canonicalize().ok().filter(|path| path.is_file())?;
    let root =
        Path::new(&env::var_os("GITHUB_WORKSPACE").unwrap_or(".".into())).canonicalize().ok()?;
    file.strip_prefix(root).ok().map(path_name)
}
