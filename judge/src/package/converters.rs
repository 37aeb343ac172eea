//! The host's programs that turn a package's files into something usable, run in the sandbox.

use super::Package;
use super::judging::Station;
use super::read::Sources;
use crate::compile::{Adapter, Builder, Submission, key};
use crate::error::Result;
use crate::text::shortened;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::path::PathBuf;

const MAX_BYTES: u64 = 16 << 20;

/// It reads its standard input, and writes its standard output.
pub struct Converter {
    pub program: &'static str,
    pub purpose: &'static str,
    pub install: &'static str,
    readable: &'static [&'static str],
}

pub const PANDOC: Converter = Converter {
    program: "pandoc",
    purpose: "statements in LaTeX",
    install: "apt install pandoc",
    readable: &["/usr/share/pandoc"],
};
pub const PDF_TO_PICTURE: Converter = Converter {
    program: "pdftocairo",
    purpose: "pictures in PDF",
    install: "apt install poppler-utils",
    readable: &["/etc/fonts", "/usr/share/fontconfig", "/usr/share/fonts", "/usr/share/poppler"],
};
pub const CHECKTESTDATA: Converter = Converter {
    program: "pyctd",
    purpose: "validators in Checktestdata",
    install: "pip install checktestdata",
    readable: &[],
};
pub const CONVERTERS: [Converter; 3] = [PANDOC, PDF_TO_PICTURE, CHECKTESTDATA];

impl Converter {
    /// Its path, or how to get it.
    pub fn find(&self) -> Result<PathBuf, String> {
        let Converter { program, purpose, install, .. } = self;
        which::which(program).map_err(|_| format!("{purpose} need `{program}`: {install}"))
    }

    /// The inner error says why there is no output.
    pub(super) fn convert(
        &self,
        package: &Package,
        builder: &Builder,
        options: &[&str],
        input: &[u8],
    ) -> Result<Result<Vec<u8>, String>> {
        let path = match self.find() {
            Ok(path) => path,
            Err(remedy) => return Ok(Err(remedy)),
        };
        let changed = path.metadata().and_then(|it| it.modified()).ok();
        let key = key([format!("{path:?} {changed:?} {options:?}").as_bytes(), input]);
        if let Some(known) =
            builder.recall(key).and_then(|it: String| BASE64_STANDARD.decode(it).ok())
        {
            return Ok(Ok(known));
        }
        let readable = self.readable.iter().map(PathBuf::from).filter(|it| it.exists()).collect();
        let command = Submission::command(vec![self.program.into()], readable);
        let program =
            builder.build(&command, &Adapter::default(), None)?.expect("it needs no build");
        let sources = Sources { path: self.program.into(), files: Vec::new() };
        let mut station = Station::new(package, &sources, &program, None)?;
        let options = Vec::from_iter(options.iter().map(|word| word.to_string()));
        let (output, ending) = station.ask(&options, input, MAX_BYTES)?;
        if !ending.succeeded() || output.len() as u64 > MAX_BYTES {
            let said = shortened(program.tidy(&ending.stderr).trim(), 500);
            return Ok(Err(format!("{} {}\n{said}", self.program, station.describe(&ending, "0"))));
        }
        builder.remember(key, &BASE64_STANDARD.encode(&output));
        Ok(Ok(output))
    }
}
