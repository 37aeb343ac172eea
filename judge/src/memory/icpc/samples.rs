//! The public tests. None comes from the seed, and none shows a strategy.

use super::Export;
use super::game_test::{Award, GameTest, Goal};
use super::groups::{Group, Test};
use crate::error::{Blame, Result};
use crate::memory::game::findpairs::Known;
use crate::memory::game::referee::IOI_PAIRS;
use crate::memory::game::{Deal, Deck, Move, Rules};
use crate::memory::statement::sample_cases;
use crate::memory::{Case, dialogue::Dialogue};
use crate::problem::Conversation;

const FAILED: &str = "cannot make the sample tests";

pub(super) fn group(export: &Export) -> Result<Group> {
    let tests = match export.task.rules() {
        Some(rules) => game(rules, export.is_scored().then_some(Award::ForFinishing(0.0)))
            .map(|test| vec![test]),
        None => sample_cases().map(|(known, _)| case(known)).collect(),
    };
    Ok(Group::of_tests("sample", 0.0, tests.blame_host(FAILED)?))
}

fn case(known: &str) -> Result<Test, String> {
    Ok(Test::of_case("case".into(), &Case::from(known.parse::<Known>()?)))
}

/// The cards 2 1 1 2, and for `ioi2010` the other pairs side by side. One turn misses.
fn game(rules: Rules, award: Option<Award>) -> Result<Test, String> {
    let pairs = if rules == Rules::Ioi2010 { IOI_PAIRS } else { 2 };
    let cards = [2, 1, 1, 2].into_iter().chain((3..=pairs).flat_map(|value| [value, value]));
    let deal = Deal::ByPosition(Deck::new(cards.collect())?);
    let wins = [(3, 2), (4, 1)]
        .into_iter()
        .chain((3..=i64::from(pairs)).map(|pair| (2 * pair - 1, 2 * pair)));
    let win = |(p, q)| {
        let claim = (rules == Rules::Memory).then_some(Move::Matched(p, q));
        [Move::FaceUp(p), Move::FaceUp(q)].into_iter().chain(claim)
    };
    let mut dialogue = Dialogue::new(rules, deal.clone());
    let mut interaction = format!("<{}\n", dialogue.opening());
    for next in [Move::FaceUp(1), Move::FaceUp(2)].into_iter().chain(wins.flat_map(win)) {
        let reply = dialogue.hear(next.to_string().as_bytes()).map_err(|fault| fault.message)?;
        interaction += &format!(">{next}\n");
        interaction.extend(reply.map(|reply| format!("<{reply}\n")));
    }
    let test = Test::of_game("game".into(), &GameTest::new(deal, Goal::Finish, award));
    Ok(Test { interaction: Some(interaction), ..test })
}
