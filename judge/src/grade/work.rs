//! What one student has handed in, once it is unpacked.

use super::embedded;
use super::format::is_plain_text;
use super::path::{folder, stem};
use crate::compile::Languages;
use crate::text::{self, excerpt, one_line};
use serde::{Deserialize, Serialize};
use serde_with::{base64::Base64, serde_as};

/// It is saved with each attempt, so a field keeps its name and meaning.
#[derive(Default, Serialize, Deserialize)]
pub struct Work {
    pub files: Vec<File>,
    /// The names of what is no program, such as reports.
    pub documents: Vec<String>,
    pub omissions: Vec<Omission>,
}

#[serde_as]
#[derive(Default, Serialize, Deserialize)]
pub struct File {
    /// As the student knows it. An archive counts as a folder.
    pub path: String,
    #[serde_as(as = "Base64")]
    pub bytes: Vec<u8>,
    /// Canvas's number for the upload that it came in.
    pub attachment: Option<u64>,
    /// The name of the source that it holds, if it is not named as a source itself.
    pub built_as: Option<String>,
    /// Whether the judge has had to guess its language, or which parts of it are the program.
    pub is_guessed: bool,
}

/// Something that was not judged.
#[derive(Serialize, Deserialize)]
pub struct Omission {
    pub note: String,
    pub matters: Matters,
}

/// When an omission could change the grade.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Matters {
    /// It may hold anything, as an archive does.
    BelowFullMarks,
    /// More likely a side piece, such as a script in another language.
    AtZero,
    /// More likely no program at all, such as a remark.
    WithNoProgram,
}

impl Work {
    pub fn omit(&mut self, note: String, matters: Matters) {
        self.omissions.push(Omission { note, matters });
    }

    pub fn leave_out(&mut self, path: &str, why: &str, matters: Matters) {
        self.omit(format!("left out `{}`: {}", excerpt(path), one_line(why)), matters);
    }

    /// With no source file, a `bot.txt` or a `bot` may be one.
    pub fn find_code_in_texts(&mut self, languages: &Languages) {
        if self.files.iter().any(|file| languages.of_file(file.source_path()).is_some()) {
            return;
        }
        for file in self.files.iter_mut().filter(|file| is_plain_text(&file.path)) {
            if let Some(extension) = embedded::extension_for(&text::decode(&file.bytes)) {
                file.guess(format!("main.{extension}"));
            }
        }
    }
}

impl File {
    /// The path that it is built under.
    pub fn source_path(&self) -> String {
        let own = self.own_path();
        match &self.built_as {
            Some(name) => format!("{}{name}", folder(&own)),
            None => own,
        }
    }

    /// Its path before Canvas put `-1` or `-2` after the name of a resubmitted file.
    pub fn own_path(&self) -> String {
        let (upload, inside) = self.path.split_at(self.path.find('/').unwrap_or(self.path.len()));
        let is_count = |text: &str| text.len() <= 2 && text.parse::<u8>().is_ok();
        match stem(upload).rsplit_once('-') {
            Some((own, count))
                if self.attachment.is_some() && !own.is_empty() && is_count(count) =>
            {
                format!("{own}{}{inside}", &upload[stem(upload).len()..])
            }
            _ => self.path.clone(),
        }
    }

    pub fn guess(&mut self, name: String) {
        (self.built_as, self.is_guessed) = (Some(name), true);
    }
}
