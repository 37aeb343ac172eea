//! Reports and replays as self-contained pages.
