//! A statement as HTML, with its pictures and its samples.

use super::samples::{Sample, start_of};
use super::{Source, latex, plain, public_path, sources};
use crate::compile::Builder;
use crate::error::Result;
use crate::package::Package;
use crate::package::converters::PDF_TO_PICTURE;
use crate::package::read::extension;
use crate::statement::{Picture, Statement};
use crate::text::{decode, shell_word};
use askama::Template;
use regex_lite::Captures;
use std::sync::Arc;

/// Words that pass through every converter unchanged.
pub const NEXT_SAMPLE: &str = "JudgeNextSample";
pub const REMAINING_SAMPLES: &str = "JudgeRemainingSamples";

const MAX_FILE_BYTES: u64 = 64 << 20;
const PICTURES: [(&str, &str); 6] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("svg", "image/svg+xml"),
    ("gif", "image/gif"),
    ("pdf", "image/png"),
];

#[derive(Template)]
#[template(path = "package/sample.html", config = ".config/askama.toml")]
struct SampleView {
    number: usize,
    /// What the solution reads and what it writes, line by line; neither between two passes.
    dialogue: Vec<[Option<String>; 2]>,
    files: Vec<(String, String)>,
}

impl Package {
    pub(in crate::package) fn page(&self, builder: &Builder) -> Result<Arc<Statement>> {
        let mut known = self.statement.lock();
        if let Some(statement) = &*known {
            return Ok(statement.clone());
        }
        let sources = sources(&self.tree);
        let (ready, written): (Vec<_>, Vec<_>) =
            sources.iter().partition(|it| it.extension == "pdf");
        let mut statement = match written.first() {
            Some(source) => self.convert(source, builder)?,
            None => Statement::default(),
        };
        statement.omissions.extend(sources.is_empty().then(|| "it has no statement".into()));
        statement.pdf =
            ready.first().map(|it| self.tree.bytes(&it.path, MAX_FILE_BYTES)).transpose()?;
        statement.html = with_samples(&statement.html, &self.samples()?);
        Ok(known.insert(Arc::new(statement)).clone())
    }

    fn convert(&self, source: &Source, builder: &Builder) -> Result<Statement> {
        let pictures = |name: &str| self.picture(source.folder, name, builder);
        if source.extension == "md" {
            let text = self.tree.text(&source.path)?.unwrap_or_default();
            let text = decode(&self.metadata.fill_in(text.into()))
                .replace("{{nextsample}}", &format!("\n\n{NEXT_SAMPLE}\n\n"))
                .replace("{{remainingsamples}}", &format!("\n\n{REMAINING_SAMPLES}\n\n"));
            return Statement::from_markdown(&text, &pictures);
        }
        let mut omissions = Vec::new();
        let html = latex::to_html(self, source, builder, &mut omissions)?.unwrap_or_else(|cause| {
            omissions.push(format!("{} is shown as plain text: {cause}", source.path));
            let text = plain::without_samples(self);
            text.split("\n\n")
                .map(|it| {
                    format!(
                        "<p>{}</p>",
                        askama::filters::escape(it, askama::filters::Html).expect("it cannot fail")
                    )
                })
                .collect()
        });
        let mut statement = Statement::from_html(&html, &pictures)?;
        statement.omissions.extend(omissions);
        Ok(statement)
    }

    /// LaTeX may name a picture without its extension.
    fn picture(&self, folder: &str, name: &str, builder: &Builder) -> Result<Picture, String> {
        let path = public_path(folder, name)?;
        let completed = PICTURES.map(|(ending, _)| format!("{path}.{ending}"));
        let path = [path].into_iter().chain(completed).find(|path| self.tree.has(path));
        let path = path.ok_or("there is no such file")?;
        let kind = PICTURES.into_iter().find(|(ending, _)| *ending == extension(&path));
        let (ending, media_type) = kind.ok_or("it is no PNG, JPEG, SVG, GIF or PDF")?;
        let mut bytes = self.tree.bytes(&path, MAX_FILE_BYTES).map_err(|it| it.to_string())?;
        if ending == "pdf" {
            let options = ["-png", "-singlefile", "-r", "150", "-", "-"];
            let converted = PDF_TO_PICTURE.convert(self, builder, &options, &bytes);
            bytes = converted.map_err(|it| it.to_string())??;
        }
        Ok(Picture { media_type, bytes })
    }
}

/// Each where the statement asks for it, and the rest at the end.
fn with_samples(html: &str, samples: &[Sample]) -> String {
    let mut views = samples
        .iter()
        .filter_map(view)
        .zip(1..)
        .map(|(it, number)| SampleView { number, ..it }.to_string());
    let places = regex!(&format!("<p>({NEXT_SAMPLE}|{REMAINING_SAMPLES})</p>"));
    let fill = |found: &Captures| {
        views
            .by_ref()
            .take(if &found[1] == NEXT_SAMPLE { 1 } else { usize::MAX })
            .collect::<String>()
    };
    let mut html = places.replace_all(html, fill).into_owned();
    html.extend(views);
    html
}

fn view(sample: &Sample) -> Option<SampleView> {
    let line = |line: &str| match line.split_at_checked(1) {
        Some(("<", read)) => [Some(read.to_owned()), None],
        Some((">", written)) => [None, Some(written.to_owned())],
        _ if line.trim() == "---" => [None, None],
        _ => [Some(line.to_owned()), None],
    };
    let dialogue = Vec::from_iter(start_of(&sample.dialogue).unwrap_or_default().lines().map(line));
    let shown = ["input", "output"].into_iter().zip(&sample.shown);
    let mut files =
        Vec::from_iter(shown.filter_map(|(what, it)| Some((what.into(), start_of(it)?))));
    if let Some(test) = sample.test.filter(|it| !it.hides_files) {
        let words = Vec::from_iter(test.args.iter().map(|word| shell_word(word)));
        files.extend((!words.is_empty()).then(|| ("arguments".into(), words.join(" "))));
        let file = |(name, it): &(String, _)| {
            Some((format!("file {name}"), start_of(&Some(Arc::clone(it)))?))
        };
        files.extend(test.files.iter().filter_map(file));
    }
    (dialogue.len() + files.len() > 0).then_some(SampleView { number: 0, dialogue, files })
}
