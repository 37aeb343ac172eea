//! Draws a test: its input, the first difference, the dialogue and the validator's words.
//!
//! A saved report may come from anyone, so all text is cleaned and bounded here.

use super::judging::{Evidence, Excerpt, Said, Speaker};
use super::record::{Record, Shown};
use super::tokens::Place;
use crate::problem::{Lesson, Medium, Verdict, View};
use crate::sheet::{ACCENT, DIM, Sheet, Tone, colour, paint};
use crate::text::{counted, printable, sentence, shortened};
use askama::Template;

pub const STYLE: &str = asset!("pages/package/test.css");

const LONGEST_LINE: usize = 200;
const MOST_LESSONS: usize = 3;
/// How many lines of each text are shown.
const OF_SECRET: usize = 12;
const OF_PUBLIC: usize = 60;
const OF_REPLAY: usize = 2000;

struct Panel {
    title: String,
    /// It belongs beside its neighbours that say so too.
    is_half: bool,
    /// Of what is marked.
    tone: Tone,
    lines: Vec<Line>,
}

#[derive(Default)]
struct Line {
    label: String,
    text: String,
    marked: String,
    rest: String,
    is_reply: bool,
    /// It was written for debugging.
    is_aside: bool,
}

#[derive(Template)]
#[template(path = "package/test.html", config = ".config/askama.toml")]
struct Drawing<'a> {
    panels: &'a [Panel],
}

pub fn lessons(record: &Record, view: View) -> Vec<Lesson> {
    let failure = view.outcome.failure.as_ref();
    if view.outcome.verdict == Verdict::CompileError {
        return failure.map(Lesson::of_failure).into_iter().collect();
    }
    let lesson = |test: &Shown| {
        let is_blamed = failure.is_some_and(|it| it.test.as_ref() == Some(&test.name));
        let has_failed = test.verdict != Verdict::Accepted;
        let kind = if has_failed { "Failing test" } else { "Test" };
        let secrecy = if test.concealed && !test.public { ", which is secret" } else { "" };
        let pass = test.evidence.pass.map(|pass| format!(", in pass {pass}")).unwrap_or_default();
        Lesson {
            title: format!("{kind}: {}{secrecy}{pass}", test.name),
            drawing: draw(test, if test.public { OF_PUBLIC } else { OF_SECRET }, view),
            why: (!test.message.is_empty() && !is_blamed).then(|| sentence(&test.message)),
            shows_failure: is_blamed,
            repeat: (!test.message.is_empty()).then(|| ("To repeat this test", test.name.clone())),
            ..Lesson::default()
        }
    };
    record.package.shown.iter().take(MOST_LESSONS).map(lesson).collect()
}

pub fn replay(test: &Shown, view: View) -> (String, String) {
    let mut drawing = draw(test, OF_REPLAY, view);
    if view.medium == Medium::Terminal && !is_blamed(test, view) {
        let tone = if test.verdict == Verdict::Accepted { Tone::Good } else { Tone::Bad };
        let mut sheet = Sheet::default();
        sheet.margin_line("");
        sheet.margin_line(paint(
            colour(tone).bold(),
            format_args!("{} {}", tone.mark(), test.verdict),
        ));
        sheet.remark(tone, &sentence(&clean(&test.message.replace('\n', " "))));
        drawing += &sheet.finish();
    }
    (test.verdict.to_string(), drawing)
}

fn is_blamed(test: &Shown, view: View) -> bool {
    view.outcome.failure.iter().any(|failure| failure.test.as_ref() == Some(&test.name))
}

fn draw(test: &Shown, most: usize, view: View) -> String {
    let Evidence {
        input,
        answer,
        output,
        difference,
        dialogue,
        stderr,
        team_message,
        judge_message,
        ..
    } = &test.evidence;
    let words =
        |title, text: &Option<String>| Some(Panel::new(title, lines_of(text.as_ref()?, most)));
    let file = |title, file: &Option<Excerpt>| Some(of_file(title, file.as_ref()?, most));
    let half = |panel: Option<Panel>| panel.map(|panel| Panel { is_half: true, ..panel });
    let mut panels = vec![words("About this test", &test.description)];
    if output.is_none() {
        panels.push(file("The validator's input", input));
        panels.extend(input.is_some().then(|| {
            file("The validator's answer file", answer)
                .filter(|_| answer.as_ref().is_some_and(|it| it.bytes > 0))
        }));
        panels.extend((!test.concealed || test.public).then(|| Some(of_dialogue(dialogue, most))));
    } else {
        panels.push(file("Input", input));
    }
    if let Some(difference) = difference {
        panels.push(half(Some(of_place(
            "First difference: its output",
            &difference.output,
            Tone::Bad,
        ))));
        panels.push(half(Some(of_place("The answer there", &difference.answer, Tone::Good))));
    }
    // A short text is all in sight around its difference.
    let is_long =
        |file: &Option<Excerpt>| file.as_ref().is_some_and(|it| it.text.lines().count() > 3);
    if output.is_some()
        && (difference.is_none() || (most > OF_SECRET && (is_long(output) || is_long(answer))))
    {
        panels.extend([half(file("Its output", output)), half(file("The answer", answer))]);
    }
    panels.push(words("The validator's message", team_message));
    panels.push(words("The validator's message to the judges", judge_message));
    panels.push(words("Hint", &test.hint));
    // That of the test which decided the verdict is shown with the failure.
    let last_line = stderr.as_ref().and_then(|text| text.trim_end().lines().next_back());
    let is_shown = is_blamed(test, view) || last_line == test.last_print();
    panels.push(words("Standard error", stderr).filter(|_| !is_shown));
    let panels = Vec::from_iter(panels.into_iter().flatten());
    match view.medium {
        Medium::Page => Drawing { panels: &panels }.to_string(),
        Medium::Terminal => for_terminal(&panels),
    }
}

fn for_terminal(panels: &[Panel]) -> String {
    let mut sheet = Sheet::default();
    for Panel { title, tone, lines, .. } in panels {
        let width = lines.iter().map(|line| line.label.len()).max().unwrap_or(0);
        sheet.margin_line("");
        sheet.line(paint(DIM, title));
        for Line { label, text, marked, rest, is_reply, is_aside } in lines {
            let gutter =
                paint(DIM, format_args!("{label:>width$}{}│", if width > 0 { " " } else { "" }));
            let style = is_reply.then_some(ACCENT).or(is_aside.then_some(DIM));
            let text = style.map_or(text.clone(), |style| paint(style, text));
            let marked =
                (!marked.is_empty()).then(|| paint(colour(*tone).bold().underline(), marked));
            sheet.line(format_args!("{gutter} {text}{}{rest}", marked.unwrap_or_default()));
        }
    }
    sheet.finish()
}

impl Panel {
    fn new(title: &str, lines: Vec<Line>) -> Panel {
        Panel { title: title.into(), is_half: false, tone: Tone::Fair, lines }
    }
}

impl Line {
    fn of(text: &str) -> Line {
        Line { text: clean(text), ..Line::default() }
    }
}

fn clean(text: &str) -> String {
    shortened(&printable(text), LONGEST_LINE)
}

fn lines_of(text: &str, most: usize) -> Vec<Line> {
    let mut lines = Vec::from_iter(text.trim_end().lines().take(most + 1).map(Line::of));
    lines.iter_mut().skip(most).for_each(|line| *line = Line::of("…"));
    lines
}

fn of_file(title: &str, file: &Excerpt, most: usize) -> Panel {
    let lines = lines_of(&file.text, most);
    let is_cut = lines.len() > most
        || (file.text.len() as u64) < file.bytes
        || file.text.lines().any(|line| line.len() > LONGEST_LINE);
    match file.bytes {
        0 => Panel::new(&format!("{title}: empty"), lines),
        bytes if is_cut => {
            Panel::new(&format!("{title}: the start of {}", counted(bytes, "byte")), lines)
        }
        _ => Panel::new(title, lines),
    }
}

fn of_place(title: &str, place: &Place, tone: Tone) -> Panel {
    const MOST: usize = 3;
    let mut before = Vec::from_iter(place.before.rsplit('\n').take(MOST));
    let mut after = place.after.split('\n').take(MOST);
    let marked = match &*place.token {
        "" if place.after.is_empty() => "(the end)".into(),
        "" => "‸".into(),
        token if token.trim().is_empty() || printable(token) != token => {
            clean(&token.escape_debug().to_string().replace(' ', "␣"))
        }
        token => clean(token),
    };
    let own = Line {
        marked,
        rest: clean(after.next().unwrap_or_default()),
        ..Line::of(before.remove(0))
    };
    let first = place.line.saturating_sub(before.len() as u64);
    let later = Vec::from_iter(after);
    let later = later.strip_suffix(&[""]).unwrap_or(&later).iter().map(|line| Line::of(line));
    let lines = before.into_iter().rev().map(Line::of).chain([own]).chain(later);
    let numbered =
        |(index, line)| Line { label: first.saturating_add(index as u64).to_string(), ..line };
    Panel { tone, ..Panel::new(title, lines.enumerate().map(numbered).collect()) }
}

/// Its end tells more than its start.
fn of_dialogue(dialogue: &[Said], most: usize) -> Panel {
    let line = |said: &Said| match said.by {
        Speaker::Solution => Line { label: "solution".into(), ..Line::of(&said.line) },
        Speaker::Validator => {
            Line { label: "validator".into(), is_reply: true, ..Line::of(&said.line) }
        }
        Speaker::Debug => Line { label: "stderr".into(), is_aside: true, ..Line::of(&said.line) },
        Speaker::Gap => Line::of("…"),
    };
    let mut lines = Vec::from_iter(dialogue.iter().map(line));
    let (first, last) = (most / 3, most + 1);
    if lines.len() > first + last + 1 {
        lines.splice(first..lines.len() - last, [Line::of("…")]);
    }
    Panel::new(
        if lines.is_empty() { "Dialogue: neither side said anything" } else { "Dialogue" },
        lines,
    )
}
