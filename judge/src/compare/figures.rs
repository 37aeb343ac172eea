//! What a paired test found, in words.

use super::scores::ScoreChange;
use crate::problem::{Change, FALSE_ALARM_RATE, Terms};
use crate::text::{counted, decimal, number, signed};

type Facts = Vec<(String, String)>;

/// What a paired test found, whatever it was of.
struct Finding {
    tests: [usize; 3],
    mean: f64,
    interval: Option<(f64, f64)>,
    significance: String,
    detectable: Option<f64>,
}

pub fn waste_facts(change: &Change<String>, tolerance: f64, terms: Terms) -> Facts {
    let Terms { test, unit, .. } = terms;
    let significance = match change.old_wasted {
        0 if tolerance > 0.0 => {
            "the old one wasted nothing, so any waste over the tolerance fails".into()
        }
        0 => "the old one wasted nothing, so any waste fails".into(),
        _ => significance(change.p_value),
    };
    let [old, new] = [change.old_wasted, change.new_wasted].map(number);
    let totals =
        (format!("wasted {unit}s"), format!("{old} → {new} in {}", counted(change.games, test)));
    let Change { games, worse_games, better_games, mean, interval, .. } = *change;
    let tests = [games, worse_games, better_games];
    let finding =
        Finding { tests, mean, interval, significance, detectable: Some(change.detectable) };
    [vec![totals], finding.facts(tolerance, unit, test)].concat()
}

/// The change is in points as the user counts them, and not as a loss.
pub fn score_facts(change: &ScoreChange, tolerance: f64) -> Facts {
    let ScoreChange { tests, worse_tests, better_tests, old_mean, new_mean, detectable, .. } =
        *change;
    let means =
        format!("{} → {} in {}", decimal(old_mean), decimal(new_mean), counted(tests, "test"));
    let mean = new_mean - old_mean;
    let interval =
        change.interval.map(|(low, high)| (mean - (high - low) / 2.0, mean + (high - low) / 2.0));
    let (tests, significance) = ([tests, worse_tests, better_tests], significance(change.p_value));
    let finding = Finding { tests, mean, interval, significance, detectable };
    [vec![("mean score".into(), means)], finding.facts(tolerance, "point", "test")].concat()
}

fn significance(p_value: f64) -> String {
    let value = if p_value < 0.0001 { "< 0.0001".into() } else { format!("= {p_value:.4}") };
    format!("p {value} (paired sign-flip test, false alarms at most {}%)", 100.0 * FALSE_ALARM_RATE)
}

impl Finding {
    fn facts(self, tolerance: f64, unit: &str, test: &str) -> Facts {
        let ([tests, worse, better], each) = (self.tests, format!("{unit}s a {test}"));
        let interval = match self.interval {
            Some((low, high)) => format!("98% interval {} to {}", signed(low), signed(high)),
            None => format!("too few {test}s for an interval"),
        };
        let mut facts = vec![
            (format!("{test}s"), format!("{} worse, {} better", number(worse), number(better))),
            ("change".into(), format!("{} {each}, {interval}", signed(self.mean))),
            ("test".into(), self.significance),
        ];
        facts
            .extend((tolerance > 0.0).then(|| ("tolerance".into(), format!("{tolerance} {each}"))));
        facts.extend(self.detectable.map(|loss| {
            let (tests, loss) = (counted(tests, test), decimal(loss + tolerance));
            (
                "sensitivity".into(),
                format!("{tests} would show a loss of {loss} {each} 9 times in 10"),
            )
        }));
        facts
    }
}
