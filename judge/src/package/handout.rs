//! What a student gets of a package: the samples, the attachments and a testing tool.

use super::Package;
use super::read::{DataFile, MAX_ENTRIES};
use crate::bundle::Bundle;
use crate::error::{Blame, Result};
use crate::file::read_just_past;
use crate::problem::{Limits, SampleTest, SampleTool};
use std::sync::Arc;

const MAX_BYTES: u64 = 256 << 20;

impl Package {
    pub(super) fn public_files(&self, limits: Limits) -> Result<Bundle<'static>> {
        let mut files: Vec<(String, Arc<DataFile>)> = Vec::new();
        let mut tests = Vec::new();
        for sample in self.samples()? {
            let ([input, answer], name) = (sample.download, sample.name);
            if let (Some(test), Some(_), Some(_)) = (sample.test, &input, &answer) {
                let flags =
                    [self.metadata.validator_flags.clone(), test.output_validator_args.split()];
                tests.push(SampleTest {
                    name: name.clone(),
                    args: test.args.clone(),
                    flags: flags.concat(),
                });
                let beside = test.files.iter().filter(|_| !test.hides_files);
                files.extend(
                    beside.map(|(own, it)| (format!("samples/{name}.files/{own}"), it.clone())),
                );
            }
            for (ending, file) in [("in", input), ("ans", answer), ("interaction", sample.dialogue)]
            {
                files.extend(file.map(|file| (format!("samples/{name}.{ending}"), file)));
            }
        }
        for path in self.tree.files_under("attachments", MAX_ENTRIES)? {
            files.push((path.clone(), self.tree.file(&path)?));
        }
        if files.iter().map(|(_, file)| file.bytes).sum::<u64>() > MAX_BYTES {
            return refuse!(
                "the samples and attachments of {} are over {} MiB",
                self.id,
                MAX_BYTES >> 20
            );
        }
        let mut bundle = Bundle::default();
        for (path, file) in files {
            let bytes = read_just_past(file.bytes, file.open()?).blame_host(&path)?;
            // A referee among the attachments has the constants in it, and so may a template.
            let is_code = path.starts_with("attachments/");
            bundle.data(path, if is_code { self.metadata.fill_in(bytes) } else { bytes });
        }
        let needs_validator = !self.validators.is_empty();
        // An own validator's arguments may be as secret as it is.
        tests.iter_mut().filter(|_| needs_validator).for_each(|test| test.flags.clear());
        let is_dialogue = self.metadata.is_interactive || self.metadata.passes > 1;
        SampleTool { cpu_seconds: limits.cpu_seconds, needs_validator, is_dialogue, tests }
            .add_to(&mut bundle);
        Ok(bundle)
    }
}
