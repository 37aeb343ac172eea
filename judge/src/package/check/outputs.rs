//! Tries the output validator on the outputs that it must accept, and those that it must reject.

use super::report::Finding;
use crate::error::{Blame, Result};
use crate::package::judging::{Station, validate};
use crate::package::read::{DataFile, Test, read_checks};
use crate::package::timing::Examiner;
use crate::package::tokens::compare;
use crate::text::counted;

pub fn check(examiner: &Examiner) -> Result<Vec<Finding>> {
    let (package, programs) = (examiner.package, examiner.validators()?);
    let (tree, metadata) = (&package.tree, &package.metadata);
    if metadata.is_interactive || metadata.passes > 1 {
        return Ok(Vec::new());
    }
    let own = [
        read_checks(tree, metadata, "valid_output")?,
        read_checks(tree, metadata, "invalid_output")?,
    ];
    let mut findings = Vec::new();
    let mut cases: Vec<(&Test, &DataFile, bool)> = Vec::new();
    for (tests, is_valid) in own.iter().zip([true, false]) {
        for test in tests {
            match &test.output {
                Some(output) => cases.push((test, output, is_valid)),
                None => findings.push(Finding::wrong(format!("data/{}.out is missing", test.name))),
            }
        }
    }
    // What a statement shows as right must be.
    let has = |test: &Test, ending| tree.has(&format!("data/{}.{ending}", test.name));
    let samples = package
        .tests
        .iter()
        .filter(|it| it.name.starts_with("sample/") && !has(it, "ans.statement"));
    cases.extend(
        samples.filter_map(|test| {
            Some((test, test.output.as_deref().or(test.answer.as_deref())?, true))
        }),
    );

    let station = |(sources, program)| Station::new(package, sources, program, None);
    let mut stations =
        package.validators.iter().zip(programs).map(station).collect::<Result<Vec<_>>>()?;
    for &(test, output, is_valid) in &cases {
        let objection = match &test.answer {
            Some(answer) if stations.is_empty() => {
                let found = compare(output.open()?, answer.open()?, test.flags(metadata)?);
                found.blame_host("cannot read a test")?.map(|difference| difference.cause)
            }
            _ => {
                stations.iter_mut().try_for_each(Station::reset)?;
                let judgement = validate(&mut stations, test, None, output.open()?)?;
                (!judgement.accepts)
                    .then(|| judgement.judge_message.or(judgement.team_message).unwrap_or_default())
            }
        };
        findings.extend(
            match (objection, is_valid) {
                (Some(why), true) => Some(format!(
                    "the output validator rejects the right output of {}\n{why}",
                    test.name
                )),
                (None, false) => Some(format!("the output validator accepts {}", test.name)),
                _ => None,
            }
            .map(Finding::wrong),
        );
    }
    let is_telling = !stations.is_empty() || own.iter().any(|tests| !tests.is_empty());
    if findings.is_empty() && is_telling && !cases.is_empty() {
        findings.push(Finding::right(format!(
            "the output validator judges {} rightly",
            counted(cases.len(), "known output")
        )));
    }
    Ok(findings)
}
