//! Where in a download the class is, and which platform named it.
//!
//! Students choose the names inside their folders and the ends of their files' names. So only the
//! top-level names count, and each student's count once, however many they are.

use super::archive::{Archive, Entry, Kind, is_litter};
use super::canvas::{self, Names};
use super::layout::{Label, Layout};
use super::path::{has_extension, stem};
use crate::text::excerpt;
use std::collections::{BTreeMap, BTreeSet};

const PLATFORMS: [Layout; 3] = [Layout::Moodle, Layout::Blackboard, Layout::Canvas];
/// Files beside the students' that are the teacher's own.
const TEACHERS_EXTENSIONS: &[&str] = &["csv", "tsv", "xls", "xlsx", "ods", "toml", "json", "log"];
const TEACHERS_STEMS: &[&str] = &["readme", "license", "index", "thumbs", "desktop", "makefile"];
/// What one student's project holds, and a class does not.
const PROJECT_STEMS: &[&str] = &["src", "main", "solution"];
/// A lone folder with more in it than this is a class, whatever the names.
const SMALL_PROJECT: usize = 5;

/// An entry, with its path below the folder that holds the class.
pub type Item<'a> = (&'a str, &'a Entry);

pub struct Class<'a> {
    pub layout: Layout,
    pub items: Vec<Item<'a>>,
}

impl<'a> Class<'a> {
    /// `title` is the download's own name. An error ends a sentence that begins with it.
    pub fn find(
        download: &'a Archive,
        title: &str,
        chosen: Option<Layout>,
        sheet: &Names,
    ) -> Result<Class<'a>, String> {
        let mut items = tidy(download.entries.iter().map(|entry| (&*entry.path, entry)));
        while let Some(inside) = wrapped_class(&items, title, chosen)? {
            items = inside;
        }
        let at_top = chosen.map_or_else(|| detect(&items, sheet), Ok)?;
        let downloads = downloads_among(&items);
        let of = |layout| downloads.iter().filter(move |(_, own)| **own == layout);
        let everyone = plain_ids(&items).len();
        let layout = match (chosen, at_top) {
            (None, Layout::Plain) => {
                PLATFORMS.into_iter().find(|&one| 2 * of(one).count() > everyone).unwrap_or(at_top)
            }
            _ => at_top,
        };
        let folders: BTreeSet<&str> = of(layout).map(|(folder, _)| *folder).collect();
        if let Some(folder) =
            folders.first().filter(|_| chosen.is_none() && folders.len() < everyone)
        {
            return Err(format!(
                "has the folder `{}`, which could be one student's or a download of its own: if \
                 it is a download, give --layout {}; if not, zip it",
                excerpt(folder),
                layout.to_string().to_lowercase()
            ));
        }
        let step_in = |(path, entry): Item<'a>| match folders.contains(top(path)) {
            true => Some((path.split_once('/')?.1, entry)),
            false => Some((path, entry)),
        };
        Ok(Class { layout, items: tidy(items.iter().copied().filter_map(step_in)) })
    }
}

/// The top-level names that `layout` could have written, with what they say.
pub fn labels<'a>(layout: Layout, items: &[Item<'a>], sheet: &Names) -> BTreeMap<&'a str, Label> {
    let tops: BTreeSet<_> = items.iter().map(|(path, _)| top(path)).collect();
    let mut labels: BTreeMap<_, _> =
        tops.into_iter().filter_map(|top| Some((top, layout.label(top)?))).collect();
    if layout == Layout::Canvas {
        canvas::find_groups(labels.values_mut(), sheet);
    }
    labels
}

/// A folder's name is its student's, and so is a file's without the extension.
pub fn plain_label((path, entry): Item) -> Option<Label> {
    let (id, own_path) = match (path.split_once('/'), &entry.kind) {
        (Some(parts), _) => parts,
        (None, Kind::Folder | Kind::Unreadable(_)) => (path, ""),
        (None, _) if has_extension(path, TEACHERS_EXTENSIONS) => return None,
        (None, _) if TEACHERS_STEMS.contains(&&*stem(path).to_lowercase()) => return None,
        (None, _) => (stem(path), path),
    };
    Some(Label { id: id.to_owned(), path: own_path.to_owned(), ..Label::default() })
}

pub fn top(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

fn tidy<'a>(items: impl Iterator<Item = Item<'a>>) -> Vec<Item<'a>> {
    items.filter(|(path, _)| !is_litter(top(path))).collect()
}

fn plain_ids(items: &[Item]) -> BTreeSet<String> {
    items.iter().filter_map(|&item| Some(plain_label(item)?.id)).collect()
}

fn is_a_platforms(name: &str) -> bool {
    PLATFORMS.iter().any(|layout| layout.label(name).is_some())
}

/// What is inside a lone folder, if that is the class and not one student's work.
fn wrapped_class<'a>(
    items: &[Item<'a>],
    title: &str,
    chosen: Option<Layout>,
) -> Result<Option<Vec<Item<'a>>>, String> {
    let Ok([lone]) = <[String; 1]>::try_from(Vec::from_iter(plain_ids(items))) else {
        return Ok(None);
    };
    let prefix = format!("{lone}/");
    let inside =
        items.iter().filter_map(|&(path, entry)| Some((path.strip_prefix(&prefix)?, entry)));
    let is_repository = inside.clone().any(|(path, _)| path == ".git");
    let inside = tidy(inside);
    let ids = plain_ids(&inside);
    if inside.is_empty() || is_a_platforms(&lone) {
        return Ok(None);
    }
    if lone == title || ids.len() > SMALL_PROJECT {
        return Ok(Some(inside));
    }
    let is_telling = |id: &str| PROJECT_STEMS.contains(&id) || crate::catalog::find(id).is_some();
    let telling = ids.iter().filter(|id| is_telling(&id.to_lowercase())).count();
    if telling > 0 && ids.len() > 2 * telling && !is_repository && chosen.is_none() {
        return Err(format!(
            "has only the folder `{}`, which could be the class or one student's project: if it \
             is the class, give that folder itself; if not, give --layout plain",
            excerpt(&lone)
        ));
    }
    Ok((ids.len() > 1 && telling == 0 && !is_repository).then_some(inside))
}

/// The top-level folders in which one platform has named everything.
fn downloads_among<'a>(items: &[Item<'a>]) -> BTreeMap<&'a str, Layout> {
    let mut folders = BTreeMap::<_, Vec<Item>>::new();
    for &(path, entry) in items {
        if let Some((folder, inside)) = path.split_once('/') {
            folders.entry(folder).or_default().push((inside, entry));
        }
    }
    folders.retain(|folder, _| !is_a_platforms(folder));
    let platform = |inside: Vec<Item>| {
        let (inside, no_sheet) = (tidy(inside.into_iter()), Names::new());
        let layout = detect(&inside, &no_sheet).ok()?;
        let reading = Reading::of(layout, &inside, &no_sheet);
        // One person's `hw_1_2_bot.py` is too like Canvas's names to tell by.
        let fewest = if layout == Layout::Canvas { 2 } else { 1 };
        (reading.strays.is_empty() && reading.students >= fewest).then_some(layout)
    };
    folders.into_iter().filter_map(|(folder, inside)| Some((folder, platform(inside)?))).collect()
}

/// The top-level names, taken as one platform's.
struct Reading<'a> {
    layout: Layout,
    labels: BTreeMap<&'a str, Label>,
    students: usize,
    /// Those whom the platform did not name.
    strays: BTreeSet<String>,
}

impl<'a> Reading<'a> {
    fn of(layout: Layout, items: &[Item<'a>], sheet: &Names) -> Reading<'a> {
        let labels = labels(layout, items, sheet);
        let ids: BTreeSet<_> = labels.values().map(|label| &label.id).collect();
        let mut others = items.to_vec();
        others.retain(|(path, _)| !labels.contains_key(top(path)));
        let mut strays = plain_ids(&others);
        strays.retain(|id| !ids.contains(id));
        Reading { layout, students: ids.len(), strays, labels }
    }

    fn distinct<T: Ord>(&self, part: impl Fn(&Label) -> T) -> usize {
        self.labels.values().map(part).collect::<BTreeSet<_>>().len()
    }

    /// People also write `roe_2027_01_bot.py` and `hw_1_2_roe.py`, but then the numbers repeat.
    /// This is how many people they would be, if they are more than Canvas's ids.
    fn more_people(&self) -> Option<usize> {
        let by_name = self.distinct(|label| (label.id.clone(), label.name.clone()));
        let upload = |label: &Label| (label.id.clone(), label.attachment);
        let files = self.distinct(|label| (upload(label), stem(&label.path).to_owned()));
        let people = by_name.max(self.students + files - self.distinct(upload));
        (self.layout == Layout::Canvas && people > self.students).then_some(people)
    }

    /// Whether every name has a word that only this platform writes.
    fn is_spelt_out(&self) -> bool {
        match self.layout {
            Layout::Blackboard => self.labels.keys().all(|name| name.contains("_attempt_")),
            layout => layout == Layout::Moodle,
        }
    }
}

/// A platform names all of its students' entries, so it is the one that leaves the fewest over.
fn detect(items: &[Item], sheet: &Names) -> Result<Layout, String> {
    let mut readings = Vec::from(PLATFORMS.map(|layout| Reading::of(layout, items, sheet)));
    readings.retain(|one| {
        2 * one.students > one.strays.len()
            && one.more_people().is_none_or(|people| people < 2 * one.students)
    });
    let fewest = readings.iter().map(|one| one.strays.len()).min();
    readings.retain(|one| Some(one.strays.len()) == fewest);
    if readings.iter().any(Reading::is_spelt_out) {
        readings.retain(Reading::is_spelt_out);
    }
    let (one, other) = match &readings[..] {
        [] => return Ok(Layout::Plain),
        [one] if one.students > one.strays.len() && one.more_people().is_none() => {
            return Ok(one.layout);
        }
        [one] => (one.layout, Layout::Plain),
        [one, other, ..] => (one.layout, other.layout),
    };
    Err(format!("could be in the {one} layout or in the {other} one: say which with --layout"))
}
