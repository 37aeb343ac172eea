//! The tests under `data/`, in their groups and their order.

use super::maxima::set_maxima;
use super::metadata::{Metadata, Version};
use super::settings::{Aggregation, Rule, Settings};
use super::tree::{DataFile, Entry, MAX_ENTRIES, Tree};
use crate::compile::{MAX_FILES, key};
use crate::error::{Blame, Result};
use crate::package::tokens::Flags;
use crate::text::{counted, one_line};
use crate::yaml::Words;
use blake3::Hash;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

pub const MAX_TESTS: usize = 100_000;
const MAX_ARGUMENT_BYTES: usize = 32 << 10;

#[derive(Clone)]
pub struct Test {
    /// Such as `secret/group1/03`.
    pub name: String,
    pub input: Arc<DataFile>,
    /// Only an invalid input has none.
    pub answer: Option<Arc<DataFile>>,
    /// An output to show in the answer's place, or to try the validator on.
    pub output: Option<Arc<DataFile>>,
    pub files: Vec<(String, Arc<DataFile>)>,
    pub args: Vec<String>,
    pub input_validator_args: Words,
    pub output_validator_args: Words,
    pub is_public: bool,
    /// Its input and answer are the validator's alone, even if it is public.
    pub hides_files: bool,
    pub hint: Option<String>,
    pub description: Option<String>,
    /// Equal for tests that must give equal results.
    pub hash: Hash,
    /// The place of the first such test, and whether there are several.
    pub first_equal: usize,
    pub has_equal: bool,
}

#[derive(Debug)]
pub struct Group {
    /// Empty for `data` itself.
    pub name: String,
    pub items: Vec<Item>,
    /// The places of all tests under it.
    pub tests: Range<usize>,
    pub rule: Rule,
    /// Its highest score. NaN until it is stated or worked out.
    pub most: f64,
}

#[derive(Debug)]
pub enum Item {
    Test(usize),
    Group(Group),
}

impl Test {
    pub fn new(
        name: String,
        own: Settings,
        input: Arc<DataFile>,
        answer: Option<Arc<DataFile>>,
        files: Vec<(String, Arc<DataFile>)>,
    ) -> Test {
        let args = own.args.unwrap_or_default().split();
        let output_validator_args = own.output_validator_args.unwrap_or_default();
        let words = format!("{args:?} {output_validator_args:?}");
        let contents = [&input].into_iter().chain(&answer).chain(files.iter().map(|(_, it)| it));
        let names = files.iter().map(|(name, _)| name.as_bytes()).chain([words.as_bytes()]);
        Test {
            hash: key(contents.map(|file| &file.hash.as_bytes()[..]).chain(names)),
            output: None,
            is_public: own.full_feedback.unwrap_or(false),
            hides_files: false,
            hint: own.hint,
            description: own.description,
            first_equal: 0,
            has_equal: false,
            name,
            input,
            answer,
            files,
            args,
            input_validator_args: own.input_validator_args.unwrap_or_default(),
            output_validator_args,
        }
    }

    /// For the default validator.
    pub fn flags(&self, metadata: &Metadata) -> Result<Flags> {
        let words = [metadata.validator_flags.clone(), self.output_validator_args.split()];
        Flags::parse(&words.concat()).blame_input(format_args!("data/{}", self.name))
    }

    /// Also of what only changes the feedback.
    pub fn whole_hash(&self) -> Hash {
        let Test { name, is_public, hides_files, hint, hash, .. } = self;
        blake3::hash(format!("{hash} {name} {is_public} {hides_files} {hint:?}").as_bytes())
    }
}

impl Group {
    pub fn subgroups(&self) -> impl Iterator<Item = &Group> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Group(it) = item { Some(it) } else { None })
    }

    /// The root has no name of its own.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { "all" } else { &self.name }
    }

    /// The groups that hold the test at `place`, the outermost first.
    pub fn around(&self, place: usize) -> Vec<&Group> {
        let is_before = |item: &Item| match item {
            Item::Test(own) => *own < place,
            Item::Group(group) => group.tests.end <= place,
        };
        let item = self.items.get(self.items.partition_point(is_before));
        let inner = if let Some(Item::Group(inner)) = item { Some(inner) } else { None };
        [vec![self], inner.map_or(Vec::new(), |inner| inner.around(place))].concat()
    }

    /// Itself and all under it, each before its parts.
    pub fn all(&self) -> Box<dyn Iterator<Item = &Group> + '_> {
        Box::new([self].into_iter().chain(self.subgroups().flat_map(Group::all)))
    }
}

/// A folder as it was found, before it is known how the package is scored.
struct Found {
    name: String,
    settings: Settings,
    tests: Range<usize>,
    /// In order: a test's place, or a folder.
    items: Vec<Result<usize, Found>>,
}

struct Reader<'a> {
    tree: &'a Tree,
    metadata: &'a Metadata,
    tests: Vec<Test>,
    entries: usize,
    has_grader_keys: bool,
    has_point_keys: bool,
}

/// The root group, and the tests in order.
pub fn read(
    tree: &Tree,
    metadata: &Metadata,
    has_default_validator: bool,
) -> Result<(Group, Vec<Test>)> {
    let mut reader = Reader::new(tree, metadata);
    let settings = reader.settings("data")?.unwrap_or_default();
    let mut items = Vec::new();
    for name in ["sample", "secret"] {
        let (is_sample, mut outer) = (name == "sample", settings.clone());
        outer.full_feedback = is_sample.then_some(true).or(outer.full_feedback);
        let found = reader.group(name, &outer)?;
        if found.tests.is_empty() && !is_sample {
            let found = Found { name: String::new(), settings, tests: 0..0, items: Vec::new() };
            return Ok((found.into_group(false)?, Vec::new()));
        }
        items.extend((!found.tests.is_empty()).then_some(Err(found)));
    }
    let is_graded = metadata.version == Version::Legacy || reader.has_grader_keys;
    if is_graded && reader.has_point_keys && metadata.is_scoring {
        return refuse!(
            "data/ has both a grader's settings and `max_score` or its like: use one kind"
        );
    }
    let found = Found { name: String::new(), settings, tests: 0..reader.tests.len(), items };
    let mut root = found.into_group(is_graded || !metadata.is_scoring)?;
    set_maxima(&mut root, metadata, !has_default_validator)?;
    let mut tests = reader.tests;
    link_equal(&mut tests);
    for test in tests.iter().filter(|_| has_default_validator) {
        test.flags(metadata)?;
    }
    Ok((root, tests))
}

pub fn link_equal(tests: &mut [Test]) {
    let mut first = HashMap::new();
    for place in 0..tests.len() {
        let earliest = *first.entry(tests[place].hash).or_insert(place);
        tests[place].first_equal = earliest;
        tests[earliest].has_equal |= earliest != place;
    }
}

/// The tests in a folder such as `invalid_input`, which try the validators and no solution.
pub fn read_checks(tree: &Tree, metadata: &Metadata, name: &str) -> Result<Vec<Test>> {
    let mut reader = Reader::new(tree, metadata);
    let settings = reader.settings("data")?.unwrap_or_default();
    // The draft has these names in the plural.
    for name in [name, &format!("{name}s")] {
        reader.group(name, &settings)?;
    }
    Ok(reader.tests)
}

impl<'a> Reader<'a> {
    fn new(tree: &'a Tree, metadata: &'a Metadata) -> Self {
        let (tests, entries, has_grader_keys, has_point_keys) = Default::default();
        Reader { tree, metadata, tests, entries, has_grader_keys, has_point_keys }
    }

    fn settings(&mut self, folder: &str) -> Result<Option<Settings>> {
        let own = Settings::of_group(self.tree, self.metadata, folder)?;
        self.has_grader_keys |= own.as_ref().is_some_and(Settings::has_grader_keys);
        self.has_point_keys |= own.as_ref().is_some_and(Settings::has_point_keys);
        Ok(own)
    }

    fn group(&mut self, name: &str, outer: &Settings) -> Result<Found> {
        let (folder, start) = (format!("data/{name}"), self.tests.len());
        let settings = self.settings(&folder)?.unwrap_or_default().within(outer);
        let items = self.items(&folder, &settings)?;
        Ok(Found { name: one_line(name), settings, tests: start..self.tests.len(), items })
    }

    fn items(&mut self, folder: &str, settings: &Settings) -> Result<Vec<Result<usize, Found>>> {
        let entries = self.tree.list(folder)?;
        self.entries += entries.len();
        if self.entries > MAX_ENTRIES {
            return refuse!("data/ has more than the limit of {}", counted(MAX_ENTRIES, "file"));
        }
        let names: HashSet<&str> = entries.iter().map(|entry| &*entry.name).collect();
        check_pairs(&entries, &names)?;
        let is_item = |entry: &&Entry| match entry.is_folder {
            true => !entry.name.ends_with(".files"),
            false => entry.name.ends_with(".in"),
        };
        let mut listed = Vec::from_iter(entries.iter().filter(is_item));
        listed.sort_by_key(|entry| entry.name.strip_suffix(".in").unwrap_or(&entry.name));
        let mut items = Vec::new();
        for Entry { name, path, is_folder } in listed {
            if !is_folder {
                let has =
                    |ending: &str| names.contains(&*format!("{}{ending}", &name[..name.len() - 3]));
                self.test(&path[..path.len() - 3], has, settings)?;
                items.push(Ok(self.tests.len() - 1));
            } else if self.metadata.version == Version::Current && self.settings(path)?.is_none() {
                items.extend(self.items(path, settings)?);
            } else {
                let found = self.group(&path["data/".len()..], settings)?;
                items.extend((!found.tests.is_empty()).then_some(Err(found)));
            }
        }
        Ok(items)
    }

    /// `base` is its path without an ending, and `has` says which endings it has.
    fn test(&mut self, base: &str, has: impl Fn(&str) -> bool, group: &Settings) -> Result<()> {
        let (tree, metadata) = (self.tree, self.metadata);
        if self.tests.len() == MAX_TESTS {
            return refuse!("it has more than the limit of {}", counted(MAX_TESTS, "test"));
        }
        let (name, path) = (one_line(&base["data/".len()..]), |ending| format!("{base}{ending}"));
        let is_invalid = name.starts_with("invalid_input");
        if !has(".ans") && !is_invalid && !metadata.is_interactive {
            return refuse!("data/{name}.in has no answer file data/{name}.ans");
        }
        let own = has(".yaml").then(|| Settings::read(tree, metadata, &path(".yaml")));
        let own = own.transpose()?.unwrap_or_default().within(group);
        let file = |ending| has(ending).then(|| tree.test_file(&path(ending)));
        let text = |ending| if has(ending) { tree.text(&path(ending)) } else { Ok(None) };
        let input =
            if is_invalid { tree.file(&path(".in")) } else { tree.test_file(&path(".in")) }?;
        let (answer, folder) = (file(".ans").transpose()?, path(".files"));
        let listed = has(".files").then(|| tree.files_under(&folder, MAX_FILES)).transpose()?;
        let named = |path: String| Ok((path[folder.len() + 1..].to_owned(), tree.file(&path)?));
        let files = listed.into_iter().flatten().map(named).collect::<Result<Vec<_>>>()?;
        let test = Test::new(name, own, input, answer, files);
        let Test { name, args, input_validator_args, output_validator_args, .. } = &test;
        let words = format!(
            "{:?}",
            (args, input_validator_args, output_validator_args, &metadata.validator_flags)
        );
        if words.len() > MAX_ARGUMENT_BYTES || words.contains("\\0") {
            return refuse!("data/{name} has arguments of over 32 KiB, or with a NUL in them");
        }
        let is_overridden = [".interaction", ".in.statement"].into_iter().any(&has);
        self.tests.push(Test {
            output: file(".out").or_else(|| file(".ans.statement")).transpose()?,
            hides_files: is_overridden
                || (metadata.is_interactive && metadata.version == Version::Legacy),
            hint: test.hint.or(text(".hint")?),
            description: test.description.or(text(".desc")?),
            ..test
        });
        Ok(())
    }
}

/// A test that has lost its input would be left out unnoticed.
fn check_pairs(entries: &[Entry], names: &HashSet<&str>) -> Result<()> {
    let lacks = |base: &str, ending: &str| !names.contains(&*format!("{base}.{ending}"));
    for entry in entries.iter().filter(|entry| !entry.is_folder) {
        let (path, (base, ending)) = (one_line(&entry.path), entry.name.rsplit_once('.').unzip());
        match (base.unwrap_or_default(), ending.unwrap_or_default()) {
            (base, "ans") if lacks(base, "in") && lacks(base, "interaction") => {
                return refuse!("{path} has no input file {}.in", one_line(base));
            }
            (_, "IN" | "In") => return refuse!("{path} must end in `.in`, in small letters"),
            _ => {}
        }
    }
    Ok(())
}

impl Found {
    fn into_group(self, is_graded: bool) -> Result<Group> {
        let Found { name, settings, tests, items } = self;
        let context = format!("the settings of data/{name}");
        let is_summed = matches!(&*name, "" | "sample" | "secret");
        let rule = match is_graded {
            true => Rule::Graded(settings.graded().blame_input(&context)?),
            false => {
                settings.points(if is_summed { Aggregation::Sum } else { Aggregation::PassFail })
            }
        };
        let item = |item: Result<usize, Found>| match item {
            Ok(place) => Ok(Item::Test(place)),
            Err(found) => found.into_group(is_graded).map(Item::Group),
        };
        let items = items.into_iter().map(item).collect::<Result<_>>()?;
        let most = settings.max_score().blame_input(&context)?.unwrap_or(f64::NAN);
        Ok(Group { name, items, tests, rule, most })
    }
}
