use crate::rows;
use judge::game::findpairs::{Class, Known};
use std::collections::{HashMap, HashSet};

/// Minimax over one turn: the player picks the cards, and the deck what a hidden one shows.
#[derive(Default)]
struct GameTree(HashMap<Class, usize>);

impl GameTree {
    fn certain_pairs(&mut self, class: Class) -> usize {
        if let Some(known) = self.0.get(&class) {
            return *known;
        }
        let Class { pairs, singles, unseen } = class;
        let hidden = singles + 2 * unseen;
        let mut take = |rest| 1 + self.certain_pairs(rest);
        let take_pair = (pairs > 0).then(|| take(Class { pairs: pairs - 1, ..class }));
        let take_single = (singles > 0).then(|| take(Class { singles: singles - 1, ..class }));
        let take_unseen = (unseen > 0).then(|| take(Class { unseen: unseen - 1, ..class }));

        // A miss ends the turn, and the deck deals one whenever there is a wrong card to pick.
        let guess = |among: usize, prize: usize| if among > 1 { 0 } else { prize };
        let open_with_single = take_single.map(|prize| guess(hidden, prize));
        let shows_new_letter = take_unseen.map(|prize| guess(hidden - 1, prize));
        let open_with_hidden = [take_single, shows_new_letter].into_iter().flatten().min();
        let choices = [take_pair, open_with_single, open_with_hidden];
        let best = choices.into_iter().flatten().max().unwrap_or(0);
        self.0.insert(class, best);
        best
    }
}

#[test]
fn the_solver_agrees_with_a_game_tree_search_on_every_class() {
    let classes: HashSet<Class> = Class::all().collect();
    assert_eq!((Class::all().count(), classes.len()), (3653, 3653));
    let mut tree = GameTree::default();
    for class in classes {
        let known: Known = class.layout(1).as_str().parse().unwrap();
        assert_eq!(known.class(), class);
        assert_eq!(known.answer(), tree.certain_pairs(class), "{known}");
    }
}

#[test]
fn the_solver_and_the_search_give_the_published_answers() {
    let published = rows(include_str!("../../../testdata/findpairs.tsv"));
    assert_eq!(published.len(), 114);
    let mut tree = GameTree::default();
    for [known, answer] in published {
        let (known, answer): (Known, usize) = (known.parse().unwrap(), answer.parse().unwrap());
        let found = (known.answer(), tree.certain_pairs(known.class()));
        assert_eq!(found, (answer, answer), "{known}");
    }
}

#[test]
fn a_seed_gives_its_golden_layouts() {
    let golden = rows(include_str!("../../../testdata/golden-layouts.tsv"));
    assert_eq!(golden.len(), 30);
    for [seed, pairs, singles, unseen, known] in golden {
        let [pairs, singles, unseen] = [pairs, singles, unseen].map(|n| n.parse().unwrap());
        assert_eq!(Class { pairs, singles, unseen }.layout(seed.parse().unwrap()).as_str(), known);
    }
}

#[test]
fn a_row_that_breaks_a_constraint_is_refused_with_the_cause() {
    for (row, cause) in [
        ("", "length is 0"),
        ("A--", "length is 3"),
        (&"-".repeat(54), "length is 54"),
        ("a-", "'a' is neither"),
        ("É-", "'É' is neither"),
        ("AAA-", "A appears 3 times"),
        ("ABC-", "3 different letters"),
    ] {
        let message = row.parse::<Known>().unwrap_err();
        assert!(message.contains(cause), "{row:?}: {message}");
    }
}
