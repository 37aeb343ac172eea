//! Arguments, progress and exit statuses. The logic is elsewhere.

mod check;
mod compare;
mod contest;
mod doctor;
mod export;
mod findpairs;
mod grade;
mod handout;
mod new;
mod options;
mod output;
mod play;
mod problem;
mod progress;
mod replay;
mod run;
mod similar;
mod terminal;
mod tune;

use crate::error::{Error, Result, contained};
use crate::{catalog, sandbox, text};
use clap::{CommandFactory, Parser, Subcommand};
use std::io::Write;
use std::process::ExitCode;

/// A sandboxed, seeded grader for the Memory card game and for problems in the ICPC package format.
#[derive(Parser)]
#[command(name = "judge", version, max_term_width = 100, after_help = FIRST_STEPS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const FIRST_STEPS: &str = "To begin, `judge new python` writes a starter and says how to judge it.";

#[derive(Subcommand)]
enum Command {
    /// Build, play and score solutions; several give a ranking
    Run(run::Args),
    /// Show one game turn by turn, with the wasted turns marked
    Replay(replay::Args),
    /// Play one game by hand, or with a program under a debugger
    Play(play::Args),
    /// Write a starter solution, with the task's statement
    New(new::Args),
    /// Check that a new strategy is no worse than an old one, on the same games
    Compare(compare::Args),
    /// Find the best setting of a solution's parameters
    Tune(tune::Args),
    /// Grade a whole class from a folder or a zip
    Grade(grade::Args),
    /// Find copied work in a class, a folder or a contest
    Similar(similar::Args),
    /// Check a problem package: its data, its validators and its example submissions
    Check(check::Args),
    /// Write a problem of your own
    Problem(problem::Args),
    /// Write what students need to solve and test a task at home
    Handout(handout::Args),
    /// Set up a contest
    Contest(contest::Args),
    /// Host a contest
    Serve(contest::ServeArgs),
    /// Write a task for another platform
    Export(export::Args),
    /// Print the findPairs answer for what a player knows
    Solve(findpairs::SolveArgs),
    /// Check findPairs test data against the constraints and the solver
    Verify(findpairs::VerifyArgs),
    /// Show which languages work here, and which protections are in force
    Doctor(doctor::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Referee one test of an exported problem package
    #[command(hide = true)]
    Referee(export::RefereeArgs),
}

/// How a command that ran to its end turned out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Passed = 0,
    /// A solution was not accepted, a gate failed, or test data has a wrong answer.
    Failed = 1,
    BadInput = 2,
    HostFailed = 3,
}

impl Status {
    fn passed_if(all_is_well: bool) -> Status {
        if all_is_well { Status::Passed } else { Status::Failed }
    }
}

/// The whole of the `judge` program.
pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == sandbox::HELPER_ARGUMENT) {
        return sandbox::serve_as_helper();
    }
    sandbox::report_oversized_files();
    let command = Cli::try_parse().map(|cli| cli.command).unwrap_or_else(|usage| {
        catalog::close();
        usage.exit()
    });
    let status = contained(|| dispatch(command)).unwrap_or_else(|error| {
        terminal::complain(&text::printable(error.to_string()));
        match error {
            Error::Input(_) | Error::Problem { .. } => Status::BadInput,
            Error::Host(_) => Status::HostFailed,
        }
    });
    catalog::close();
    ExitCode::from(status as u8)
}

fn dispatch(command: Command) -> Result<Status> {
    if sandbox::is_inside_sandbox() && !matches!(command, Command::Referee(_)) {
        return refuse!("a solution may not run the judge");
    }
    match command {
        Command::Run(args) => run::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Play(args) => play::run(args),
        Command::Tune(args) => tune::run(args),
        Command::New(args) => new::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Similar(args) => similar::run(args),
        Command::Check(args) => check::run(args),
        Command::Problem(args) => problem::run(args),
        Command::Handout(args) => handout::run(args),
        Command::Contest(args) => contest::run(args),
        Command::Serve(args) => contest::serve(args),
        Command::Export(args) => export::run(args),
        Command::Solve(args) => findpairs::solve(args),
        Command::Verify(args) => findpairs::verify(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Referee(args) => export::referee(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
            terminal::print_with(|out| Write::write_all(out, &script))?;
            Ok(Status::Passed)
        }
    }
}
