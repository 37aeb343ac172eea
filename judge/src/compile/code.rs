//! The source files of one solution, and the one that it starts in.

use super::language::Family;
use super::source::Source;
use crate::text;

/// All in one language.
#[derive(Clone, Debug)]
pub struct Code {
    pub family: Family,
    pub sources: Vec<Source>,
    /// See [`super::Languages::keywords`].
    pub keywords: &'static [&'static str],
}

/// What the judge calls in a solution that is not a whole program.
#[derive(Clone, Copy)]
pub struct Callee {
    pub class: Option<&'static str>,
    pub function: &'static str,
}

impl Callee {
    pub fn is_in(self, source: &Source) -> bool {
        let Some(class) = self.class else { return source.defines(self.function).is_some() };
        let mut classes = regex!(r"\b(?:class|struct)\s+(\w+)").captures_iter(&source.code);
        source.has_word(self.function) && classes.any(|found| found[1] == *class)
    }
}

impl Code {
    pub fn looks_like_a_solution(&self) -> bool {
        self.any(|source| self.has_keyword(source))
    }

    /// The file that the solution starts in, or why that is unclear.
    pub fn entry(&self, callee: Option<Callee>) -> Result<&Source, String> {
        let is_script = matches!(self.family, Family::Python | Family::JavaScript | Family::Other);
        let has_usual_name = |source: &Source| {
            matches!(&*source.stem().to_lowercase(), "main" | "__main__" | "index" | "solution")
        };
        let clues: [&dyn Fn(&Source) -> bool; 5] = [
            &|source| !(is_script && callee.is_none() && self.any(|other| other.imports(source))),
            &|source| callee.map_or_else(|| source.has_main(), |callee| callee.is_in(source)),
            &|source| !source.stem().to_lowercase().contains("test"),
            &|source| self.has_keyword(source),
            &has_usual_name,
        ];
        let mut candidates: Vec<&Source> = self.sources.iter().collect();
        for clue in clues {
            if candidates.len() > 1 && candidates.iter().any(|source| clue(source)) {
                candidates.retain(|source| clue(source));
            }
        }
        if let [entry] = candidates[..] {
            return Ok(entry);
        }
        let names = candidates.iter().take(5).map(|one| text::one_line(&one.name));
        let names = Vec::from_iter(names).join(", ");
        Err(format!("the solution could start in any of {names}: keep one, or call it main"))
    }

    /// Whether it names anything that waits for a time.
    pub(super) fn may_set_timers(&self) -> bool {
        let words = ["leep", "Timer", "Timeout", "TimeUnit", "After", "Tick", "wait(", "park"];
        self.any(|source| words.iter().any(|word| source.code.contains(word)))
    }

    pub fn any(&self, test: impl Fn(&Source) -> bool) -> bool {
        self.sources.iter().any(test)
    }

    fn has_keyword(&self, source: &Source) -> bool {
        self.keywords.iter().any(|word| source.has_word(word) || source.literals.contains(word))
    }
}
