//! The packages that `judge problem new` begins from.

use crate::bundle::Bundle;
use strum::{EnumString, VariantNames};

#[derive(Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    Batch,
    Interactive,
    Scored,
}

const BATCH: &[(&str, &str)] = files!("package/templates/batch":
    "problem.yaml", "statement/problem.en.md", "generators/seeded.py", "input_validators/validate.py",
    "data/sample/1.in", "data/sample/1.ans", "data/sample/2.in", "data/sample/2.ans",
    "data/secret/1-small/test_group.yaml", "data/secret/2-large/test_group.yaml",
    "data/secret/1-small/least.in", "data/secret/1-small/least.ans",
    "data/secret/1-small/shared-factor.in", "data/secret/1-small/shared-factor.ans",
    "submissions/submissions.yaml", "submissions/accepted/formula.py",
    "submissions/time_limit_exceeded/every_number.py", "submissions/wrong_answer/product.py"
);
const INTERACTIVE: &[(&str, &str)] = files!("memory/triples":
    "problem.yaml", "statement/problem.en.md", "generators/seeded.py", "input_validators/validate.py",
    "output_validator/__main__.py", "data/sample/1.in", "data/sample/1.interaction",
    "submissions/submissions.yaml", "submissions/accepted/remember.py",
    "submissions/accepted/look_first.py", "submissions/wrong_answer/gives_up.py"
);
const SCORED: &[(&str, &str)] = files!("package/templates/scored":
    "problem.yaml", "statement/problem.en.md", "generators/seeded.py", "input_validators/validate.py",
    "output_validator/__main__.py", "data/sample/1.in", "data/sample/1.ans",
    "submissions/submissions.yaml", "submissions/accepted/best.py", "submissions/accepted/greedy.py",
    "submissions/wrong_answer/everything.py"
);
const WITH_A_REFEREE: &[(&str, &str)] =
    files!("package/templates/referee": "output_validator/talk.py", "attachments/testing_tool.py");

/// All but its generated tests, and how many of those it is meant to have.
pub fn template(kind: Kind) -> (Bundle<'static>, u32) {
    let (own, tests) = match kind {
        Kind::Batch => (BATCH, 2),
        Kind::Interactive => (INTERACTIVE, 20),
        Kind::Scored => (SCORED, 20),
    };
    let (mut bundle, uuid) = (Bundle::default(), uuid::Uuid::new_v4().to_string());
    for (path, text) in own.iter().chain(WITH_A_REFEREE.iter().filter(|_| kind != Kind::Batch)) {
        bundle.text(*path, text.replace("uuid: UUID", &format!("uuid: {uuid}")));
    }
    if kind != Kind::Batch {
        // As links, they follow each change to the rules.
        bundle.link("attachments/referee.py", "../output_validator/__main__.py");
        bundle.link("attachments/talk.py", "../output_validator/talk.py");
    }
    if kind == Kind::Interactive {
        bundle.text("data/sample/1.ans", "");
        bundle.link("data/sample/1.in.download", "1.in");
        bundle.link("data/sample/1.ans.download", "1.ans");
    }
    (bundle, tests)
}
