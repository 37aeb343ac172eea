//! Programs in one language for one task, and how alike two of them are, given all the others.

use super::fingerprint::common;
use super::program::Program;
use std::cell::OnceCell;

/// The usual likeness is taken from this many of a program's peers.
const PEERS: usize = 40;
/// So many of those may be its copies, however small the class.
const RING: usize = 3;
/// Honest work shares the lower much even in a class too small to show it. And it never shares all.
const USUAL: (f64, f64) = (0.2, 0.8);
/// How much of the way from the usual likeness to a full copy stands out.
const MARGIN: f64 = 0.5;
/// Fewer rare phrases than this are shared by chance.
const LEAST_EVIDENCE: f64 = 20.0;
/// Unless two programs have just the same phrases, and this many.
const SHORTEST_REPLICA: usize = 50;
/// How many holders of a program's phrases are looked at, rarest phrase first.
const MOST_HOLDERS: usize = 10_000;
const MOST_NEIGHBOURS: usize = 16;

pub struct Cohort<'a> {
    pub programs: Vec<&'a Program>,
    words: Features,
    phrases: Features,
    usual: Vec<OnceCell<f64>>,
}

#[derive(Clone, Copy)]
pub struct Likeness {
    /// From 0 to 1: the mean share of the words and of the phrases.
    pub similarity: f64,
    phrases: f64,
    /// The shared phrases, each as a fraction of one that only these two have.
    evidence: f64,
}

/// Words or phrases, numbered. The fewer programs have one, the more it weighs.
struct Features {
    weights: Vec<f64>,
    /// By feature.
    holders: Vec<Vec<u32>>,
    /// By program, in order.
    held: Vec<Vec<u32>>,
    totals: Vec<f64>,
}

fn weight(holders: usize, programs: usize) -> f64 {
    ((programs.max(2) + 1) as f64 / holders.max(2) as f64).ln()
}

impl Features {
    /// Those that were `given` to everyone do not count.
    fn of(lists: Vec<&[u64]>, given: &[u64]) -> Features {
        let all =
            (0..).zip(&lists).flat_map(|(program, list)| list.iter().map(move |&it| (it, program)));
        let mut all: Vec<(u64, u32)> = all.collect();
        all.sort_unstable();
        let (held, totals) = (vec![Vec::new(); lists.len()], vec![0.0; lists.len()]);
        let mut features = Features { weights: Vec::new(), holders: Vec::new(), held, totals };
        let groups = all.chunk_by(|one, other| one.0 == other.0);
        for group in groups.filter(|group| given.binary_search(&group[0].0).is_err()) {
            let weight = weight(group.len(), lists.len());
            let holders = Vec::from_iter(group.iter().map(|(_, program)| *program));
            holders.iter().for_each(|&program| features.totals[program as usize] += weight);
            if holders.len() > 1 {
                let number = features.weights.len() as u32;
                holders.iter().for_each(|&program| features.held[program as usize].push(number));
                features.weights.push(weight);
                features.holders.push(holders);
            }
        }
        features
    }

    fn shared(&self, one: usize, other: usize) -> f64 {
        common(&self.held[one], &self.held[other]).map(|&it| self.weights[it as usize]).sum()
    }

    /// Of the smaller program, so that padding hides nothing.
    fn share(&self, weight: f64, one: usize, other: usize) -> f64 {
        if weight > 0.0 { weight / self.totals[one].min(self.totals[other]) } else { 0.0 }
    }
}

impl<'a> Cohort<'a> {
    /// The lists of what the starters have are sorted.
    pub fn new(programs: Vec<&'a Program>, given_words: &[u64], given_phrases: &[u64]) -> Self {
        let prints = || programs.iter().map(|program| &program.fingerprint);
        Cohort {
            words: Features::of(prints().map(|it| &*it.words).collect(), given_words),
            phrases: Features::of(prints().map(|it| &*it.phrases).collect(), given_phrases),
            usual: vec![OnceCell::new(); programs.len()],
            programs,
        }
    }

    pub fn likeness(&self, one: usize, other: usize) -> Likeness {
        let words = self.words.share(self.words.shared(one, other), one, other);
        let shared = self.phrases.shared(one, other);
        let phrases = self.phrases.share(shared, one, other);
        let evidence = shared / weight(2, self.programs.len());
        Likeness { similarity: words.midpoint(phrases), phrases, evidence }
    }

    pub fn stands_out(&self, likeness: Likeness, one: usize, other: usize) -> bool {
        let usual = || self.usual(one).midpoint(self.usual(other));
        let exceeds = |usual: f64| likeness.phrases >= usual + MARGIN * (1.0 - usual);
        let [own, others] = [one, other].map(|it| &self.programs[it].fingerprint.phrases);
        let is_replica = own == others && self.phrases.held[one].len() >= SHORTEST_REPLICA;
        (likeness.evidence >= LEAST_EVIDENCE && exceeds(USUAL.0) && exceeds(usual()))
            || (is_replica && usual() < USUAL.1)
    }

    /// The programs of other authors.
    pub fn others(&self, one: usize) -> impl Iterator<Item = usize> {
        (0..self.programs.len()).filter(move |&other| !self.have_one_author(one, other))
    }

    pub fn have_one_author(&self, one: usize, other: usize) -> bool {
        self.programs[one].author == self.programs[other].author
    }

    /// Those that share most of its rarest phrases. The time does not grow with the class.
    pub fn neighbours(&self, one: usize) -> Vec<usize> {
        let Features { weights, holders, held, .. } = &self.phrases;
        let mut rarest = Vec::from_iter(held[one].iter().map(|&it| it as usize));
        rarest.sort_by_key(|&it| holders[it].len());
        let met = rarest.iter().flat_map(|&it| holders[it].iter().map(move |&other| (other, it)));
        let (mut shared, mut found) = (vec![0.0; self.programs.len()], Vec::new());
        for (other, phrase) in met.take(MOST_HOLDERS) {
            found.extend((shared[other as usize] == 0.0).then_some(other as usize));
            shared[other as usize] += weights[phrase];
        }
        found.retain(|&other| !self.have_one_author(one, other));
        // Rare phrases that are shared count in themselves, or the smallest programs would win.
        let rank = |&other: &usize| shared[other] * self.phrases.share(shared[other], one, other);
        if found.len() > MOST_NEIGHBOURS {
            found.select_nth_unstable_by(MOST_NEIGHBOURS, |a, b| {
                rank(b).total_cmp(&rank(a)).then(a.cmp(b))
            });
            found.truncate(MOST_NEIGHBOURS);
        }
        found
    }

    /// The share of phrases that it has in common with a typical peer.
    fn usual(&self, one: usize) -> f64 {
        *self.usual[one].get_or_init(|| {
            let peers = (0..self.programs.len()).step_by(self.programs.len().div_ceil(PEERS));
            let peers = peers.filter(|&other| !self.have_one_author(one, other));
            let mut shares = Vec::from_iter(peers.map(|other| self.likeness(one, other).phrases));
            shares.sort_by(|a, b| b.total_cmp(a));
            let typical = shares.get((shares.len() / 2).max(RING)).or(shares.last());
            typical.filter(|_| shares.len() > 1).map_or(USUAL.0, |it| it.clamp(USUAL.0, USUAL.1))
        })
    }
}
