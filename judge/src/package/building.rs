//! Builds a solution as its package asks, and the package's own programs.

use super::Package;
use super::read::{Sources, extension};
use crate::compile::{Adapter, Builder, CompileError, Family, Program, Submission};
use crate::error::{Error, Result};
use crate::file::Files;
use crate::problem::{Failure, Rejection, Request, Tools, Verdict};
use crate::text::{excerpt, number};
use std::path::Path;

const PYPY: &str = "pypy";
const SCRIPTS: [&str; 2] = ["build", "run"];

/// Why one of a package's own programs cannot run.
pub enum Unbuilt {
    /// Its language is not installed, or is not one that the judge knows.
    Missing(String),
    Broken(CompileError),
}

/// The judge's id for one of the format's codes for a language.
pub fn language_id(code: &str) -> &str {
    match code {
        "python3" | "python3numpy" | PYPY => "python",
        "cgmp" => "c",
        "cppgmp" => "cpp",
        "javaalgs4" => "java",
        same => same,
    }
}

/// Authors set their limits by PyPy, so Python runs on that unless it lacks something. Also gives
/// the language that was used.
fn on_best_runner<E>(
    source: &Submission,
    builder: &Builder,
    build: impl Fn(&Submission) -> Result<Result<Program, E>>,
) -> Result<(String, Result<Program, E>)> {
    if can_use_pypy(source, builder) {
        let built = build(&source.in_language(PYPY))?;
        if built.is_ok() || builder.toolchain(source.language()).is_err() {
            return Ok((PYPY.into(), built));
        }
    }
    Ok((source.language().into(), build(source)?))
}

fn can_use_pypy(source: &Submission, builder: &Builder) -> bool {
    source.language() == "python" && builder.toolchain(PYPY).is_ok()
}

impl Package {
    /// Also gives the language that built it. `entry` is a file or a class that it must start in.
    pub(super) fn build_solution(
        &self,
        request: &Request,
        entry: Option<&str>,
    ) -> Result<(String, Result<Program, Rejection>)> {
        let submission = request.submission;
        if let Some(why) = self.refusal(submission) {
            return Ok((submission.language().into(), Err(why)));
        }
        let (whole, entry) = self.complete(submission, entry, request.builder)?;
        let adapter = Adapter { entry, ..self.adapter() };
        on_best_runner(&whole, request.builder, |source| request.build_as(source, &adapter))
    }

    pub(super) fn allows(&self, language: &str) -> bool {
        let is_it = |code: &String| language_id(code) == language_id(language);
        self.metadata.languages.as_ref().is_none_or(|codes| codes.iter().any(is_it))
    }

    fn refusal(&self, submission: &Submission) -> Option<Rejection> {
        let sources = submission.code().into_iter().flat_map(|code| &code.sources);
        let bytes = sources.map(|source| source.text.len() as u64).sum::<u64>();
        let cause = if !self.allows(submission.language()) {
            let codes = self.metadata.languages.iter().flatten().map(excerpt);
            format!("this problem takes solutions only in {}", Vec::from_iter(codes).join(", "))
        } else {
            let most = self.metadata.code_bytes.filter(|most| bytes > *most)?;
            format!("its source has {} bytes, and the limit is {}", number(bytes), number(most))
        };
        Some((Verdict::CompileError.because(cause), Failure::default()))
    }

    /// With the included files, and the name of the file to start in if that is known.
    fn complete(
        &self,
        submission: &Submission,
        entry: Option<&str>,
        builder: &Builder,
    ) -> Result<(Submission, Option<String>)> {
        let Some(code) = submission.code() else { return Ok((submission.clone(), None)) };
        let is_named = |name: &str, wanted: &str| name == wanted || stem(name) == wanted;
        let named =
            code.sources.iter().find(|it| entry.is_some_and(|entry| is_named(&it.name, entry)));
        let module = code.sources.iter().find(|source| source.stem() == "__main__");
        let own = named.or(module).or_else(|| code.entry(None).ok());
        let language = language_id(submission.language());
        let found = self.includes.iter().find(|(code, _)| language_id(code) == language);
        let included = found.map(|(_, files)| files).or(self.includes.get("default"));
        let mut files = included.map(|it| it.load(&self.metadata)).transpose()?.unwrap_or_default();
        let folder = own.and_then(|own| Path::new(&own.name).parent()).unwrap_or(Path::new(""));
        files.iter_mut().for_each(|(name, _)| *name = folder.join(&name).to_string_lossy().into());
        let is_driver = |name: &&String| {
            matches!(&*stem(name).to_lowercase(), "main" | "__main__")
                && builder.languages().of_file(name).map(language_id) == Some(language)
        };
        let driver = files.iter().map(|(name, _)| name).find(is_driver).cloned();
        // In a compiled language the start is wherever `main` is, which may be in an included file.
        let is_script = matches!(code.family, Family::Python | Family::JavaScript);
        let own = own.filter(|own| is_script || own.has_main()).map(|own| own.name.clone());
        Ok((submission.with_files(files, builder.languages()), driver.or(own)))
    }

    fn adapter(&self) -> Adapter {
        Adapter { compile_time: self.metadata.compile_time, is_heavy: true, ..Adapter::default() }
    }

    /// A validator or a grader that judging cannot do without.
    pub(super) fn build_needed(&self, sources: &Sources, tools: Tools) -> Result<Program> {
        self.build_own(sources, tools)?.map_err(|unbuilt| match unbuilt {
            Unbuilt::Missing(cause) => {
                Error::Host(format!("cannot build {} of {}: {cause}", sources.path, self.id))
            }
            Unbuilt::Broken(CompileError { message, diagnostics }) => {
                self.fault(&sources.path, &format!("it does not build: {message}"), &diagnostics)
            }
        })
    }

    pub(super) fn build_own(
        &self,
        sources: &Sources,
        tools: Tools,
    ) -> Result<Result<Program, Unbuilt>> {
        let mut files = sources.load(&self.metadata)?;
        if let [(name, _)] = &mut files[..]
            && matches!(&*extension(name), "" | "sh" | "bash")
            && name != "build"
        {
            *name = "run".into();
        }
        if !files.iter().any(|(name, _)| SCRIPTS.contains(&&**name)) {
            return self.build_source(&sources.path, files, tools);
        }
        for (_, script) in files.iter_mut().filter(|(name, _)| SCRIPTS.contains(&&**name)) {
            if str::from_utf8(script).is_ok() {
                *script = crate::text::decode(script).replace("\r\n", "\n").into();
            }
        }
        let (cpu, cancel) = (self.metadata.compile_time, tools.progress.cancel());
        Ok(tools.builder.build_scripted(files, cpu, cancel)?.map_err(Unbuilt::Broken))
    }

    pub(super) fn build_source(
        &self,
        name: &str,
        files: Files,
        tools: Tools,
    ) -> Result<Result<Program, Unbuilt>> {
        let source = match as_source(name, files, tools.builder) {
            Ok(source) => source,
            Err(cause) => return Ok(Err(Unbuilt::Missing(cause))),
        };
        let mut sources = source.code().into_iter().flat_map(|code| &code.sources);
        let entry = sources.find(|it| it.stem() == "__main__").map(|it| it.name.clone());
        let (adapter, cancel) = (Adapter { entry, ..self.adapter() }, tools.progress.cancel());
        let build = |source: &Submission| tools.builder.build(source, &adapter, cancel);
        Ok(on_best_runner(&source, tools.builder, build)?.1.map_err(Unbuilt::Broken))
    }
}

/// A program of the package as source in a language that is installed, or why it is not.
pub fn as_source(name: &str, files: Files, builder: &Builder) -> Result<Submission, String> {
    let is_old = |(name, bytes): &(String, Vec<u8>)| {
        let first =
            String::from_utf8_lossy(bytes.split(|byte| *byte == b'\n').next().unwrap_or_default());
        extension(name) == "py2" || (first.starts_with("#!") && first.contains("python2"))
    };
    if files.iter().any(is_old) {
        return Err("Python 2 is not supported".into());
    }
    if files.iter().all(|(name, _)| builder.languages().of_file(name).is_none()) {
        let ending = files.first().map(|(name, _)| extension(name)).unwrap_or_default();
        return Err(format!("there is no language for `.{}` files", excerpt(ending)));
    }
    let source =
        Submission::from_files(name, files, builder.languages()).map_err(|it| it.to_string())?;
    if !can_use_pypy(&source, builder) {
        builder.toolchain(source.language()).map_err(|error| error.to_string())?;
    }
    Ok(source)
}

fn stem(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}
