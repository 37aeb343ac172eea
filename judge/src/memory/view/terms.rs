//! The words that a result uses, for someone who has only its page.

use crate::memory::game::{Dealer, GameId};
use crate::problem::{Lesson, Outcome};
use crate::text::counted;

pub const PAR: &str = "<b>Par</b> is the fewest flips in which best play could have finished, meeting \
    the cards in the same order. Each flip above par is <b>wasted</b>.";
const BOUND: &str = "A <b>flip</b> turns one card face up. <b>N</b> is the number of pairs in a \
    game, so <b>4N</b> flips is two for each card: 100 flips for 25 pairs.";
pub const MEANS: &str = "The <b>dealer</b> is how the cards were laid out: shuffled, in every \
    possible order (exhaustive), so as to take longest (adversary), or in a pattern. The \
    <b>optimum</b> is the mean of best play over all shuffles.";

pub fn paragraph(words: &str) -> String {
    format!("<p class=\"terms\">{words}</p>")
}

/// What stands under the groups and their points.
pub fn of_scoring() -> Lesson {
    Lesson { drawing: paragraph(&format!("{BOUND} {PAR}")), ..Lesson::default() }
}

/// What a game's name says.
pub fn of_game(id @ GameId { dealer, pairs, index }: GameId) -> String {
    let pairs = counted(pairs, "pair");
    let meaning = match dealer {
        Dealer::Shuffle => format!("{pairs}, in shuffle number {index}"),
        Dealer::Exhaustive => format!("{pairs}, in order number {index} of all that are possible"),
        Dealer::Adversary => format!("{pairs} in the order that takes longest"),
        Dealer::Paired => format!("{pairs}, each side by side"),
        Dealer::Repeated => format!("{pairs}, with the second half a repeat of the first"),
        Dealer::Mirrored => format!("{pairs}, with the second half a mirror of the first"),
        Dealer::Deck => format!("{pairs}, laid out by hand"),
    };
    format!("The game <b>{id}</b> has {meaning}.")
}

/// Where the waste has cost nothing.
pub fn of_free_waste(outcome: &Outcome) -> Option<String> {
    let words =
        "This waste cost no points: every group has full marks. Mend it only to play better.";
    (outcome.score? >= outcome.max_score).then(|| words.to_owned())
}
