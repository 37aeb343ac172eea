//! Opens a report that was saved as JSON.

use super::{Report, SCHEMA};
use crate::error::{Error, Result};
use crate::text;
use serde::Deserialize;
use std::path::Path;

/// Room for the largest run, several times over.
const MAX_BYTES: u64 = 1 << 30;

impl Report {
    /// Whether a path names a saved report and not a solution.
    pub fn is_saved_at(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    }

    pub fn load(path: &Path) -> Result<Report> {
        #[derive(Deserialize)]
        struct Versioned {
            schema: u32,
        }
        let (name, source) = (text::path_name(path), text::read(path, MAX_BYTES)?);
        let damaged = |cause: serde_json::Error| {
            Error::Input(format!(
                "{name} is damaged, or is no report of `judge run --format json`: {cause}"
            ))
        };
        let Versioned { schema } = serde_json::from_str(&source).map_err(damaged)?;
        if schema != SCHEMA {
            return Err(Error::Input(format!(
                "{name} has schema {schema}, and this judge reads schema {SCHEMA}: upgrade the judge"
            )));
        }
        serde_json::from_str(&source).map_err(damaged)
    }
}
