//! The message says what the evidence supports, and no more.

use crate::languages::ONE_PAIR;
use crate::support::*;

fn message(name: &str, source: &str, options: &[&str]) -> String {
    let options = [&["--task", "memory"], ONE_PAIR, options].concat();
    outcome(Scratch::new().file(name, source), &options)["message"].as_str().unwrap().to_owned()
}

fn assert_each_says(table: &[(&str, &str, &str)]) {
    for (name, source, expected) in table {
        let said = message(name, source, &[]);
        assert!(said.contains(expected), "{source}\n{said}");
        assert_eq!(said.contains("flush"), expected.contains("flush"), "{source}\n{said}");
    }
}

#[test]
fn only_a_program_that_does_not_flush_is_told_to() {
    let (end, more, flush) =
        ("end of its input", "more than the judge has sent", "flush is probably missing");
    assert_each_says(&[
        (
            "a.c",
            "#include <stdio.h>\nint n;\nint main() { scanf(\"%d \", &n); }",
            "`scanf` format on line 3",
        ),
        (
            "a.c",
            "#include <stdio.h>\nchar all[999];\nint main() { fread(all, 1, 999, stdin); }",
            "whole block",
        ),
        (
            "a.c",
            "#include <stdio.h>\nint n; // scanf(\"%d \")\nint main() { scanf(\"%d%d\", &n, &n); puts(\"\"); fflush(stdout); }",
            more,
        ),
        (
            "a.cpp",
            "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << \"faceup 1\\n\"; std::cin >> n >> n; }",
            more,
        ),
        (
            "a.cpp",
            "#include <iostream>\n#define endl '\\n'\nusing namespace std;\nint main() { int n; ios::sync_with_stdio(0); cin.tie(0); cin >> n; cout << \"faceup 1\" << endl; cin >> n; }",
            flush,
        ),
        ("a.py", "import sys\nlines = sys.stdin.readlines()", end),
        ("a.py", "input()\nprint('faceup 1')\ninput()\ninput()", more),
        (
            "a.py",
            "import sys\ninput = sys.stdin.readline\ninput()\nprint('faceup 1')\ninput()",
            flush,
        ),
        (
            "a.py",
            "input()\nprint('faceup 1\\nfaceup 2\\nmatched 1 2', end='')\ninput()\ninput()\ninput()",
            "end each move with a newline",
        ),
        ("a.kt", "fun main() { System.`in`.bufferedReader().readText() }", end),
        ("a.js", "const all = require('fs').readFileSync(0, 'utf8');", end),
        ("a.rs", "fn main() { std::io::read_to_string(std::io::stdin()); }", end),
        (
            "a.go",
            "package main\nimport (\"io\"; \"os\")\nfunc main() { io.ReadAll(os.Stdin) }",
            end,
        ),
        (
            "A.java",
            "class A { public static void main(String[] a) throws Exception { System.in.readAllBytes(); } }",
            end,
        ),
    ]);
}

#[test]
fn common_slips_are_named_with_their_line() {
    assert_each_says(&[
        ("a.py", "n = input('How many? ')\nprint('faceup 1')", "`How many?` on line 1 is a prompt"),
        (
            "a.cpp",
            "#include <iostream>\nint main() { int n; std::cout << \"n: \"; std::cin >> n; std::cout << \"faceup 1\\n\"; }",
            "`n:` on line 2 is a prompt",
        ),
        (
            "a.py",
            "def helper(): pass\ndef solve():\n    helper()\n    print('faceup', input())\nsolve\n",
            "Nothing calls its function `solve`, on line 2",
        ),
        (
            "a.js",
            "function go() { console.log('faceup 1'); }",
            "printed nothing. Nothing calls its function `go`",
        ),
        ("a.py", "print('faceup 50')", "N was 1 in this game"),
        (
            "a.c",
            "int puts(), exit();\nvoid main() { puts(\"faceup 1\\nfaceup 2\\nmatched 1 2\"); exit(7); }",
            "`void main` on line 2",
        ),
        (
            "a.c",
            "#include <windows.h>\nint main() {}",
            "`windows.h` on line 1 exists only on Windows",
        ),
        (
            "a.c",
            "int main() { int n;\nscanf_s(\"%d\", &n); }",
            "`scanf_s` on line 2 exists only on Windows",
        ),
        ("a.py", "import msvcrt", "`msvcrt` on line 1 exists only on Windows"),
        (
            "a.c",
            "#include <stdio.h>\nint main() { fputs(\"start\", fopen(\"log\", \"a\")); }",
            "may not write files",
        ),
        (
            "a.c",
            "#include <stdio.h>\nint main() { freopen(\"out.txt\", \"w\", stdout); puts(\"faceup 1\"); }",
            "`freopen` on line 2",
        ),
        (
            "a.js",
            "\nrequire('fs').writeFileSync('log', '');",
            "may not write files, as it does on line 2",
        ),
        (
            "A.java",
            "class A { public static void main(String[] a) throws Exception { new java.io.FileWriter(\"log\"); } }",
            "may not write files",
        ),
        ("a.py", "import subprocess\nsubprocess.run('true')", "threads but not processes"),
    ]);
}

#[test]
fn a_slip_that_is_not_the_cause_is_not_named() {
    for (name, source) in [
        ("a.py", "def log(): open('log', 'w')\n[][0]"),
        ("a.py", "if False: input('Number: ')\nprint('hello')"),
        ("a.c", "#ifdef _WIN32\n#include <conio.h>\n#endif\n#include <absent.h>"),
        ("a.py", "def main(): input()\nmain()"),
    ] {
        let said = message(name, source, &[]);
        let blames = |words| said.contains(words);
        assert!(
            !["write files", "prompt", "Windows", "Nothing calls"].into_iter().any(blames),
            "{said}"
        );
    }
}

#[test]
fn the_exception_and_its_line_are_in_the_message_where_feedback_allows() {
    for (name, source, culprit) in [
        (
            "a.py",
            "import json\ndef read():\n    return json.loads('{')\nread()",
            "JSONDecodeError on line 3",
        ),
        ("my bot.py", "try: 1 / 0\nexcept Exception: {}[1]", "KeyError on line 2"),
        ("a.js", "let cards;\n\ncards[0] = 1;", "TypeError on line 3"),
        (
            "A.java",
            "class A { public static void main(String[] a) {\nInteger.parseInt(\"x\"); } }",
            "NumberFormatException on line 2",
        ),
        ("my bot.kt", "fun main() {\n\"x\".toInt() }", "NumberFormatException on line 2"),
        ("a.pypy", "cards = []\ncards[0] = 1", "IndexError on line 2"),
        ("a.rs", "fn main() {\n    Vec::<u8>::new()[0];\n}", "a panic on line 2"),
        (
            "a.go",
            "package main\nfunc main() {\nvar cards []int\ncards[0] = 1 }",
            "index out of range on line 4",
        ),
        (
            "a.cpp",
            "#include <vector>\nint main() { std::vector<int>().at(0); }",
            "std::out_of_range. At `a.cpp:2` it uses an index or a key that is out of range",
        ),
        ("a.c", "#include <assert.h>\nint main() { assert(0); }", "a failed assertion on line 2"),
    ] {
        let [shown, withheld] =
            ["case", "verdict"].map(|level| message(name, source, &["--feedback", level]));
        assert_eq!(shown, format!("{withheld}: {culprit}"));
    }
    assert!(message("a.py", "\nif True print()", &[]).ends_with("SyntaxError on line 2"));
    assert!(message("a.c", "int main() {\nreturn x; }", &[]).ends_with("the first is on line 2"));
}
