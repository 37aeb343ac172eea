//! Runs the input validators on the tests, and on the inputs that they must reject.

use super::report::Finding;
use crate::compile::{CompileError, Program, key};
use crate::error::Result;
use crate::package::Package;
use crate::package::building::Unbuilt;
use crate::package::converters::CHECKTESTDATA;
use crate::package::judging::{ACCEPTS, Station};
use crate::package::read::{Sources, Test, extension, programs_in, read_checks};
use crate::package::seeded::Series;
use crate::problem::{Tools, in_order};
use crate::text::counted;
use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow::Continue;
use std::os::fd::AsFd;

/// For each test, why the validator does not accept it.
type Objections = Vec<Option<String>>;

pub fn check(package: &Package, tools: Tools) -> Result<Vec<Finding>> {
    let (tree, metadata) = (&package.tree, &package.metadata);
    let with_outputs = [
        read_checks(tree, metadata, "valid_output")?,
        read_checks(tree, metadata, "invalid_output")?,
    ];
    let invalid = read_checks(tree, metadata, "invalid_input")?;
    let seeded =
        package.has_generator().then(|| package.seeded(Series::TO_CHECK, tools)).transpose()?;
    let generated = seeded.iter().flat_map(|it| &it.tests);
    let valid =
        Vec::from_iter(package.tests.iter().chain(with_outputs.iter().flatten()).chain(generated));
    let all = Vec::from_iter(valid.iter().copied().chain(&invalid));
    let paths =
        [programs_in(tree, "input_validators")?, programs_in(tree, "input_format_validators")?]
            .concat();
    let (mut findings, mut is_rejected, mut ran) = (Vec::new(), vec![false; invalid.len()], 0);
    for path in &paths {
        let validator = Validator { package, sources: &Sources::read(tree, path)?, tools };
        let path = &validator.sources.path;
        let objections = match validator.objections(&all)? {
            Ok(objections) => objections,
            Err(Unbuilt::Missing(cause)) => {
                findings.push(Finding::skipped(format!("{path}: {cause}")));
                continue;
            }
            Err(Unbuilt::Broken(CompileError { message, diagnostics })) => {
                findings.push(Finding::wrong(format!(
                    "{path} does not build: {message}\n{diagnostics}"
                )));
                continue;
            }
        };
        ran += 1;
        let (of_valid, of_invalid) = objections.split_at(valid.len());
        is_rejected
            .iter_mut()
            .zip(of_invalid)
            .for_each(|(is, objection)| *is |= objection.is_some());
        let mut rejected =
            valid.iter().zip(of_valid).filter_map(|(test, it)| Some((&test.name, it.as_ref()?)));
        findings.push(match (rejected.next(), rejected.count()) {
            (None, _) => {
                Finding::right(format!("{path} accepts {}", counted(valid.len(), "input")))
            }
            (Some((name, why)), 0) => Finding::wrong(format!("{path} rejects {name}: it {why}")),
            (Some((name, why)), more) => {
                Finding::wrong(format!("{path} rejects {name} and {more} more: it {why}"))
            }
        });
    }
    let unnoticed = Vec::from_iter(
        invalid.iter().zip(is_rejected).filter(|(_, is)| !is).map(|(test, _)| &test.name),
    );
    let kind = if ran == paths.len() && ran > 0 { Finding::wrong } else { Finding::skipped };
    findings.extend(
        unnoticed.iter().map(|name| kind(format!("no input validator that ran rejects {name}"))),
    );
    if unnoticed.is_empty() && !invalid.is_empty() {
        findings.push(Finding::right(format!(
            "the input validators reject {}",
            counted(invalid.len(), "invalid input")
        )));
    }
    findings.extend(paths.is_empty().then(|| Finding::skipped("it has no input validator".into())));
    Ok(findings)
}

struct Validator<'a> {
    package: &'a Package,
    sources: &'a Sources,
    tools: Tools<'a>,
}

impl Validator<'_> {
    fn is_checktestdata(&self) -> bool {
        extension(&self.sources.path) == "ctd"
    }

    fn arguments(&self, test: &Test) -> Vec<String> {
        let all = [test.input_validator_args.for_program(self.sources.name()), test.args.clone()];
        if self.is_checktestdata() { Vec::new() } else { all.concat() }
    }

    /// Runs it only on what it has not met before.
    fn objections(&self, tests: &[&Test]) -> Result<Result<Objections, Unbuilt>> {
        let (builder, metadata) = (self.tools.builder, &self.package.metadata);
        let languages =
            self.sources.files.iter().filter_map(|(name, _)| builder.languages().of_file(name));
        let toolchains = Vec::from_iter(languages.map(|id| builder.fingerprint(id)));
        let own =
            format!("inputs {} {toolchains:?} {}", self.sources.hash(), metadata.conditions());
        let own = key([own.as_bytes()]);
        let key_of = |test: &Test| {
            let files = Vec::from_iter(test.files.iter().map(|(name, file)| (name, file.hash)));
            key([format!("{} {files:?} {:?}", test.input.hash, self.arguments(test)).as_bytes()])
                .to_string()
        };
        let mut known: HashMap<String, Option<String>> = builder.recall(own).unwrap_or_default();
        let keys = Vec::from_iter(tests.iter().map(|test| key_of(test)));
        let new = keys.iter().zip(tests).filter(|(key, _)| !known.contains_key(*key));
        let new = Vec::from_iter(BTreeMap::from_iter(new));
        if !new.is_empty() {
            let program = match self.build()? {
                Ok(program) => program,
                Err(why) => return Ok(Err(why)),
            };
            let each =
                |station: &mut Station, index: usize| self.run(station, new[index].1).map(Continue);
            let found = in_order(self.tools.jobs, new.len(), || self.station(&program), each)?;
            known.extend(new.iter().map(|(key, _)| (*key).clone()).zip(found));
            builder.remember(own, &known);
        }
        Ok(Ok(keys.iter().map(|key| known[key].clone()).collect()))
    }

    fn station<'s>(&'s self, program: &'s Program) -> Result<Station<'s>> {
        Station::new(self.package, self.sources, program, None)
    }

    fn run(&self, shared: &mut Station, test: &Test) -> Result<Option<String>> {
        let ask = |station: &mut Station| {
            station.reset()?;
            let ending = station
                .start(&self.arguments(test), test.input.open()?.as_fd(), None, None)
                .end(false)?;
            let objection = || {
                format!(
                    "{}\n{}",
                    station.describe(&ending, "42"),
                    station.program.tidy(&ending.stderr)
                )
            };
            Ok((ending.stop.is_some() || ending.status() != ACCEPTS).then(objection))
        };
        if test.files.is_empty() {
            return ask(shared);
        }
        let own =
            shared.program.copy_with(test.files.iter().map(|(name, it)| (&**name, &*it.path)))?;
        ask(&mut self.station(&own)?)
    }

    fn build(&self) -> Result<Result<Program, Unbuilt>> {
        let Validator { package, sources, tools } = *self;
        if !self.is_checktestdata() {
            return package.build_own(sources, tools);
        }
        if let Err(remedy) = CHECKTESTDATA.find() {
            return Ok(Err(Unbuilt::Missing(remedy)));
        }
        let script = sources.load(&package.metadata)?.remove(0).1;
        let options = ["--convert", "/dev/stdout", "/dev/stdin"];
        let python = match CHECKTESTDATA.convert(package, tools.builder, &options, &script)? {
            Ok(python) => python,
            Err(cause) => return Ok(Err(Unbuilt::Broken(CompileError::plain(cause)))),
        };
        package.build_source(&sources.path, vec![(format!("{}.py", sources.name()), python)], tools)
    }
}
