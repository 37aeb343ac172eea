//! The testing tool for a problem whose samples are pairs of files.

use crate::bundle::Bundle;
use serde::Serialize;

/// What `testing_tool.py` reads from `samples/tests.json`.
#[derive(Serialize)]
pub struct SampleTool {
    pub cpu_seconds: f64,
    /// Only the problem's own validator can tell whether an output is right.
    pub needs_validator: bool,
    pub is_dialogue: bool,
    pub tests: Vec<SampleTest>,
}

/// It has `samples/NAME.in` and `samples/NAME.ans`.
#[derive(Default, Serialize)]
pub struct SampleTest {
    pub name: String,
    pub args: Vec<String>,
    /// As the package format's default validator takes them.
    pub flags: Vec<String>,
}

impl SampleTool {
    pub fn add_to(&self, bundle: &mut Bundle) {
        bundle.script("testing_tool.py", asset!("handout/testing_tool.py"));
        let settings = serde_json::to_string_pretty(self).expect("it is plain data");
        bundle.text("samples/tests.json", settings + "\n");
    }
}
