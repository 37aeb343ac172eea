//! Tests that are made from a seed: for one run, or to stay in the package.

use super::Package;
use super::generator::Generator;
use super::read::{
    Aggregation, Group, Item, MAX_TESTS, Rule, Settings, Test, link_equal, open_unfinished,
};
use crate::compile::key;
use crate::error::{Blame, Result};
use crate::file::write_whole;
use crate::problem::{DEFAULT_SEED, Tools};
use crate::text::{counted, excerpt, path_name};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub const GROUP: &str = "seeded";
const MAX_BYTES: u64 = 4 << 30;

#[derive(Clone, PartialEq)]
pub struct Series {
    pub seed: u64,
    pub indices: Range<u32>,
}

impl Series {
    pub const TO_CHECK: Series = Series { seed: DEFAULT_SEED, indices: 0..5 };

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.indices.clone().map(|index| format!("{GROUP}/{index}"))
    }

    /// The places of its tests among those of `whole`, if it is a part of that.
    fn within(&self, whole: &Series) -> Option<Range<usize>> {
        let start = self.indices.start.checked_sub(whole.indices.start)? as usize;
        let is_part = self.seed == whole.seed && self.indices.end <= whole.indices.end;
        is_part.then(|| start..start + self.indices.len())
    }

    pub fn check_size(&self) -> Result<(), String> {
        let limit = || format!("a package may have up to {}", counted(MAX_TESTS, "test"));
        (self.indices.end as usize <= MAX_TESTS).then_some(()).ok_or_else(limit)
    }

    /// Also holds the files to a limit on all of them together.
    fn make<T: Send>(
        &self,
        package: &Package,
        tools: Tools,
        settings: &Settings,
        keep: impl Fn(u32, &[u8], &[u8]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.check_size().blame_input("--games")?;
        let (args, bytes) = (settings.args.clone().unwrap_or_default().split(), AtomicU64::new(0));
        let bounded = |index, input: &[u8], answer: &[u8]| {
            let size = (input.len() + answer.len()) as u64;
            if bytes.fetch_add(size, Relaxed) + size > MAX_BYTES {
                return refuse!("the generated tests are over {} GiB: make fewer", MAX_BYTES >> 30);
            }
            keep(index, input, answer)
        };
        Generator::new(package, tools)?.make((self.seed, self.indices.clone()), &args, bounded)
    }
}

/// Writes the tests into a group of the package at `path`, by default the last. Gives its folder.
pub fn generate(
    path: &Path,
    series: &Series,
    group: Option<&str>,
    tools: Tools,
) -> Result<PathBuf> {
    if path.is_file() {
        return refuse!("{} is a file: tests are written into a package's folder", path_name(path));
    }
    let package = open_unfinished(path)?;
    let folder = group.map_or_else(|| package.last_folder(), |name| package.folder_of(name))?;
    let settings = Settings::of_tests_in(&package.tree, &package.metadata, &folder)?;
    // Students see a test's name, so it tells seeds apart without giving one away.
    let tag = key([GROUP.as_bytes(), &series.seed.to_le_bytes()]).to_hex();
    let name = |index: u32, ending: &str| format!("{}-{index:03}.{ending}", &tag[..6]);
    // Nothing enters the package unless every test could be made.
    let keep = |index, input: &[u8], answer: &[u8]| {
        let kept = |ending, bytes| {
            package.tree.keep(&name(index, ending), bytes).map(|it| (name(index, ending), it))
        };
        Ok([kept("ans", answer)?, kept("in", input)?])
    };
    let made = series.make(&package, tools, &settings, keep)?;
    let folder = path.join(folder);
    std::fs::create_dir_all(&folder)
        .blame_host(format_args!("cannot make {}", path_name(&folder)))?;
    for (name, file) in made.into_iter().flatten() {
        let (target, mut content) = (folder.join(name), file.open()?);
        if target.is_symlink() {
            return refuse!("{} is a link: remove it", path_name(&target));
        }
        write_whole(&target, |out| std::io::copy(&mut content, out).map(drop))?;
    }
    Ok(folder)
}

impl Package {
    /// This package with those tests in place of its own. They count as tests of its last group.
    pub(super) fn seeded(&self, series: Series, tools: Tools) -> Result<Arc<Package>> {
        let mut latest = self.seeded.lock();
        if let Some((_, package)) = latest.as_ref().filter(|(made, _)| *made == series) {
            return Ok(package.clone());
        }
        // Making one of them again would rewrite files that other runs may be reading.
        if let Some(part) =
            latest.as_ref().and_then(|(made, all)| Some(&all.tests[series.within(made)?]))
        {
            return Ok(self.with_seeded(part.to_vec()));
        }
        let settings = Settings::of_tests_in(&self.tree, &self.metadata, &self.last_folder()?)?;
        let keep = |index, input: &[u8], answer: &[u8]| {
            let file =
                |ending, bytes| self.tree.keep(&format!("{}-{index}.{ending}", series.seed), bytes);
            let (input, answer) = (file("in", input)?, Some(file("ans", answer)?));
            Ok(Test::new(format!("{GROUP}/{index}"), settings.clone(), input, answer, Vec::new()))
        };
        let package = self.with_seeded(series.make(self, tools, &settings, keep)?);
        Ok(latest.insert((series, package)).1.clone())
    }

    fn with_seeded(&self, mut tests: Vec<Test>) -> Arc<Package> {
        link_equal(&mut tests);
        let hashes = [&self.digest].into_iter().chain(tests.iter().map(|test| &test.hash));
        Arc::new(Package {
            digest: key(hashes.map(|hash| &hash.as_bytes()[..])),
            root: self.root_of(tests.len()),
            tests,
            id: self.id.clone(),
            title: self.title.clone(),
            path: self.path.clone(),
            tree: self.tree.clone(),
            metadata: self.metadata.clone(),
            validators: self.validators.clone(),
            grader: None,
            includes: self.includes.clone(),
            time_limit: Default::default(),
            statement: Default::default(),
            seeded: Default::default(),
        })
    }

    pub(super) fn is_seeded(&self) -> bool {
        self.root.subgroups().any(|group| group.name == GROUP)
    }

    /// One group, in which a test is worth what it would be in the last of its own.
    fn root_of(&self, count: usize) -> Group {
        let last = self.group_of(self.tests.len() - 1);
        let most = match last.rule {
            Rule::Points { aggregation: Aggregation::Sum, .. } => {
                last.most_of_a_test() * count as f64
            }
            _ => last.most,
        };
        let group = |name: &str, items| Group {
            name: name.into(),
            items,
            tests: 0..count,
            rule: last.rule.clone(),
            most,
        };
        group("", vec![Item::Group(group(GROUP, (0..count).map(Item::Test).collect()))])
    }

    fn last_folder(&self) -> Result<String> {
        let mut folder = "data/secret".to_owned();
        while let Some(inner) = self.groups_in(&folder)?.pop() {
            folder = inner;
        }
        Ok(folder)
    }

    fn folder_of(&self, group: &str) -> Result<String> {
        let group = group.trim_end_matches('/');
        let is_plain = group.split('/').all(|part| !part.is_empty() && !part.starts_with('.'));
        let folders = [format!("data/{group}"), format!("data/secret/{group}")];
        let found = folders.into_iter().find(|it| is_plain && self.tree.is_folder(it));
        let Some(folder) = found else {
            return refuse!("{} has no group `{}`: make its folder first", self.id, excerpt(group));
        };
        let Some(inner) = self.groups_in(&folder)?.pop() else { return Ok(folder) };
        refuse!(
            "`{}` holds groups: name one, such as {}",
            excerpt(group),
            excerpt(&inner["data/".len()..])
        )
    }

    fn groups_in(&self, folder: &str) -> Result<Vec<String>> {
        let entries = self.tree.list(folder)?.into_iter();
        Ok(entries
            .filter(|it| it.is_folder && !it.name.ends_with(".files"))
            .map(|it| it.path)
            .collect())
    }
}
