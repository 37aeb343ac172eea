//! Seeded programs that stand for a class's work, and disguised copies of them.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub const LANGUAGES: [&str; 8] = ["c", "cpp", "go", "java", "js", "kt", "py", "rs"];
const STATEMENTS: usize = 8;

/// Each function's statements: a condition, if any, and an assignment. `@0` to `@3` are names.
pub struct Program(Vec<Vec<(Option<String>, String)>>);

#[derive(Clone, Copy)]
pub struct Style {
    names: [&'static str; 5],
    is_rearranged: bool,
    is_padded: bool,
}

impl Style {
    pub const PLAIN: Style =
        Style { names: ["a", "b", "c", "d", "step"], is_rearranged: false, is_padded: false };
    pub const DISGUISED: Style = Style {
        names: ["größe", "sum", "a", "x_1", "helper"],
        is_rearranged: true,
        is_padded: false,
    };
    pub const PADDED: Style =
        Style { names: ["p", "q", "r", "s", "f"], is_rearranged: true, is_padded: true };
}

impl Program {
    pub fn new(seed: u64) -> Program {
        Program::with_functions(seed, 4)
    }

    pub fn with_functions(seed: u64, functions: usize) -> Program {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut pick =
            |choices: &[&'static str]| choices[random.next_u32() as usize % choices.len()];
        let (names, values) =
            (["@0", "@1", "@2", "@3"], ["@0", "@1", "@2", "@3", "0", "1", "2", "10"]);
        let (operators, tests) =
            (["+", "-", "*", "/", "%"], ["<", ">", "==", "!=", "", "", "", ""]);
        let mut statement = || {
            let [name, left, operator, right, next, last] =
                [&names[..], &values, &operators, &values, &operators, &values].map(&mut pick);
            let [tested, test, against] = [&names[..], &tests, &values].map(&mut pick);
            let condition = (!test.is_empty()).then(|| format!("{tested} {test} {against}"));
            (condition, format!("{name} = {left} {operator} {right} {next} {last}"))
        };
        Program((0..functions).map(|_| (0..STATEMENTS).map(|_| statement()).collect()).collect())
    }

    pub fn written(&self, extension: &str, style: Style) -> String {
        let padding =
            Program::with_functions(9000 + self.0[0][0].1.bytes().map(u64::from).sum::<u64>(), 2).0;
        let mut functions =
            Vec::from_iter(self.0.iter().chain(padding.iter().filter(|_| style.is_padded)));
        if style.is_rearranged {
            functions.reverse();
        }
        let head = match extension {
            "c" | "cpp" => "int @4#(int @0, int @1, int @2, int @3) {",
            "go" => "func @4#(@0, @1, @2, @3 int) int {",
            "java" => "static int @4#(int @0, int @1, int @2, int @3) {",
            "js" => "function @4#(@0, @1, @2, @3) {",
            "kt" => "fun @4#(): Int { var @0 = 1; var @1 = 1; var @2 = 1; var @3 = 1",
            "py" => "def @4#(@0, @1, @2, @3):",
            _ => "fn @4#(mut @0: i32, mut @1: i32, mut @2: i32, mut @3: i32) -> i32 {",
        };
        let mut text = String::new();
        for (number, statements) in functions.into_iter().enumerate() {
            text += &head.replace('#', &number.to_string());
            for (condition, assignment) in statements {
                text += &match (extension, condition, style.is_rearranged) {
                    ("py", Some(condition), true) => {
                        format!("\n\tif {condition}:  # \"why\n\t\t{assignment}")
                    }
                    ("py", Some(condition), false) => format!("\n\tif {condition}: {assignment}"),
                    ("py", None, _) => format!("\n\t{assignment}"),
                    (_, Some(condition), true) => {
                        format!(" if({condition}){{ /* it's so */\n{assignment};}}")
                    }
                    (_, Some(condition), false) => {
                        format!("\n    if ({condition}) {{ {assignment}; }}")
                    }
                    (_, None, _) => format!("\n    {assignment};"),
                };
            }
            text += if extension == "py" { "\n\treturn @0\n\n" } else { "\n    return @0;\n}\n\n" };
        }
        (0..)
            .zip(style.names)
            .fold(text, |text, (place, name)| text.replace(&format!("@{place}"), name))
    }
}
