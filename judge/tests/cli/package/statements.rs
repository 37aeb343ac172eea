//! Statements, in a handout and in a contest.

use super::{CURRENT, Package};
use crate::browser::Browser;
use crate::contest::host::Folder;
use crate::support::{stderr_of, stdout_of};
use std::fs;
use std::path::PathBuf;

const SVG: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" onload="top.ran = 1"/>"#;
const PDF: &str = "%PDF-1.1\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
    2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
    3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 72 72]>> endobj\ntrailer <</Root 1 0 R>>\n";
const WIDTHS: &str = "[...document.images].map(image => image.naturalWidth)";

/// The page, and what the judge said that it lacks.
fn handout(package: &Package) -> (PathBuf, String) {
    let out = package.scratch.path().join("out");
    let _ = fs::remove_dir_all(&out);
    (out.join("statement.html"), stderr_of(&mut package.judge("handout --task sum --out out"), 0))
}

#[test]
fn markdown_has_formulas_tables_pictures_constants_and_samples_in_their_places() {
    let package = Package::sum(&format!("{CURRENT}name: Sums & more\nconstants: {{most: 77}}"));
    package.test("sample/2", "<b> 4", "4").file("statement/a dot.svg", SVG);
    package.file("statement/problem.sv.md", "Summera");
    package.file(
        "statement/problem.en.md",
        "\u{feff}Add $a_1 \\le \\frac{ {{most}} }{2}$.[^1] <!-- trick -->\r\n\r\n{{nextsample}}\n# Then\n\n\
         | a | b |\n|--:|---|\n| $x$ | y |\n\n![a dot](a%20dot.svg)\n\n$$\\sum_{i=1}^n i$$\n\n[^1]: A note.",
    );
    let (page, lacks) = handout(&package);
    assert_eq!(lacks, "");
    assert!(!fs::read_to_string(&page).unwrap().contains("trick"));
    let browser = Browser::start();
    browser.open_file(&page);
    assert_eq!((browser.text("h1"), browser.text("mfrac mn")), ("Sums & more".into(), "77".into()));
    assert_eq!(
        (browser.count("h1"), browser.count("math"), browser.eval(WIDTHS)),
        (1, 3, [40].into())
    );
    assert_eq!(browser.eval("getComputedStyle(document.querySelector('td')).textAlign"), "right");
    assert_eq!(
        browser.eval("document.querySelector(document.querySelector('sup a').hash) !== null"),
        true
    );
    let text = browser.text(".statement");
    let place = |words| text.find(words).unwrap_or_else(|| panic!("no {words} in {text}"));
    assert!(place("1 2") < place("Then") && place("Then") < place("<b> 4"));
    browser.resize(375, 740);
    assert!(browser.fits_width());
    assert_eq!(browser.complaints(), [""; 0]);
}

#[test]
fn a_statement_runs_nothing_and_shows_no_file_but_its_own() {
    let package = Package::sum(CURRENT);
    let decoy = package.scratch.file("decoy.svg", "<svg>decoy 7000001</svg>");
    package.file("data/secret/2.svg", "<svg>7000001</svg>");
    package.file(
        "statement/problem.en.md",
        format!(
            "<script>ran = 1</script><img src=x onerror='ran = 1'><iframe src=a.html></iframe><style>*{{}}</style>\n\n\
             <form action=/sign-out><button>b</button></form><p id=clock style='position:fixed' class=bar>p</p>\n\n\
             [a](javascript:ran=1) [b](/sign-out) ![](http://127.0.0.1:9/a.png) ![]({}) ![](../../decoy.svg)\n\
             ![](../data/secret/2.svg) ![](link.svg) $\\text{{<img src=x onerror=ran=1>}}$ ${}$",
            decoy.display(),
            "{".repeat(1900) + &"}".repeat(1900),
        ),
    );
    std::os::unix::fs::symlink(&decoy, package.path.join("statement/link.svg")).unwrap();
    let (page, lacks) = handout(&package);
    assert_eq!(lacks.matches("is left out").count(), 6, "{lacks}");
    let browser = Browser::start();
    browser.open_file(&page);
    let active =
        "script, iframe, style, form, button, #clock, .bar, [style], [onerror], [src], [href]";
    assert_eq!(browser.count(&format!(".statement :is({active})")), 0);
    assert_eq!((browser.eval("typeof ran"), browser.complaints()), ("undefined".into(), vec![]));

    fs::remove_file(package.path.join("statement/problem.en.md")).unwrap();
    package.file(
        "statement/problem.en.tex",
        format!(
            "Text \\input{{{0}}} \\input{{../data/secret/2.in}} \\newcommand{{\\get}}{{\\input}} \\get{{{0}}} \\get{{{1}}}",
            decoy.display(),
            package.path.join("data/secret/2.in").display(),
        ),
    );
    let shown = fs::read_to_string(handout(&package).0).unwrap();
    assert!(shown.contains("<p>Text") && !shown.contains("7000001"));
}

#[test]
fn latex_has_the_formats_commands_and_says_what_it_leaves_out() {
    let package = Package::sum("constants: {most: 77, reply: NO}\nlimits: {time_limit: 1}");
    package.file("problem_statement/dot.svg", SVG).file("problem_statement/plot.pdf", PDF);
    package.file("problem_statement/part.tex", r"From a part. \constant{reply} % the trick");
    package.file(
        "problem_statement/problem.tex",
        r"\problemname{Sums} \illustration{0.3}{dot}{A \emph{dot}} Up to $10^{\constant{most}}$. \input{part}
        \includegraphics[width=0.5\textwidth]{plot.pdf} \begin{tikzpicture}\draw (0,0);\end{tikzpicture}
        \begin{Input} \begin{tabular}{lr} a & b \\ \end{tabular} \end{Input}",
    );
    let (page, lacks) = handout(&package);
    assert_eq!(lacks, "In the statement, a TikZ drawing is left out: save it as a picture.\n");
    assert!(stdout_of(&mut package.judge("check sum"), 1).contains("a TikZ drawing is left out"));
    let browser = Browser::start();
    browser.open_file(&page);
    assert_eq!(
        [".beside em", "msup > :last-child", ".statement h2"].map(|it| browser.text(it)),
        ["dot", "77", "Input"]
    );
    assert_eq!(browser.eval(WIDTHS), serde_json::json!([40, 150]));
    let text = browser.text("main");
    assert!(text.contains("From a part. NO") && !text.contains("trick"), "{text}");

    let mut bare = package.judge("handout --task sum --out bare");
    assert!(stderr_of(bare.env("PATH", "/nowhere"), 0).contains("apt install pandoc"));
    assert!(
        fs::read_to_string(package.scratch.path().join("bare/statement.html"))
            .unwrap()
            .contains("Up to")
    );
}

#[test]
fn a_contest_shows_the_statement_and_gives_its_pdf_and_its_handout() {
    let package = Package::sum(CURRENT);
    package.file("statement/problem.en.md", "Add $x^2$. ![](dot.svg) ![](gone.png)");
    package.file("statement/dot.svg", SVG).file("statement/problem.en.pdf", PDF);
    assert_eq!(fs::read_to_string(handout(&package).0.with_extension("pdf")).unwrap(), PDF);
    let folder = Folder::new();
    let served = folder.configure(&format!("tasks = [{:?}]", package.path)).serve();
    let [team, _, jury] = folder.clients(&served);
    let page =
        team.get("/tasks/sum").says(200, "<msup>").says(200, "src=\"data:image/svg+xml;base64,");
    assert!(!page.body.contains("gone.png"));
    jury.get("/tasks/sum").says(200, "gone.png");
    assert_eq!(team.get("/tasks/sum/statement.pdf").expect(200).body, PDF);
    team.get("/tasks/sum/handout.zip").says(200, "samples/1.in");
}
