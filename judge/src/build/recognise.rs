//! Tells from source code its task, its form and the file that it starts in.

use super::Form;
use super::language::Family;
use super::source::Source;
use crate::game::Task;
use crate::text;

pub const CLASS: &str = "OptimalMemoryGame";

/// The source files of one solution, all in one language.
#[derive(Clone, Debug)]
pub struct Code {
    pub family: Family,
    pub sources: Vec<Source>,
}

impl Code {
    pub fn evident_task(&self) -> Option<Task> {
        let claims_pairs = self.any(|source| source.calls("matched") || prints(source, "matched"));
        let flips = self.any(flips);
        let names = |task: &regex_lite::Regex| self.any(|source| task.is_match(&source.text));
        if self.any(has_class) {
            return Some(Task::FindPairs);
        }
        let may_be_function = |task| self.forms(task).contains(&Form::Function);
        match [Task::Ioi2010, Task::Memory]
            .into_iter()
            .find(|task| self.play_suits(*task) && may_be_function(*task))
        {
            Some(Task::Ioi2010) if !claims_pairs => Some(Task::Ioi2010),
            Some(_) => Some(Task::Memory),
            None if flips && !claims_pairs && names(regex!(r"(?i)ioi ?2010")) => {
                Some(Task::Ioi2010)
            }
            None if flips => Some(Task::Memory),
            None => names(regex!(r"(?i)find_?pairs|OptimalMemoryGame")).then_some(Task::FindPairs),
        }
    }

    /// The forms that the code may be in, the likelier first.
    pub fn forms(&self, task: Task) -> Vec<Form> {
        if self.has_adapter(task, Form::Class) && self.any(has_class) {
            return vec![Form::Class];
        }
        if !self.has_adapter(task, Form::Function) || !self.any(has_play) {
            return vec![Form::Protocol];
        }
        let is_program = self.any(|source| self.has_main(source));
        let calls = self.any(|source| source.calls("faceup"));
        match (is_program, calls, self.any(|source| prints(source, "faceup"))) {
            (true, true, true) if self.play_suits(task) => vec![Form::Protocol, Form::Function],
            (true, true, true) | (true, false, _) => vec![Form::Protocol],
            _ => vec![Form::Function],
        }
    }

    fn play_suits(&self, task: Task) -> bool {
        let takes_pairs = task == Task::Memory;
        self.any(|source| source.defines("play").is_some_and(|count| (count > 0) == takes_pairs))
    }

    pub fn has_adapter(&self, task: Task, form: Form) -> bool {
        let has_classes = matches!(self.family, Family::Cpp | Family::Java | Family::Python);
        match form {
            Form::Protocol => true,
            Form::Function => task != Task::FindPairs && (has_classes || self.family == Family::C),
            Form::Class => task == Task::FindPairs && has_classes,
        }
    }

    /// For code with no main program: why the function that it names is not called.
    pub fn why_uncalled(&self, task: Task) -> Option<&'static str> {
        let (name, rule) = match task {
            Task::FindPairs => (
                "findPairs",
                "`findPairs` is called only in a class `OptimalMemoryGame`, in C++, Java or Python",
            ),
            _ => {
                ("play", "`play` is called only as a free function in C, C++ or Python, or in Java")
            }
        };
        let is_program = self.any(|source| self.has_main(source));
        (!is_program && self.any(|source| source.has_word(name))).then_some(rule)
    }

    pub fn looks_like_a_solution(&self) -> bool {
        self.any(mentions_a_task)
    }

    /// Whether a solution in this form could start in that file.
    pub fn starts_in(&self, source: &Source, form: Form) -> bool {
        match form {
            Form::Protocol => self.has_main(source),
            Form::Function => has_play(source),
            Form::Class => has_class(source),
        }
    }

    /// The file that the solution starts in, or why that is unclear.
    pub fn entry(&self, form: Form) -> Result<&Source, String> {
        let is_script = matches!(self.family, Family::Python | Family::JavaScript | Family::Other);
        let has_usual_name = |source: &Source| {
            matches!(&*source.stem().to_lowercase(), "main" | "__main__" | "index" | "solution")
        };
        let clues: [&dyn Fn(&Source) -> bool; 5] = [
            &|source| !(is_script && form == Form::Protocol && self.is_imported(source)),
            &|source| self.starts_in(source, form),
            &|source| !source.stem().to_lowercase().contains("test"),
            &mentions_a_task,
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
        let names: Vec<_> =
            candidates.iter().take(5).map(|one| text::one_line(&one.name)).collect();
        Err(format!(
            "the solution could start in any of {}: keep one, or call it main",
            names.join(", ")
        ))
    }

    fn is_imported(&self, source: &Source) -> bool {
        let others = self.sources.iter().filter(|other| other.name != source.name);
        let lines = others.flat_map(|other| other.text.lines());
        let imports = lines.filter(|line| line.contains("import") || line.contains("require"));
        imports
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-')))
            .any(|word| word == source.stem())
    }

    pub fn has_main(&self, source: &Source) -> bool {
        let any_word = |words: &[&str]| words.iter().any(|word| source.has_word(word));
        match self.family {
            Family::Python => {
                any_word(&["__name__", "input", "stdin", "open", "read", "fileinput"])
            }
            Family::JavaScript => any_word(&["stdin", "readSync", "readFileSync"]),
            Family::Other => source.has_word("main"),
            _ => source.defines("main").is_some(),
        }
    }

    fn any(&self, test: impl Fn(&Source) -> bool) -> bool {
        self.sources.iter().any(test)
    }
}

fn has_play(source: &Source) -> bool {
    source.defines("play").is_some()
}

fn has_class(source: &Source) -> bool {
    source.has_word("findPairs")
        && regex!(r"\b(?:class|struct)\s+OptimalMemoryGame\b").is_match(&source.code)
}

fn prints(source: &Source, word: &str) -> bool {
    source.literals.contains(word)
}

fn flips(source: &Source) -> bool {
    source.calls("faceup") || prints(source, "faceup")
}

fn mentions_a_task(source: &Source) -> bool {
    flips(source) || source.has_word("findPairs") || source.has_word("find_pairs")
}
