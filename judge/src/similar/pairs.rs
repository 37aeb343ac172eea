//! The pairs that are worth a look.

use super::cohort::Cohort;
use super::fingerprint::{Fingerprint, common, distinct};
use super::program::{Author, Origin, Program};
use crate::error::Result;
use crate::text::counted;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Each program brings this many pairs at most, which is enough to hold a large cluster together.
const MOST_PARTNERS: usize = 5;
const MAX_FOR_EVERY_PAIR: usize = 2000;
/// A copy of a starter or a sample has this much of its phrases.
const NEARLY_ALL: f64 = 0.85;
/// A sample with fewer phrases is named only for an identical file.
const SHORTEST_SAMPLE: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    Likeliest,
    /// Also lists the pairs that do not stand out.
    EveryPair,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Finding {
    Identical,
    Alike,
    Sample,
    Starter,
}

pub struct Pair<'a> {
    /// It is of the class.
    pub first: &'a Program,
    pub second: &'a Program,
    pub similarity: f64,
    pub finding: Option<Finding>,
}

pub struct Similar<'a> {
    /// How many people of the class had a program.
    pub people: usize,
    /// Likeliest first, and one for each two authors and task.
    pub pairs: Vec<Pair<'a>>,
    /// The starters' phrases, sorted.
    pub(super) given: Vec<u64>,
}

impl<'a> Similar<'a> {
    pub fn among(programs: &'a [Program], search: Search) -> Result<Similar<'a>> {
        let (people, shipped): (Vec<_>, Vec<_>) =
            programs.iter().partition(|it| it.author.is_a_person());
        if search == Search::EveryPair && people.len() > MAX_FOR_EVERY_PAIR {
            return refuse!("--all takes at most {}", counted(MAX_FOR_EVERY_PAIR, "program"));
        }
        let class = || people.iter().filter(|it| it.author.origin == Origin::Class);
        let starters = || shipped.iter().filter(|it| it.author.origin == Origin::Starter);
        let mut pairs = Vec::from_iter(class().filter_map(|it| copy_of(it, &shipped)));
        for (task, family) in BTreeSet::from_iter(class().map(|it| (&it.task, it.family))) {
            let belongs = |it: &&&Program| {
                it.family == family && (task.is_none() || it.task.is_none() || it.task == *task)
            };
            let given = |part: fn(&Fingerprint) -> &Vec<u64>| {
                distinct(
                    starters()
                        .filter(belongs)
                        .flat_map(|it| part(&it.fingerprint))
                        .copied()
                        .collect(),
                )
            };
            let members = people.iter().filter(belongs).copied().collect();
            let cohort = Cohort::new(members, &given(|it| &it.words), &given(|it| &it.phrases));
            pairs.extend(pairs_in(&cohort, search));
        }
        pairs.sort_by(|one, other| {
            let order = |pair: &Pair<'a>| (pair.finding, &pair.first.author, &pair.second.author);
            let is_unflagged = |pair: &Pair| pair.finding.is_none();
            (is_unflagged(one).cmp(&is_unflagged(other)))
                .then(other.similarity.total_cmp(&one.similarity))
                .then(order(one).cmp(&order(other)))
        });
        let mut listed = BTreeSet::new();
        pairs.retain(|it| listed.insert((&it.first.author, &it.second.author, &it.first.task)));
        Ok(Similar {
            people: BTreeSet::from_iter(class().map(|it| &it.author)).len(),
            pairs,
            given: distinct(starters().flat_map(|it| &it.fingerprint.phrases).copied().collect()),
        })
    }

    pub fn flagged(&self) -> &[Pair<'a>] {
        &self.pairs[..self.pairs.partition_point(|pair| pair.finding.is_some())]
    }

    /// The ids of the class's members that are in a flagged pair, each with its cluster from 1.
    pub fn cluster_of_each(&self) -> BTreeMap<String, usize> {
        let clusters = (1..).zip(self.clusters());
        let members = clusters
            .flat_map(|(number, (members, _))| members.into_iter().map(move |it| (it, number)));
        let class = members.filter(|(author, _)| author.origin == Origin::Class);
        class.map(|(author, number)| (author.id.clone(), number)).collect()
    }

    /// The authors that flagged pairs connect, with the places of those pairs. Likeliest first.
    pub(super) fn clusters(&self) -> Vec<(BTreeSet<&'a Author>, Vec<usize>)> {
        let authors =
            |place: usize| [self.pairs[place].first, self.pairs[place].second].map(|it| &it.author);
        let mut places_of = BTreeMap::<_, Vec<usize>>::new();
        for place in 0..self.flagged().len() {
            authors(place).into_iter().for_each(|it| places_of.entry(it).or_default().push(place));
        }
        let mut clusters = Vec::new();
        for start in 0..self.flagged().len() {
            let (mut members, mut places) = (BTreeSet::new(), BTreeSet::new());
            let mut waiting = vec![authors(start)[0]];
            while let Some(author) = waiting.pop() {
                let Some(own) = places_of.remove(author) else { continue };
                members.insert(author);
                waiting.extend(own.iter().flat_map(|&place| authors(place)));
                places.extend(own);
            }
            clusters.extend((!members.is_empty()).then(|| (members, Vec::from_iter(places))));
        }
        clusters
    }
}

fn pairs_in<'a>(cohort: &Cohort<'a>, search: Search) -> Vec<Pair<'a>> {
    let (programs, mut pairs) = (&cohort.programs, Vec::new());
    let mut twins = HashMap::<_, Vec<usize>>::new();
    programs
        .iter()
        .enumerate()
        .for_each(|(place, it)| twins.entry(it.digest).or_default().push(place));
    for one in (0..programs.len()).filter(|&one| programs[one].author.origin == Origin::Class) {
        let pair = |other: usize| {
            let likeness = cohort.likeness(one, other);
            let (similarity, finding) = match programs[one].digest == programs[other].digest {
                true => (1.0, Some(Finding::Identical)),
                false => (
                    likeness.similarity,
                    cohort.stands_out(likeness, one, other).then_some(Finding::Alike),
                ),
            };
            let mut both = [programs[one], programs[other]];
            both.sort_by_key(|program| &program.author);
            Pair { first: both[0], second: both[1], similarity, finding }
        };
        if search == Search::EveryPair {
            pairs.extend(
                cohort
                    .others(one)
                    .filter(|&other| other > one || programs[other].author.origin != Origin::Class)
                    .map(pair),
            );
            continue;
        }
        let twins = twins[&programs[one].digest].iter().copied();
        let twins = twins.filter(|&other| !cohort.have_one_author(one, other));
        pairs.extend(twins.take(MOST_PARTNERS).map(pair));
        let mut alike = Vec::from_iter(cohort.neighbours(one).into_iter().map(pair));
        alike.retain(|pair| pair.finding == Some(Finding::Alike));
        alike.sort_by(|one, other| other.similarity.total_cmp(&one.similarity));
        pairs.extend(alike.into_iter().take(MOST_PARTNERS));
    }
    pairs
}

/// The starter or sample that a program is a copy of, however many others are too.
fn copy_of<'a>(program: &'a Program, shipped: &[&'a Program]) -> Option<Pair<'a>> {
    let own = &program.fingerprint.phrases;
    let pair = |&original: &&'a Program| {
        let phrases = &original.fingerprint.phrases;
        let shared = common(own, phrases).count() as f64;
        let similarity = shared / own.len().max(phrases.len()).max(1) as f64;
        let (finding, is_copy) = match original.author.origin {
            // Everyone's work holds the starter, so only one with little added is a copy.
            Origin::Starter => (Finding::Starter, similarity >= NEARLY_ALL),
            _ => (
                Finding::Sample,
                phrases.len() >= SHORTEST_SAMPLE && shared >= NEARLY_ALL * phrases.len() as f64,
            ),
        };
        let is_same = program.digest == original.digest;
        let similarity = if is_same { 1.0 } else { similarity };
        (is_copy || is_same).then_some(Pair {
            first: program,
            second: original,
            similarity,
            finding: Some(finding),
        })
    };
    let alike = shipped.iter().filter(|it| it.family == program.family);
    alike.filter_map(pair).max_by(|one, other| one.similarity.total_cmp(&other.similarity))
}
