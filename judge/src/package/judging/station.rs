//! One of a package's own programs in its sandbox, with the folder that it reports in.

use super::{ACCEPTS, spool};
use crate::compile::Program;
use crate::error::{Blame, Error, Result};
use crate::file::read_just_past;
use crate::package::Package;
use crate::package::read::{DataFile, Sources, Test};
use crate::sandbox::{
    Cancel, Ending, Exit, Folder, Pair, Process, Protection, Quota, Sandbox, Side, Start, Stop,
    TimeLimit,
};
use crate::text::{excerpt, printable};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;

const REJECTS: i32 = 43;
const MESSAGE_BYTES: u64 = 16 << 10;
const NEXT_PASS: &str = "nextpass.in";

/// What a validator wrote of a score.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Reported {
    #[default]
    Nothing,
    Score(f64),
    Multiplier(f64),
    /// What it did wrong, which matters only where the score does.
    Broken(String),
}

#[derive(Default)]
pub struct Judgement {
    pub accepts: bool,
    pub reported: Reported,
    pub team_message: Option<String>,
    pub judge_message: Option<String>,
    /// The input of another pass.
    pub next_pass: Option<File>,
}

pub struct Station<'a> {
    pub sandbox: Sandbox<'a>,
    pub program: &'a Program,
    sources: &'a Sources,
    package: &'a Package,
    feedback: Folder,
    /// For files that it cannot read where they are.
    copies: Option<Folder>,
    is_used: bool,
}

impl<'a> Station<'a> {
    pub fn new(
        package: &'a Package,
        sources: &'a Sources,
        program: &'a Program,
        cancel: Option<&Cancel>,
    ) -> Result<Station<'a>> {
        let (metadata, feedback) = (&package.metadata, program.scratch()?);
        let needs_copies = metadata.passes > 1 || feedback.protection() == Protection::UnusedUid;
        let copies = needs_copies.then(|| program.scratch()).transpose()?;
        let mut data = package.tree.places();
        data.extend(copies.iter().map(|folder| folder.path().to_owned()));
        let quota = Quota { folder: feedback.path().to_owned(), bytes: metadata.validation_output };
        let sandbox = program.as_validator(metadata.validation_memory, data, quota, cancel)?;
        Ok(Station { sandbox, program, sources, package, feedback, copies, is_used: false })
    }

    /// Forgets the last test.
    pub fn reset(&mut self) -> Result<()> {
        if std::mem::take(&mut self.is_used) { self.feedback.clear() } else { Ok(()) }
    }

    /// An output validator's. `later_input` is that of a pass after the first.
    pub fn arguments(&mut self, test: &Test, later_input: Option<&File>) -> Result<Vec<String>> {
        let input = match later_input {
            Some(file) => self.copy("input", file)?,
            None => self.reach("input", &test.input)?,
        };
        let answer = test.answer.as_ref().map(|file| self.reach("answer", file)).transpose()?;
        let feedback = format!("{}/", self.feedback.path().display());
        let files = vec![input, answer.unwrap_or("/dev/null".into()), feedback];
        let own = test.output_validator_args.for_program(self.sources.name());
        Ok([files, self.package.metadata.validator_flags.clone(), own].concat())
    }

    fn reach(&mut self, name: &str, file: &DataFile) -> Result<String> {
        let opened = file.open()?;
        match file.path.to_str().filter(|_| self.feedback.protection() != Protection::UnusedUid) {
            Some(path) => Ok(path.to_owned()),
            None => self.copy(name, &opened),
        }
    }

    fn copy(&mut self, name: &str, mut file: &File) -> Result<String> {
        let unreachable = || Error::Input("a package's path must be valid UTF-8".into());
        let copies = self.copies.as_mut().ok_or_else(unreachable)?;
        let copied =
            std::io::Seek::rewind(&mut file).and_then(|()| copies.add_from(Path::new(name), file));
        copied.blame_host("cannot copy a test for its validator")?;
        Ok(copies.path().join(name).display().to_string())
    }

    pub fn start(
        &mut self,
        arguments: &[String],
        input: BorrowedFd,
        output: Option<BorrowedFd>,
        pair: Option<&Pair>,
    ) -> Process<'_> {
        let time = self.package.metadata.validation_time;
        let (limit, pair) = (TimeLimit { cpu: time, sleep: time }, pair.zip(Some(Side::Validator)));
        self.is_used = true;
        self.sandbox.start_with(Start { limit, arguments, input, output, pair })
    }

    /// For a dialogue with a person or a debugger, which may take any time.
    pub fn start_unhurried(
        &mut self,
        arguments: &[String],
        (input, output): (BorrowedFd, BorrowedFd),
        pair: &Pair,
    ) -> Process<'_> {
        const YEAR: Duration = Duration::from_hours(365 * 24);
        let (limit, pair) = (TimeLimit { cpu: YEAR, sleep: YEAR }, Some((pair, Side::Validator)));
        self.is_used = true;
        self.sandbox.start_with(Start { limit, arguments, input, output: Some(output), pair })
    }

    /// Runs it on `input`, and gives what it prints up to just past `most` bytes.
    pub fn ask(
        &mut self,
        arguments: &[String],
        mut input: &[u8],
        most: u64,
    ) -> Result<(Vec<u8>, Ending)> {
        self.reset()?;
        let bytes = input.len() as u64;
        let (input, (output, its_output)) =
            (spool(&mut input, bytes, self.program)?, self.sandbox.pipe()?);
        let mut process = self.start(arguments, input.as_fd(), Some(its_output.as_fd()), None);
        drop(its_output);
        let reply = read_just_past(most, File::from(output))
            .blame_host("cannot read a program's output")?;
        Ok((reply, process.end(false)?))
    }

    /// What an output validator that has ended says of `test`.
    pub fn judgement(&mut self, test: &Test, ending: &Ending) -> Result<Judgement> {
        let listed =
            fs::read_dir(self.feedback.path()).blame_host("cannot read a validator's feedback")?;
        let names = Vec::from_iter(listed.flatten().map(|entry| entry.file_name()));
        self.is_used = !names.is_empty();
        let has = |name: &str| names.iter().any(|own| own == name);
        let text = |name| has(name).then(|| self.text(name)).flatten();
        let judge_message = text("judgemessage.txt");
        let accepts = ending.status() == ACCEPTS;
        let next_pass = has(NEXT_PASS).then(|| self.open(NEXT_PASS)).flatten();
        let breach = match ending.stop.is_none() && (accepts || ending.status() == REJECTS) {
            false => Some(self.describe(ending, "42 or 43")),
            true if !has(NEXT_PASS) => None,
            true if self.package.metadata.passes == 1 => {
                Some(format!("wrote {NEXT_PASS}, though the problem is not multi-pass"))
            }
            true if !accepts => Some(format!("wrote {NEXT_PASS} for an output that it rejected")),
            true => {
                next_pass.is_none().then(|| format!("left a {NEXT_PASS} that is no plain file"))
            }
        };
        if let Some(cause) = breach {
            return Err(self.fault(&test.name, &cause, judge_message.as_deref(), ending));
        }
        let number = |name, kind: fn(f64) -> Reported| {
            let written = text(name).unwrap_or_default();
            let number = written.trim().parse().ok().filter(|number: &f64| number.is_finite());
            number.map_or_else(|| Reported::Broken(format!("wrote no number in {name}")), kind)
        };
        let reported = match (has("score.txt"), has("score_multiplier.txt")) {
            (false, false) => Reported::Nothing,
            // An earlier pass may have left it.
            _ if !accepts && self.package.metadata.passes > 1 => Reported::Nothing,
            (true, true) => {
                Reported::Broken("wrote both score.txt and score_multiplier.txt".into())
            }
            (true, false) => number("score.txt", Reported::Score),
            (false, true) => number("score_multiplier.txt", Reported::Multiplier),
        };
        if next_pass.is_some() {
            fs::remove_file(self.feedback.path().join(NEXT_PASS)).blame_host(NEXT_PASS)?;
        }
        Ok(Judgement {
            accepts,
            reported,
            team_message: text("teammessage.txt"),
            judge_message,
            next_pass,
        })
    }

    /// How it ended, where it should have with the status `wanted`.
    pub fn describe(&self, ending: &Ending, wanted: &str) -> String {
        let metadata = &self.package.metadata;
        let seconds = metadata.validation_time.as_secs_f64();
        match (ending.stop, ending.exit) {
            (Some(Stop::Time | Stop::Asked), _) => {
                format!("used more than {seconds} s of CPU time")
            }
            (Some(Stop::Idle(_)), _) => format!("hung for {seconds} s"),
            (Some(Stop::Memory), _) => {
                format!("needed more than {} MiB of memory", metadata.validation_memory >> 20)
            }
            (Some(Stop::Threads), _) => "started too many threads".into(),
            (Some(Stop::Noise | Stop::Files), _) => {
                "wrote more than `validation_output` allows".into()
            }
            (None, Exit::Signal(signal)) => format!("crashed with signal {signal}"),
            (None, Exit::Status(status)) => format!("exited with status {status}, not {wanted}"),
        }
    }

    /// This program's fault, with what it said.
    pub fn fault(&self, place: &str, cause: &str, message: Option<&str>, ending: &Ending) -> Error {
        let evidence = format!(
            "{}\n{}",
            message.unwrap_or_default().trim_end(),
            self.program.tidy(&ending.stderr)
        );
        self.package.fault(place, &format!("{} {cause}", excerpt(&self.sources.path)), &evidence)
    }

    /// Never through a link, which could lead to anything that the judge may read.
    fn open(&self, name: &str) -> Option<File> {
        let mut options = File::options();
        let file =
            options.read(true).custom_flags(libc::O_NOFOLLOW).open(self.feedback.path().join(name));
        file.ok().filter(|file| file.metadata().is_ok_and(|found| found.is_file()))
    }

    fn text(&self, name: &str) -> Option<String> {
        let text = printable(read_just_past(MESSAGE_BYTES, self.open(name)?).ok()?);
        Some(text).filter(|text| !text.trim().is_empty())
    }
}
