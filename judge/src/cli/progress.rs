//! The progress bar. It draws on standard error, and only if that is a terminal.

use crate::problem::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub struct Bar(ProgressBar);

impl Bar {
    /// Shows "building" until something is planned, and clears itself when dropped.
    pub fn new(label: &str) -> Bar {
        let bar = ProgressBar::new(0).with_style(style("{prefix:.bold}  building…"));
        let bar = bar.with_prefix(label.to_owned()).with_finish(ProgressFinish::AndClear);
        bar.tick();
        Bar(bar)
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .progress_chars("━╸─")
}

impl Progress for Bar {
    fn planned(&self, count: usize) {
        self.0.set_style(style("{prefix:.bold}  {wide_bar:.green/dim} {human_pos}/{human_len}"));
        self.0.inc_length(count as u64);
    }

    fn note(&self, text: &str) {
        self.0.suspend(|| super::terminal::note(&crate::text::defused(text)));
    }

    fn judged(&self, count: usize) {
        self.0.inc(count as u64);
    }
}
