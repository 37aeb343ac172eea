//! A package in the one shape that DOMjudge's importer reads whole.
//!
//! It takes `type` only as a string, finds a validator only through `validation`, passes over a test
//! with no answer file, and knows no constants.

use super::Package;
use crate::bundle::{Bundle, yaml_line};
use crate::error::Result;
use crate::problem::Limits;

impl Package {
    pub(super) fn flattened(&self, limits: Limits) -> Result<Bundle<'static>> {
        if let Some(feature) = self.beyond_domjudge() {
            return refuse!("{} has {feature}, which DOMjudge would judge otherwise", self.id);
        }
        let mut bundle = Bundle::default();
        bundle.text("problem.yaml", self.settings_for_domjudge(limits));
        bundle.text(".timelimit", format!("{}\n", limits.cpu_seconds));
        for (place, test) in self.tests.iter().enumerate() {
            let (group, name) = test.name.split_once('/').unwrap_or_default();
            // DOMjudge shows a sample's files to the teams.
            let group = if test.is_public && !test.hides_files { group } else { "secret" };
            let base = format!("data/{group}/{place:05}-{}", name.replace('/', "-"));
            bundle.copy(format!("{base}.in"), test.input.path.clone());
            match &test.answer {
                Some(answer) => bundle.copy(format!("{base}.ans"), answer.path.clone()),
                None => bundle.text(format!("{base}.ans"), ""),
            }
        }
        for validator in &self.validators {
            for (name, bytes) in validator.load(&self.metadata)? {
                bundle.data(format!("output_validators/validator/{name}"), bytes);
            }
        }
        Ok(bundle)
    }

    fn beyond_domjudge(&self) -> Option<&'static str> {
        let mut files = self.validators.iter().flat_map(|it| &it.files);
        let features = [
            (self.metadata.minimises, "a score to minimise"),
            (!self.includes.is_empty(), "included files"),
            (
                self.tests.iter().any(|it| it.args.len() + it.files.len() > 0),
                "tests with arguments or files",
            ),
            (
                (1..self.tests.len()).any(|place| self.flags_at(place) != self.flags_at(0)),
                "validator flags that differ by test",
            ),
            (self.validators.len() > 1, "several output validators"),
            (files.any(|(name, _)| name.contains('/')), "folders inside its validator"),
        ];
        features.into_iter().find(|(has, _)| *has).map(|(_, feature)| feature)
    }

    fn flags_at(&self, place: usize) -> Vec<String> {
        let own = &self.tests[place].output_validator_args;
        let own =
            self.validators.first().map_or_else(|| own.split(), |it| own.for_program(it.name()));
        [self.metadata.validator_flags.clone(), own].concat()
    }

    fn settings_for_domjudge(&self, limits: Limits) -> String {
        let metadata = &self.metadata;
        let (key, kind) = match (metadata.is_interactive, metadata.passes > 1) {
            (true, true) => ("type", "pass-fail interactive multi-pass"),
            (true, false) => ("validation", "custom interactive"),
            (false, true) => ("validation", "custom multi-pass"),
            _ if self.validators.is_empty() => ("validation", "default"),
            _ => ("validation", "custom"),
        };
        let largest = self.tests.iter().flat_map(|it| &it.answer).map(|it| it.bytes).max();
        let usual = super::judging::USUAL_OUTPUT_BYTES.max(2 * largest.unwrap_or(0));
        let output = metadata.output_bytes.unwrap_or(usual).div_ceil(1 << 20);
        let mut yaml = yaml_line("name", &self.title) + &yaml_line(key, kind);
        let flags = self.flags_at(0).join(" ");
        yaml.extend((!flags.is_empty()).then(|| yaml_line("validator_flags", flags)));
        yaml += &format!("limits:\n  memory: {}\n  output: {output}\n", limits.memory_mib);
        yaml.extend(
            (metadata.passes > 1).then(|| yaml_line("  validation_passes", metadata.passes)),
        );
        yaml
    }
}
