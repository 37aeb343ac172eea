//! Constants that are written in place.

/// A fixed pattern, compiled at its first use.
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("a valid pattern"));
        &*COMPILED
    }};
}

/// The text of a file under `judge/assets`.
macro_rules! asset {
    ($($part:expr),+) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/judge/assets/", $($part),+))
    };
}

/// An error that blames the user's input, worded as `format!` would.
macro_rules! refuse {
    ($($words:tt)+) => {
        Err($crate::error::Error::Input(format!($($words)+)))
    };
}

/// The paths and texts of files in a folder of assets.
macro_rules! files {
    ($folder:literal: $($path:literal),+) => { &[$(($path, asset!($folder, "/", $path))),+] };
}
