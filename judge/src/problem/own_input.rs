//! Runs a program on an input of its author's own.

use super::{Failure, Form, Printed, Rejection, Trial, Verdict};
use crate::compile::Symptom;
use crate::error::{Blame, Result};
use crate::file::read_just_past;
use crate::sandbox::{Sandbox, Start};
use crate::text::{mebibytes, printable};
use std::fs::{File, Permissions};
use std::io::{Seek, Write};
use std::os::{fd::AsFd, unix::fs::PermissionsExt};

const MAX_OUTPUT_BYTES: u64 = 1 << 18;

pub struct Ran {
    pub form: Form,
    /// What ran it, if not the language of its files.
    pub language: Option<String>,
    pub fault: Option<Rejection>,
    pub printed: Option<Printed>,
}

impl Ran {
    pub fn unbuilt(form: Form, why: Rejection) -> Ran {
        Ran { form, language: None, fault: Some(why), printed: None }
    }
}

impl Trial<'_> {
    pub fn run_on(&self, form: Form, mut sandbox: Sandbox, input: &[u8]) -> Result<Ran> {
        let given = self.program.unnamed_file().and_then(|mut file| {
            file.set_permissions(Permissions::from_mode(0o444))?;
            file.write_all(input).and_then(|()| file.rewind()).map(|()| file)
        });
        let given = given.blame_host("cannot copy a program's input")?;
        let (limit, (output, its_output)) = (self.take_turn(), sandbox.pipe()?);
        let (input, printed) = (given.as_fd(), Some(its_output.as_fd()));
        let mut process =
            sandbox.start_with(Start { limit, arguments: &[], input, output: printed, pair: None });
        drop(its_output);
        let output = File::from(output);
        let read = read_just_past(MAX_OUTPUT_BYTES, &output).blame_host("cannot read an output")?;
        let is_too_long = read.len() as u64 > MAX_OUTPUT_BYTES;
        let ending = process.end(is_too_long)?;
        self.account_for(&ending);
        let silence = || Verdict::Idle.because("it waited for input that never comes");
        let mut fault = match is_too_long {
            true => Some(Verdict::OutputLimit.because(format!(
                "it printed more than the {} that are shown",
                mebibytes(MAX_OUTPUT_BYTES)
            ))),
            false => self.fault_in(&ending, limit, None, &silence),
        };
        // Nothing says that its output was right.
        let has_bad_status = fault.as_mut().filter(|it| it.symptom == Some(Symptom::BadStatus));
        has_bad_status.into_iter().for_each(|fault| fault.symptom = Some(Symptom::Crash));
        let stderr = self.program.tidy(&ending.stderr);
        let fault = fault.map(|it| (it, Failure { stderr: stderr.clone(), ..Failure::default() }));
        Ok(Ran {
            form,
            language: None,
            fault,
            printed: Some(Printed { output: printable(read), stderr }),
        })
    }
}
