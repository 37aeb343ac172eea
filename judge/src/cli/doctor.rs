//! `judge doctor`.

use super::{Status, terminal};
use crate::error::Result;
use crate::package::CONVERTERS;
use crate::problem::in_order;
use crate::run::{Config, Engine, Settings};
use crate::sandbox::Protection;
use crate::text::printable;
use anstyle::AnsiColor;
use std::ops::ControlFlow;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A judge.toml with more languages
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

enum Health {
    Works(String),
    /// A language of the user's own has no program to try.
    Found(String),
    Missing(String),
    Broken(String),
}

pub fn run(args: Args) -> Result<Status> {
    let config = Config::read(args.config.as_deref())?;
    let engine = Engine::new(&config, Protection::best()?)?;
    let caveat = match engine.builder.protection() {
        Protection::UnusedUid => "\n  Programs can read any file that is open to every user.",
        _ => "",
    };
    terminal::print(&format!("Sandbox: {}{caveat}\n\n", engine.builder.protection()))?;
    let languages: Vec<_> = engine.languages().iter().collect();
    let examine =
        |_: &mut (), index: usize| Ok(ControlFlow::Continue(examine(&engine, languages[index].0)));
    let findings = in_order(Settings::new(config).jobs, languages.len(), || Ok(()), examine)?;
    for ((_, language), health) in languages.iter().zip(&findings) {
        let (colour, word, detail) = match health {
            Health::Works(tool) => (AnsiColor::Green, "works", tool),
            Health::Found(tool) => (AnsiColor::Green, "found", tool),
            Health::Missing(remedy) => (AnsiColor::Yellow, "missing", remedy),
            Health::Broken(cause) => (AnsiColor::Red, "broken", cause),
        };
        print_row(&language.name, colour, word, detail)?;
    }
    terminal::print("\n")?;
    for converter in CONVERTERS {
        let (colour, word, detail) = match converter.find() {
            Ok(_) => (AnsiColor::Green, "found", format!("for {}", converter.purpose)),
            Err(remedy) => (AnsiColor::Yellow, "absent", remedy),
        };
        print_row(converter.program, colour, word, &detail)?;
    }
    // Few hosts need every language, so one that is missing is no failure.
    let any_broken = findings.iter().any(|health| matches!(health, Health::Broken(_)));
    Ok(if any_broken { Status::HostFailed } else { Status::Passed })
}

fn print_row(name: &str, colour: AnsiColor, word: &str, detail: &str) -> Result<()> {
    let (style, name) = (colour.on_default(), printable(name));
    let detail = printable(detail).replace('\n', "\n    │ ");
    terminal::print(&format!("  {name:<12}{style}{word:<9}{style:#}{detail}\n"))
}

fn examine(engine: &Engine, language: &str) -> Health {
    match engine.builder.toolchain(language) {
        Err(missing) => Health::Missing(missing.to_string()),
        Ok(tool) => match engine.builder.check_language(language) {
            Ok(true) => Health::Works(tool),
            Ok(false) => Health::Found(tool),
            Err(cause) => Health::Broken(cause.to_string()),
        },
    }
}
