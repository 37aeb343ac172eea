//! Several solutions: the ranking with its intervals, CSV, and a history of saved reports.

use super::{FORGETFUL, OPTIMAL, assert_says, command, command_in};
use crate::browser::Browser;
use crate::package::Package;
use crate::support::{Scratch, checkout, json_of, stderr_of, stdout_of};
use serde_json::json;

const TWIN: &str = "solutions/memory/accepted/play_optimal.c";
const CRASHES: &str = "solutions/memory/runtime-error/index_error.py";

#[test]
fn the_ranking_leads_and_says_which_neighbours_cannot_be_told_apart() {
    let line = format!("run {FORGETFUL} {CRASHES} {OPTIMAL} {TWIN} --games 40");
    let text = stdout_of(&mut command(&line), 1);
    assert!(text.starts_with("Ranking for memory\n"), "{text}");
    assert_says(&text, &format!("≈ {OPTIMAL} and {TWIN} cannot be told apart in 40 games."));
    assert_eq!(text.matches("cannot be told apart").count(), 1);
    let markdown = stdout_of(command(&line).args(["--format", "markdown"]), 1);
    assert!(markdown.find("Ranking for").unwrap() < markdown.find("| Solution |").unwrap());

    let report = json_of(command(&line).args(["--format", "json"]));
    let ranking = report["ranking"].as_array().unwrap();
    let summary = ranking.iter().map(|it| json!([it["place"], it["result"], it["told_apart"]]));
    assert_eq!(
        json!(Vec::from_iter(summary)),
        json!([[1, 2, null], [1, 3, false], [3, 0, true], [4, 1, null]])
    );
    let change = &json_of(&mut command(&format!(
        "compare {TWIN} {FORGETFUL} --games 40 --format json"
    )))["comparisons"][0]["change"];
    let gap = &ranking[2]["gap"];
    assert_eq!((&gap["mean"], &gap["interval"]), (&change["mean"], &change["interval"]));
    assert_says(&text, &format!("(+{:.3} to ", gap["interval"][0].as_f64().unwrap()));
}

#[test]
fn seeded_tests_of_a_package_rank_by_their_scores() {
    let package = Package::template("scored", 1);
    let line = "run sum/submissions/accepted/greedy.py sum/submissions/accepted/best.py --task sum --games 16";
    let report = json_of(&mut package.judge(&format!("{line} --format json --also csv=rows.csv")));
    let last = &report["ranking"][1];
    assert_eq!(
        (&last["result"], &last["place"], &last["told_apart"]),
        (&json!(0), &json!(2), &json!(true))
    );
    let mut rows = csv::Reader::from_path(package.scratch.path().join("rows.csv")).unwrap();
    let scores = Vec::from_iter(rows.records().map(|row| row.unwrap()[4].parse::<f64>().unwrap()));
    let lead = (scores[16..].iter().sum::<f64>() - scores[..16].iter().sum::<f64>()) / 16.0;
    assert!(scores.len() == 32 && (lead - last["gap"]["mean"].as_f64().unwrap()).abs() < 1e-9);
}

#[test]
fn csv_has_a_row_for_each_solution_and_test_and_no_formula() {
    let scratch = Scratch::new();
    scratch.file("=1+1.c", std::fs::read(checkout(OPTIMAL)).unwrap());
    scratch.file("broken.c", "int main(");
    let rows = stdout_of(
        &mut command_in(
            &scratch,
            "run =1+1.c broken.c --pairs 2 --dealer exhaustive --env K=1 --format csv",
        ),
        1,
    );
    let expected = "solution,task,test,verdict,score,measure,best,wasted,size,env,report
'=1+1.c,memory,exhaustive-2-0,accepted,,4,4,0,2,K=1,
'=1+1.c,memory,exhaustive-2-1,accepted,,6,6,0,2,K=1,
'=1+1.c,memory,exhaustive-2-2,accepted,,6,6,0,2,K=1,
broken.c,memory,,compile-error,,,,,,K=1,
";
    assert_eq!(rows, expected);
}

#[test]
fn saved_reports_in_order_are_a_history_that_a_solution_can_end() {
    let scratch = Scratch::new();
    let save = |name: &str, options: &str| {
        let mut run = command(&format!("run {options} --games 60 -o"));
        assert!(run.arg(scratch.path().join(name)).output().unwrap().status.code() < Some(2));
    };
    save("v1.json", &format!("{FORGETFUL} --env K=1 --env P=1"));
    save("v2.json", CRASHES);
    save("<b>v3.json", &format!("{FORGETFUL} --env K=5 --env P=3"));
    save("v4.json", &format!("{FORGETFUL} --env K=8 --env P=8"));
    let mut run =
        command_in(&scratch, "run v1.json v2.json '<b>v3.json' v4.json --also html=history.html");
    let text = stdout_of(run.arg(checkout(OPTIMAL)), 0);
    let changes = text.lines().skip(2).take(5).map(|line| line.rsplit(' ').next().unwrap());
    assert_eq!(Vec::from_iter(changes), ["–", "–", "better", "worse", "better"], "{text}");

    let browser = Browser::start();
    browser.open_file(&scratch.path().join("history.html"));
    let heights = browser
        .eval("[...document.querySelectorAll('.history circle')].map(it => -it.cy.baseVal.value)");
    let [first, third, fourth, now]: [f64; 4] = serde_json::from_value(heights).unwrap();
    assert!(now < third && third < first && first < fourth);
    assert_eq!(
        [".history .cross", ".history .mark.fair", ".history b", ".result"]
            .map(|it| browser.count(it)),
        [1, 1, 0, 1]
    );
    browser.resize(360, 700);
    assert!(browser.fits_width() && browser.complaints().is_empty());

    command_in(&scratch, "run v1.json v2.json").assert().code(1);
    save("other.json", &format!("{OPTIMAL} --seed 2"));
    assert_says(
        &stderr_of(&mut command_in(&scratch, "run v1.json other.json"), 2),
        "it has the seed 2, not 1",
    );
    let forged = stdout_of(&mut command_in(&scratch, "run v1.json --format gradescope"), 1);
    assert_says(&forged, "v1.json is no source file");
}
