//! `judge solve` and `judge verify`.

use super::{Status, terminal};
use crate::error::{Blame, Result};
use crate::memory::game::findpairs::Known;
use crate::memory::testdata::{self, bare};
use crate::text::{self, counted, excerpt};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;

const MAX_LINE_BYTES: u64 = 1024;

#[derive(clap::Args)]
pub struct SolveArgs {
    /// Say why
    #[arg(long)]
    explain: bool,
    /// A capital letter for each card seen and `-` for the others, such as A-BA [default: the lines of standard input]
    #[arg(allow_hyphen_values = true)]
    known: Vec<String>,
}

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// TSV, CSV or separated by spaces [default: the built-in cases]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn solve(args: SolveArgs) -> Result<Status> {
    // After the first case, an option looks to the parser like another row of hidden cards.
    let (late_flags, cases): (Vec<_>, Vec<_>) =
        args.known.iter().partition(|word| *word == "--explain");
    let explain = args.explain || !late_flags.is_empty();
    let answer = |case: &str, place: &dyn std::fmt::Display| -> Result<String> {
        let known: Known = bare(case)
            .parse()
            .blame_input(format_args!("{place}`{}` breaks the constraints", excerpt(case)))?;
        let reasoning =
            if explain { format!("\t{}", known.class().explain()) } else { String::new() };
        Ok(format!("{}{reasoning}\n", known.answer()))
    };
    if cases.is_empty() {
        answer_lines(answer)?;
    } else {
        terminal::print(&cases.iter().map(|case| answer(case, &"")).collect::<Result<String>>()?)?;
    }
    Ok(Status::Passed)
}

fn answer_lines(answer: impl Fn(&str, &dyn std::fmt::Display) -> Result<String>) -> Result<()> {
    let mut input = BufReader::new(io::stdin());
    let mut outcome = Ok(());
    terminal::print_with(|out| {
        let mut line = Vec::new();
        for number in 1_u64.. {
            // Answers go out before a wait, so that a person or a program can ask one at a time.
            if input.buffer().is_empty() {
                Write::flush(out)?;
            }
            line.clear();
            if (&mut input).take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            if !line.trim_ascii().is_empty() {
                match answer(&text::decode(&line), &format_args!("standard input, line {number}: "))
                {
                    Ok(answer) => out.write_all(answer.as_bytes())?,
                    Err(error) => {
                        outcome = Err(error);
                        break;
                    }
                }
            }
        }
        Ok(())
    })?;
    outcome
}

pub fn verify(args: VerifyArgs) -> Result<Status> {
    let files = match args.files[..] {
        [] => vec![testdata::published()?],
        _ => args.files.iter().map(|path| testdata::read(path)).collect::<Result<_>>()?,
    };
    let mut all_right = true;
    for data in files {
        let mut lines: Vec<String> = data.wrong_answers().collect();
        all_right &= lines.is_empty();
        let result = match lines.len() {
            0 if data.rows[0].answer.is_none() => {
                "within the constraints, with no answers to check".to_owned()
            }
            0 => "all right".to_owned(),
            wrong => format!("{wrong} wrong"),
        };
        lines.push(format!("{}: {}, {result}\n", data.name, counted(data.rows.len(), "case")));
        terminal::print(&lines.join("\n"))?;
    }
    Ok(Status::passed_if(all_right))
}
