//! How each course platform names what it hands to the teacher.

use jiff::civil::DateTime;
use regex_lite::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum Layout {
    Moodle,
    Canvas,
    Blackboard,
    /// One file, zip, folder or repository for each student
    #[strum(to_string = "plain")]
    Plain,
}

/// What the name of one entry says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// On Blackboard it still begins with the assignment's title. Moodle's default group has no
    /// number, and goes by its name.
    pub id: String,
    pub name: String,
    pub late: Option<bool>,
    /// Blackboard's time of submission.
    pub attempt: Option<DateTime>,
    /// Canvas's number for an upload, which grows with time.
    pub attachment: Option<u64>,
    /// The path as the student gave it.
    pub path: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    /// Named by no platform.
    #[default]
    Plain,
    Upload,
    /// Typed or pasted into the platform's editor.
    OnlineText,
    /// The address of a web page.
    Link,
}

impl Layout {
    /// Each pattern takes the earliest match, since the student chooses how a name ends.
    fn pattern(self) -> Option<&'static Regex> {
        Some(match self {
            Layout::Moodle => regex!(
                r"(?s)^(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_(?<kind>[a-z]+)(?:_(?<file>.*))?$"
            ),
            Layout::Canvas => regex!(
                r"(?s)^(?:(?:LATE_)?(?<anonymous>anon_[[:alnum:]]+)|(?<name>.*?)_(?:LATE_)?(?<id>\d+))_(?:(?<attachment>\d+)_(?<file>.+)|(?<page>(?<kind>text|link)\.html))$"
            ),
            Layout::Blackboard => regex!(
                r"(?s)^(?<id>.+?_.+?)_[^_]+_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)?$"
            ),
            Layout::Plain => return None,
        })
    }

    /// Reads the name of one of a download's own files or folders.
    pub fn label(self, entry: &str) -> Option<Label> {
        let found = self.pattern()?.captures(entry)?;
        let field = |name| found.name(name).map(|one| one.as_str()).filter(|text| !text.is_empty());
        let attempt = field("attempt").map(|time| DateTime::strptime("%Y-%m-%d-%H-%M-%S", time));
        let id = found.name("id").or(found.name("anonymous")).or(found.name("name"));
        let id = id.filter(|id| !id.is_empty())?;
        Some(Label {
            id: id.as_str().to_owned(),
            name: field("name").unwrap_or_default().to_owned(),
            late: (self == Layout::Canvas).then(|| entry[..id.start()].ends_with("LATE_")),
            attempt: attempt.transpose().ok()?,
            attachment: field("attachment").and_then(|number| number.parse().ok()),
            path: field("file").or(field("page")).unwrap_or_default().to_owned(),
            origin: match field("kind") {
                Some("onlinetext" | "text") => Origin::OnlineText,
                Some("link") => Origin::Link,
                _ => Origin::Upload,
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Layout::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn names_are_read_as_the_platforms_write_them() {
        for (layout, entry, expected) in [
            (Moodle, "Zoë O'Neil_12_assignsubmission_file_", "12|Zoë O'Neil||None"),
            (Moodle, "A B_12_assignsubmission_file_my_3_bot.c", "12|A B|my_3_bot.c|None"),
            (Moodle, "A B_12_assignsubmission_onlinetext", "12|A B||None"),
            (Moodle, "Group 0_assignsubmission_file_b.c", "Group 0|Group 0|b.c|None"),
            (Canvas, "roejo_7_90_hw_1_2_b.py", "7|roejo|hw_1_2_b.py|Some(false)"),
            (Canvas, "roe_jo_LATE_7_90_b-1.py", "7|roe_jo|b-1.py|Some(true)"),
            (Canvas, "team_1_LATE_7_90_b.py", "7|team_1|b.py|Some(true)"),
            (Canvas, "3_7_90_b.py", "7|3|b.py|Some(false)"),
            (Canvas, "late_7_90_b.py", "7|late|b.py|Some(false)"),
            (Canvas, "roejo_7_text.html", "7|roejo|text.html|Some(false)"),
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

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_files_own_name_changes_no_id(
            file in r"((bo|8|91|LATE|anon|assignsubmission_file|attempt_2027-03-01-09-30-00)_){0,6}(a\.py|text\.html)",
        ) {
            for (layout, prefix, id) in [
                (Moodle, "Jo_7_assignsubmission_file", "7"),
                (Moodle, "Default group_assignsubmission_file", "Default group"),
                (Canvas, "jo_7_90", "7"),
                (Canvas, "jo_LATE_7_90", "7"),
                (Canvas, "anon_x4Tq2_90", "anon_x4Tq2"),
                (Blackboard, "HW_jo_attempt_2027-01-01-00-00-00", "HW_jo"),
            ] {
                let label = layout.label(&format!("{prefix}_{file}")).unwrap();
                prop_assert_eq!((&*label.id, &label.path), (id, &file));
            }
        }
    }
}
