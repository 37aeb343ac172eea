//! Which of a problem's tests are judged.

use serde::Serialize;
use serde_json::{Value, json};
use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

/// The seed of a run that names none.
pub const DEFAULT_SEED: u64 = 1;

/// With the seed, it is enough to repeat the tests.
#[derive(Clone, Debug, Serialize)]
pub struct Plan(pub Arc<dyn Selection>);

/// One kind of problem's way to choose tests. In JSON it has a `kind`.
pub trait Selection: erased_serde::Serialize + Any + Debug + Send + Sync {
    fn is_scored(&self) -> bool;
    fn describe(&self) -> String;
    /// The one problem that it can be for.
    fn task(&self) -> Option<&str> {
        None
    }
}

erased_serde::serialize_trait_object!(Selection);

/// The standard plan, or a saved one whose problem is not at hand.
impl Selection for Value {
    fn is_scored(&self) -> bool {
        self["kind"] == "standard"
    }

    fn describe(&self) -> String {
        if self.is_scored() { "the standard suite" } else { "chosen tests" }.to_owned()
    }
}

impl Default for Plan {
    fn default() -> Plan {
        Plan(Arc::new(json!({ "kind": "standard" })))
    }
}

impl PartialEq for Plan {
    fn eq(&self, other: &Plan) -> bool {
        serde_json::to_vec(self).ok() == serde_json::to_vec(other).ok()
    }
}
