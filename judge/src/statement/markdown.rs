//! CommonMark with tables, footnotes and formulas.

use crate::error::{Blame, Error, Result};
use crate::text::excerpt;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, Options, Parser, html};
use std::thread;

const LONGEST_FORMULA: usize = 4000;
/// Enough for the longest formula, if all of it is nesting.
const STACK_BYTES: usize = 256 << 20;

/// Also says which formulas are shown as their source. The HTML is not yet safe.
pub fn to_html(text: &str) -> Result<(String, Vec<String>)> {
    thread::scope(|scope| {
        let started = thread::Builder::new().stack_size(STACK_BYTES);
        let started = started.spawn_scoped(scope, || convert(text));
        started.blame_host("cannot start a thread")?.join().map_err(|_| Error::own_fault())
    })
}

fn convert(text: &str) -> (String, Vec<String>) {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_MATH;
    let converter =
        LatexToMathML::new(MathCoreConfig::default(), Vec::new()).expect("there are no macros");
    let (mut page, mut omissions) = (String::new(), Vec::new());
    let events = Parser::new_ext(text, options).map(|event| {
        let (source, display) = match event {
            Event::InlineMath(source) => (source, MathDisplay::Inline),
            Event::DisplayMath(source) => (source, MathDisplay::Block),
            other => return other,
        };
        let convert = || converter.convert_with_local_state(&source, display).ok();
        match (source.len() <= LONGEST_FORMULA).then(convert).flatten() {
            Some(formula) => Event::InlineHtml(formula.mathml.into()),
            None => {
                omissions.push(format!("the formula `{}` is shown as written", excerpt(&*source)));
                Event::Code(source)
            }
        }
    });
    html::push_html(&mut page, events);
    (page, omissions)
}
