//! Go: the part of `go build` that chooses files, orders packages and embeds data.

use super::{Staged, Staging, place, place_source, stage_unchanged};
use crate::compile::source::Source;
use crate::file::Files;
use std::collections::BTreeMap;
use std::path::Path;

const THIS_PROCESSOR: &str = if cfg!(target_arch = "x86_64") { "amd64" } else { "arm64" };
const PLATFORMS: &[&str] =
    &["windows", "darwin", "freebsd", "js", "wasm", "386", "arm", "arm64", "amd64"];

pub fn stage(staging: &Staging, other_files: &Files, staged: &mut Staged) {
    stage_unchanged(staging, staged);
    let mut module = Module { staging, other_files, visited: Vec::new(), script: String::new() };
    let main = module.package(folder_of(&staging.entry.name), staged);
    (staged.options, staged.sources) = main;
    let script = format!("cat \"$2/importcfg\" >importcfg\n{}", module.script);
    staged.add("judge_adapter_packages.sh", script);
}

struct Module<'a> {
    staging: &'a Staging<'a>,
    other_files: &'a Files,
    visited: Vec<&'a Path>,
    /// Compiles the packages that the main one needs, each after those that it needs itself.
    script: String,
}

impl<'a> Module<'a> {
    /// The compiler's options and files for the package in `folder`.
    fn package(&mut self, folder: &'a Path, staged: &mut Staged) -> (Vec<String>, Vec<String>) {
        let (staging, settings) =
            (self.staging, format!("judge_adapter_embed_{}.json", self.visited.len()));
        self.visited.push(folder);
        let belongs = |source: &&Source| {
            let is_other_program =
                folder == folder_of(&staging.entry.name) && staging.is_rival(source);
            source.name == staging.entry.name || !is_other_program && is_for_this_host(source)
        };
        let here = staging.code.sources.iter().filter(|source| folder_of(&source.name) == folder);
        let sources: Vec<&Source> = here.filter(belongs).collect();
        for other in staging.code.sources.iter().map(|source| folder_of(&source.name)) {
            let Some(import) = self.import_path(other) else { continue };
            let is_imported =
                sources.iter().any(|source| source.text.contains(&format!("\"{import}\"")));
            if is_imported && !self.visited.contains(&other) {
                let (options, files) = self.package(other, staged);
                let archive = format!("package_{}.a", self.script.lines().count());
                let words = ["-p", &import, "-o", &archive]
                    .into_iter()
                    .chain(options.iter().chain(&files).map(String::as_str));
                let words = shlex::try_join(words).unwrap_or_default();
                let entry = shlex::try_join([&*format!("packagefile {import}={archive}")])
                    .unwrap_or_default();
                self.script += &format!(
                    "\"$1\" tool compile -complete -importcfg importcfg {words}\nprintf '%s\\n' {entry} >>importcfg\n"
                );
            }
        }
        let embedded = self.embedded(folder, &sources).map(|files| staged.add(&settings, files));
        let options = embedded.map(|()| vec!["-embedcfg".to_owned(), settings]);
        (options.unwrap_or_default(), sources.into_iter().map(place_source).collect())
    }

    fn import_path(&self, folder: &Path) -> Option<String> {
        let (name, text) =
            self.other_files.iter().find(|(name, _)| Path::new(name).ends_with("go.mod"))?;
        let text = String::from_utf8_lossy(text);
        let module = regex!(r#"(?m)^\W*module\s+"?([^\s"]+)"#).captures(&text)?;
        let inside = folder.strip_prefix(folder_of(name)).ok()?.to_str()?;
        Some(format!("{}/{inside}", &module[1]).trim_end_matches('/').to_owned())
    }

    /// The files that `//go:embed` asks for, in the form that the compiler takes.
    fn embedded(&self, folder: &Path, sources: &[&Source]) -> Option<String> {
        let lines = sources.iter().flat_map(|source| source.text.lines());
        let requests =
            lines.filter_map(|line| shlex::split(line.trim().strip_prefix("//go:embed ")?));
        let inside =
            |name: &'a String| Some((Path::new(name).strip_prefix(folder).ok()?, place(name)));
        let files: BTreeMap<&Path, String> =
            self.other_files.iter().filter_map(|(name, _)| inside(name)).collect();
        let matches = |request: String| {
            let pattern =
                glob::Pattern::new(request.trim_start_matches("all:")).unwrap_or_default();
            let is_meant = |path: &&&Path| path.ancestors().any(|part| pattern.matches_path(part));
            (request, files.keys().filter(is_meant).collect::<Vec<_>>())
        };
        let patterns: BTreeMap<_, _> = requests.flatten().map(matches).collect();
        (!patterns.is_empty())
            .then(|| serde_json::json!({ "Patterns": patterns, "Files": files }).to_string())
    }
}

fn folder_of(name: &str) -> &Path {
    Path::new(name).parent().unwrap_or(Path::new(""))
}

fn is_for_this_host(source: &Source) -> bool {
    let suffix = source.stem().rsplit_once('_').map(|(_, suffix)| suffix);
    let is_foreign =
        |suffix| suffix == "test" || suffix != THIS_PROCESSOR && PLATFORMS.contains(&suffix);
    let constraint = regex!(r"(?m)^//go:build (.{1,200})$").captures(&source.text);
    !suffix.is_some_and(is_foreign) && constraint.is_none_or(|found| holds(&found[1]))
}

/// Works out a build constraint from its innermost brackets.
fn holds(constraint: &str) -> bool {
    if let Some(inner) = regex!(r"\([^()]*\)").find(constraint) {
        let value =
            if holds(&constraint[inner.start() + 1..inner.end() - 1]) { "linux" } else { "never" };
        return holds(&constraint.replacen(inner.as_str(), value, 1));
    }
    let is_set = |tag: &str| {
        ["linux", "unix", "gc", THIS_PROCESSOR].contains(&tag) || tag.starts_with("go1.")
    };
    let term = |term: &str| is_set(term.trim_matches([' ', '\t', '!'])) != term.contains('!');
    constraint.split("||").any(|all| all.split("&&").all(term))
}
