//! What a check found, and how a terminal shows it.

use crate::package::Package;
use crate::package::scoring::code;
use crate::problem::Verdict;
use crate::sheet::{BOLD, DIM, Sheet, Tone, colour, paint};
use crate::text::{counted, one_line, printable, shortened};

const MOST_DETAIL_LINES: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Right,
    /// Worth a look, and no failure.
    Thin,
    Wrong,
    Skipped,
}

#[derive(Clone)]
pub struct Finding {
    kind: Kind,
    /// A clause, and on any further lines the evidence.
    pub text: String,
}

pub struct Row {
    pub name: String,
    pub language: String,
    pub is_right: bool,
    /// For each column that it reached: the first failure, and any points.
    pub cells: Vec<Option<(Verdict, Option<f64>)>>,
    pub verdict: Verdict,
    pub score: Option<f64>,
    pub seconds: f64,
}

#[derive(Default)]
pub struct Report {
    id: String,
    about: String,
    pub(super) findings: Vec<Finding>,
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Row>,
    /// In seconds, and whether it was given and not worked out.
    pub(super) time_limit: Option<(f64, bool)>,
    pub(super) margins: Vec<Finding>,
}

impl Finding {
    pub fn right(text: String) -> Finding {
        Finding { kind: Kind::Right, text }
    }

    pub fn thin(text: String) -> Finding {
        Finding { kind: Kind::Thin, text }
    }

    pub fn wrong(text: String) -> Finding {
        Finding { kind: Kind::Wrong, text }
    }

    pub fn skipped(text: String) -> Finding {
        Finding { kind: Kind::Skipped, text }
    }

    fn write(&self, sheet: &mut Sheet) {
        let mark = match self.kind {
            Kind::Right => mark(Tone::Good),
            Kind::Thin => mark(Tone::Fair),
            Kind::Wrong => mark(Tone::Bad),
            Kind::Skipped => paint(DIM, "-"),
        };
        let text = printable(&self.text);
        let mut lines =
            text.lines().filter(|line| !line.trim().is_empty()).map(|line| shortened(line, 400));
        sheet.line(format_args!("{mark} {}", lines.next().unwrap_or_default()));
        lines
            .take(MOST_DETAIL_LINES)
            .for_each(|line| sheet.line(format_args!("  {} {line}", paint(DIM, "│"))));
    }
}

impl Report {
    pub(super) fn of(package: &Package) -> Report {
        let (metadata, tests) = (&package.metadata, counted(package.tests.len(), "test"));
        let about = format!(
            "{} · {} · {} · {tests}",
            one_line(&package.title),
            metadata.version,
            metadata.kind()
        );
        Report { id: package.id.clone(), about, ..Report::default() }
    }

    /// For a package that does not even open.
    pub fn of_refusal(name: String, cause: String) -> Report {
        Report { id: name, findings: vec![Finding::wrong(cause)], ..Report::default() }
    }

    pub fn faults(&self) -> usize {
        self.findings.iter().chain(&self.margins).filter(|it| it.kind == Kind::Wrong).count()
    }

    fn headed(&self) -> Sheet {
        let (mut sheet, faults) = (Sheet::default(), self.faults());
        let (tone, result) = if faults == 0 {
            (Tone::Good, "nothing is wrong".into())
        } else {
            (Tone::Bad, counted(faults, "fault"))
        };
        sheet.margin_line(format_args!("{} {}: {result}", mark(tone), paint(BOLD, &self.id)));
        sheet
    }

    /// Only what is wrong.
    pub fn render_briefly(&self) -> String {
        let (mut sheet, all) = (self.headed(), self.findings.iter().chain(&self.margins));
        all.filter(|it| it.kind == Kind::Wrong).for_each(|finding| finding.write(&mut sheet));
        sheet.finish()
    }

    pub fn render(&self) -> String {
        let mut sheet = self.headed();
        if !self.about.is_empty() {
            sheet.line(paint(DIM, format_args!("Problem: {}", self.about)));
        }
        let of_kind = |kind| self.findings.iter().filter(move |it| it.kind == kind);
        sheet.gap();
        of_kind(Kind::Right).for_each(|finding| finding.write(&mut sheet));
        self.write_table(&mut sheet);
        if let Some((seconds, is_stated)) = self.time_limit {
            let origin = if is_stated { "" } else { ", worked out from the submissions" };
            sheet.heading(format_args!("Time limit: {seconds} s{origin}"));
            self.margins.iter().for_each(|finding| finding.write(&mut sheet));
        }
        for (title, kind) in [("Not checked", Kind::Skipped), ("Wrong", Kind::Wrong)] {
            of_kind(kind).take(1).for_each(|_| sheet.heading(title));
            of_kind(kind).for_each(|finding| finding.write(&mut sheet));
        }
        sheet.gap();
        sheet.finish()
    }

    fn write_table(&self, sheet: &mut Sheet) {
        let Some(first) = self.rows.first() else { return };
        let columns = self.columns.iter().map(String::as_str);
        let last = ["verdict", if first.score.is_some() { "score" } else { "" }, "slowest"];
        let titles = ["  submission", "language"].into_iter().chain(columns).chain(last);
        let mut rows = vec![Vec::from_iter(titles.map(|title| paint(DIM, title)))];
        for Row { name, language, is_right, cells, verdict, score, seconds } in &self.rows {
            let cell = |cell: &Option<(Verdict, Option<f64>)>| match *cell {
                None => paint(DIM, "·"),
                Some((Verdict::Accepted, Some(score))) => paint(colour(Tone::Good), score),
                Some((verdict, Some(score))) => {
                    paint(colour(Tone::Fair), format_args!("{} {score}", code(verdict)))
                }
                Some((verdict, None)) => {
                    paint(colour(tone(verdict == Verdict::Accepted)), code(verdict))
                }
            };
            let start = [format!("{} {name}", mark(tone(*is_right))), language.clone()];
            let end = [
                verdict.to_string(),
                score.map(|it| it.to_string()).unwrap_or_default(),
                format!("{seconds:.2} s"),
            ];
            rows.push(start.into_iter().chain(cells.iter().map(cell)).chain(end).collect());
        }
        sheet.gap();
        sheet.table(&format!("<<{}<>>", "<".repeat(self.columns.len())), &rows);
    }
}

fn tone(is_good: bool) -> Tone {
    if is_good { Tone::Good } else { Tone::Bad }
}

fn mark(tone: Tone) -> String {
    paint(colour(tone), tone.mark())
}
