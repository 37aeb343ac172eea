//! The names of the tasks.

use super::Rules;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

/// One of the problems that a solution can be judged on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(Display, EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Task {
    Memory,
    Ioi2010,
    FindPairs,
}

impl Task {
    /// The rules of the task's games, if it has games.
    pub fn rules(self) -> Option<Rules> {
        match self {
            Task::Memory => Some(Rules::Memory),
            Task::Ioi2010 => Some(Rules::Ioi2010),
            Task::FindPairs => None,
        }
    }
}
