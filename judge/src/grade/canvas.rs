//! Canvas's names that can be read in two ways.
//!
//! `team_1_4321_98765_bot.py` is from the group `Team_1` through its member 4321, or else it is
//! the file `98765_bot.py` of user 1. Only the sheet and the other entries can tell.

use super::layout::{Label, Layout};
use super::name::letters;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;

/// The names in the teacher's sheet, by id.
pub type Names = HashMap<String, String>;

/// The entries that begin with one name and number.
struct HandIn<'a> {
    as_person: Vec<&'a mut Label>,
    as_group: Vec<Label>,
}

/// What the entries with only one reading say.
struct Evidence<'a> {
    sheet: &'a Names,
    ids: BTreeSet<String>,
    /// Uploads are numbered in order, so those of one assignment lie close together.
    attachments: Option<RangeInclusive<u64>>,
}

/// Reads again those labels whose name is a group's that ends in a number.
pub fn find_groups<'a>(labels: impl Iterator<Item = &'a mut Label>, sheet: &Names) {
    let mut by_start = BTreeMap::<_, Vec<_>>::new();
    for label in labels {
        by_start.entry((label.name.clone(), label.id.clone())).or_default().push(label);
    }
    let (mut open, mut settled) = (Vec::new(), Vec::new());
    for as_person in by_start.into_values() {
        let as_group: Option<Vec<_>> = as_person.iter().map(|label| as_group(label)).collect();
        match as_group.filter(|all| all.iter().all(|label| label.id == all[0].id)) {
            Some(as_group) => open.push(HandIn { as_person, as_group }),
            None => settled.extend(as_person),
        }
    }
    let numbers = settled.iter().filter_map(|label| label.attachment);
    let ends = numbers.clone().min().zip(numbers.max());
    let evidence = Evidence {
        sheet,
        ids: settled.iter().map(|label| label.id.clone()).collect(),
        attachments: ends.map(|(first, last)| first / 2..=last.saturating_mul(2)),
    };
    // Numbered groups share the rest of their name, as few people do.
    let mut namesakes = HashMap::<String, usize>::new();
    open.iter().for_each(|one| *namesakes.entry(one.as_person[0].name.clone()).or_default() += 1);
    for hand_in in open {
        let Label { name, id, .. } = &*hand_in.as_person[0];
        let is_likely = namesakes[name] > 1 || sheet.contains_key(id);
        if evidence.is_group(&hand_in).unwrap_or(is_likely) {
            hand_in.as_person.into_iter().zip(hand_in.as_group).for_each(|(old, new)| *old = new);
        }
    }
}

/// Canvas takes `_1_` out of a name, so a number can only be at its end.
fn as_group(label: &Label) -> Option<Label> {
    let rest = Layout::Canvas.label(&format!("_{}_{}", label.attachment?, label.path))?;
    let is_possible = rest.name.is_empty() && !label.name.is_empty() && label.late == Some(false);
    is_possible.then(|| Label { name: format!("{}_{}", label.name, label.id), ..rest })
}

impl Evidence<'_> {
    fn is_group(&self, hand_in: &HandIn) -> Option<bool> {
        let (person, group) = (&*hand_in.as_person[0], &hand_in.as_group[0]);
        let listed = self.sheet.get(&person.id);
        let is_their_name = listed.is_some_and(|name| letters(name) == letters(&person.name));
        if is_their_name || self.ids.contains(&group.id) {
            return Some(false);
        }
        // No two uploads have one number.
        let uploads: BTreeSet<_> = hand_in.as_group.iter().map(|one| one.attachment).collect();
        if uploads.len() > 1 || self.sheet.contains_key(&group.id) {
            return Some(true);
        }
        let usual = self.attachments.as_ref()?;
        let is_usual = |label: &Label| label.attachment.is_none_or(|one| usual.contains(&one));
        if is_usual(person) { Some(false) } else { is_usual(group).then_some(true) }
    }
}
