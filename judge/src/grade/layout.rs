//! How each course platform names what it hands to the teacher.

use jiff::civil::DateTime;
use regex_lite::{Captures, Regex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Moodle,
    Canvas,
    Blackboard,
    /// One file, zip, folder or repository for each student
    #[strum(to_string = "plain")]
    Plain,
}

/// What the name of one entry says.
#[derive(Debug, Default, PartialEq)]
pub struct Label {
    /// On Blackboard it still begins with the assignment's title.
    pub id: String,
    pub name: String,
    pub late: Option<bool>,
    /// Blackboard's time of submission.
    pub attempt: Option<DateTime>,
    /// Canvas's number for an upload, which grows with time.
    pub attachment: Option<u64>,
    /// The path as the student gave it.
    pub path: String,
}

impl Layout {
    fn pattern(self) -> Option<&'static Regex> {
        Some(match self {
            Layout::Moodle => {
                regex!(r"(?s)^(?<name>.*?)_(?<id>\d+)_assignsubmission_[a-z]+(?:_(?<file>.*))?$")
            }
            Layout::Canvas => regex!(
                r"(?s)^(?:(?<name>.*?)_)??(?<late>LATE_)?(?<id>\d+|anon_[[:alnum:]]+)_(?:(?<attachment>\d+)_(?<file>.+)|(?:text|link)\.html)$"
            ),
            Layout::Blackboard => regex!(
                r"(?s)^(?<id>.+?_.+?)_[^_]+_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)?$"
            ),
            Layout::Plain => return None,
        })
    }

    /// Reads the first part of `path` that this platform could have named.
    pub fn label(self, path: &str) -> Option<Label> {
        let pattern = self.pattern()?;
        let parts: Vec<&str> = path.split('/').collect();
        parts.iter().enumerate().find_map(|(depth, part)| {
            let found = pattern.captures(part)?;
            self.read(&found, &parts[depth + 1..])
        })
    }

    fn read(self, found: &Captures, below: &[&str]) -> Option<Label> {
        let field = |name| found.name(name).map(|one| one.as_str()).filter(|text| !text.is_empty());
        let attempt = field("attempt").map(|time| DateTime::strptime("%Y-%m-%d-%H-%M-%S", time));
        let id = field("id")?;
        // Canvas leaves the name out only when marking is anonymous.
        if self == Layout::Canvas && found.name("name").is_none() && !id.starts_with("anon") {
            return None;
        }
        Some(Label {
            id: id.to_owned(),
            name: field("name").unwrap_or_default().to_owned(),
            late: (self == Layout::Canvas).then(|| field("late").is_some()),
            attempt: attempt.transpose().ok()?,
            attachment: field("attachment").and_then(|number| number.parse().ok()),
            path: Vec::from_iter(field("file").into_iter().chain(below.iter().copied())).join("/"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Layout::*;

    #[test]
    fn names_are_read_as_the_platforms_write_them() {
        for (layout, entry, expected) in [
            (Moodle, "Zoë O'Neil_12_assignsubmission_file_/a/b.c", "12|Zoë O'Neil|a/b.c|None"),
            (Moodle, "all/A B_12_assignsubmission_file/b_1_2.c", "12|A B|b_1_2.c|None"),
            (Moodle, "A B_12_assignsubmission_file_my_3_bot.c", "12|A B|my_3_bot.c|None"),
            (Moodle, "A B_12_assignsubmission_onlinetext_/t.html", "12|A B|t.html|None"),
            (Canvas, "roejo_7_90_hw_1_2_b.py", "7|roejo|hw_1_2_b.py|Some(false)"),
            (Canvas, "roe_jo_LATE_7_90_b-1.py", "7|roe_jo|b-1.py|Some(true)"),
            (Canvas, "late_7_90_b.py", "7|late|b.py|Some(false)"),
            (Canvas, "roejo_7_text.html", "7|roejo||Some(false)"),
            (Canvas, "LATE_anon_x4Tq2_90_b.py", "anon_x4Tq2||b.py|Some(true)"),
            (Canvas, "anon_51234_90_b.py", "anon_51234||b.py|Some(false)"),
            (Blackboard, "HW_1_jo_r_attempt_2027-03-01-09-30-00_a_b.c", "HW_1_jo_r||a_b.c|None"),
            (Blackboard, "HW_jo_poging_2027-03-01-09-30-00.txt", "HW_jo|||None"),
        ] {
            let label = layout.label(entry).expect(entry);
            let read = format!("{}|{}|{}|{:?}", label.id, label.name, label.path, label.late);
            assert_eq!(read, expected);
        }
        assert_eq!(Canvas.label("2027_01_roe.py"), None);
    }
}
