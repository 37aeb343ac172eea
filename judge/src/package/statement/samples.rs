//! What a statement shows of the samples, and what may be downloaded of them.

use crate::error::Result;
use crate::package::Package;
use crate::package::judging::Excerpt;
use crate::package::read::{DataFile, Test, Version};
use crate::text::printable;
use std::collections::BTreeMap;
use std::sync::Arc;

type File = Option<Arc<DataFile>>;

#[derive(Default)]
pub struct Sample<'a> {
    /// Within `data/sample`.
    pub name: String,
    /// A dialogue may stand alone.
    pub test: Option<&'a Test>,
    pub dialogue: File,
    /// Each an input and an output.
    pub shown: [File; 2],
    pub download: [File; 2],
}

impl Package {
    pub(in crate::package) fn samples(&self) -> Result<Vec<Sample<'_>>> {
        let listed = self.tree.list("data/sample")?.into_iter();
        let alone =
            listed.filter_map(|it| Some((it.name.strip_suffix(".interaction")?.into(), None)));
        let tests = self
            .tests
            .iter()
            .filter_map(|it| Some((it.name.strip_prefix("sample/")?.into(), Some(it))));
        let all: BTreeMap<String, Option<&Test>> = alone.chain(tests).collect();
        let public = all.into_iter().filter(|(_, test)| test.is_none_or(|it| it.is_public));
        public.map(|(name, test)| self.sample(name, test)).collect()
    }

    fn sample<'a>(&self, name: String, test: Option<&'a Test>) -> Result<Sample<'a>> {
        let file = |ending: &str| {
            let path = format!("data/sample/{name}.{ending}");
            self.tree.has(&path).then(|| self.tree.test_file(&path)).transpose()
        };
        let dialogue = file("interaction")?;
        let are_private = dialogue.is_some()
            || (self.metadata.is_interactive && self.metadata.version == Version::Legacy);
        let own = test.filter(|_| !are_private);
        let input = file("in.statement")?.or(own.map(|it| it.input.clone()));
        let output = test.and_then(|it| it.output.clone()).or(own.and_then(|it| it.answer.clone()));
        let download =
            [file("in.download")?.or(input.clone()), file("ans.download")?.or(output.clone())];
        Ok(Sample { name, test, dialogue, shown: [input, output], download })
    }
}

/// The start of a sample's file, with a last line `…` if there is more.
pub fn start_of(file: &File) -> Option<String> {
    let start = Excerpt::of_file(&file.as_ref()?.open().ok()?).ok()?;
    let more = if (start.text.len() as u64) < start.bytes { "\n…" } else { "" };
    Some(printable(start.text.trim_end()) + more)
}
