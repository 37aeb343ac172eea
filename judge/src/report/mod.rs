//! A [`crate::run::Report`] as text or as a page. Nothing here runs a solution.
