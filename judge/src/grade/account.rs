//! How a grade came about, in words for its student.

use super::record::{Grade, Mark};
use crate::markup::prose;
use crate::report::points;
use crate::table::inert;
use crate::text::sentence;

impl Grade {
    /// A sentence for each step from the judge's score to the grade. None if there is no step.
    pub fn account(&self) -> Vec<String> {
        let (lateness, decision) = (&self.lateness, &self.decision);
        let time = |time: jiff::civil::DateTime| time.strftime("%F %R").to_string();
        let cost = match self.late_loss {
            0.0 => "which costs nothing".to_owned(),
            loss => format!("which costs {} points", points(loss)),
        };
        let due = lateness
            .due
            .map_or("the due time".into(), |due| format!("the due time, {}", time(due)));
        let late = match lateness.amount() {
            _ if lateness.past_cut_off => Some(format!("It came after the cut-off, {cost}.")),
            amount => amount.map(|amount| format!("It came {amount} after {due}, {cost}.")),
        };
        let extension = decision.due.filter(|_| late.is_none());
        let steps = [
            self.judge_score
                .filter(|_| self.is_adjusted())
                .map(|it| format!("The judge's score is {}.", points(it))),
            extension.map(|due| format!("Your teacher has set your due time to {}.", time(due))),
            late,
            decision.points.map(|it| format!("Your teacher has set the score to {}.", points(it))),
            decision.bonus.map(|bonus| {
                let verb = if bonus < 0.0 { "taken off" } else { "added" };
                format!("Your teacher has {verb} {}.", points(bonus.abs()))
            }),
        ];
        steps.into_iter().flatten().collect()
    }

    pub fn is_adjusted(&self) -> bool {
        self.score != self.judge_score || self.decision.points.is_some()
    }

    /// For a platform's field of comments, which holds HTML.
    pub fn as_comment(&self, max_score: f64) -> String {
        let of_task = |mark: &Mark| {
            let lost = mark.groups.iter().filter(|group| group.score < group.max_score);
            let lost = Vec::from_iter(lost.map(|group| format!("{}: {}", group.name, group.note)));
            let cause =
                if mark.message.is_empty() { lost.join("; ") } else { mark.message.clone() };
            format!("{}: {}. {}", mark.task, mark.verdict, sentence(&cause))
        };
        let score = self.score.map(|it| format!("Score: {} of {}.", points(it), points(max_score)));
        let comment = self.decision.comment.iter().flat_map(|it| it.lines()).map(str::to_owned);
        let lines = score
            .into_iter()
            .chain(self.tasks.iter().map(of_task))
            .chain(self.account())
            .chain(comment);
        let lines = Vec::from_iter(lines.map(|line| prose(line.trim()).0));
        inert(&format!("<p>{}</p>", lines.join("<br>"))).into_owned()
    }
}
