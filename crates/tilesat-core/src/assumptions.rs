//! What a `no` takes for granted that its reader may not: the rules of the instance, said or
//! unsaid.

use std::fmt::Display;

use itertools::Itertools;
use tilesat_model::{Clause, Game, GameRule, Hand, HandRule, Puzzle, Spawns, Word};
use tilesat_prepare::game2048::count_moves;

/// A longer list of words or clauses is only counted.
const MOST_LISTED: usize = 3;
/// A longer word or clause is cut off.
const MOST_CHARACTERS: usize = 60;

/// Words to follow the reason for a `no`, such as " (assuming the built-in word list; a 3x3 box)".
pub(crate) fn assumptions(puzzle: &Puzzle) -> String {
    let assumed = match puzzle {
        Puzzle::Bananagrams(hand) => of_hand(hand),
        Puzzle::Game2048(game) => of_game(game),
    };

    if assumed.is_empty() {
        return String::new();
    }

    let remedy = match puzzle {
        Puzzle::Bananagrams(hand)
            if hand.interlock && hand.shape.is_none() && !hand.leaves_words_out() =>
        {
            "; --minimize dumped leaves out the fewest words"
        }
        _ => "",
    };
    format!(" (assuming {}){remedy}", assumed.join("; "))
}

fn of_hand(hand: &Hand) -> Vec<String> {
    let mut assumed = vec![word_list(hand)];
    for rule in hand.rules_in_force() {
        assumed.extend(of_hand_rule(hand, rule));
    }

    // Clauses about words and about cells are told as one.
    assumed.into_iter().unique().collect()
}

fn word_list(hand: &Hand) -> String {
    if hand.leaves_words_out() {
        return "that no word appears more often than it is listed, with no other run".into();
    }
    if hand.repeats_words() {
        return "that each word appears as often as it is listed, with no other run".into();
    }
    if hand.interlock {
        return "that each word appears once, with no other run".into();
    }

    let file = &hand.words.omissions().file;
    match hand.words.name() {
        Some(name) if name.ends_with("familiar words") => {
            "only the familiar words of the built-in word list".into()
        }
        Some(_) => "the built-in word list".into(),
        None if file.is_empty() => "the given word list".into(),
        None => format!("the word list {file}"),
    }
}

/// Nothing, if the rule takes no solution away.
fn of_hand_rule(hand: &Hand, rule: HandRule) -> Option<String> {
    let quoted = |words: &[Word]| listed(words.iter().map(|word| format!("\"{word}\"")), "words");

    Some(match rule {
        HandRule::Blanks | HandRule::Allow | HandRule::MostlyFamiliar => return None,
        // The word list has said these already.
        HandRule::Interlock | HandRule::RepeatedWords => return None,
        HandRule::LeftOutWords => format!("at most {} words left out", hand.at_most?),
        HandRule::Require | HandRule::DistinctWords if hand.interlock => return None,

        HandRule::MinWordLength => {
            format!("a minimum word length of {}", hand.rules.min_word_length)
        }
        HandRule::Forbid => format!("that the house rules forbid {}", quoted(&hand.rules.forbid)),
        HandRule::Require => format!(
            "that the house rules require {}",
            quoted(&hand.rules.require)
        ),

        HandRule::Box => hand
            .bounds
            .map(|size| format!("a {}x{} box", size.rows, size.columns))?,
        HandRule::Shape => format!("a shape of {} cells", hand.shape.as_ref()?.len()),
        HandRule::Fixed => "that the fixed tiles stay".into(),
        HandRule::AreaBound => format!("an area of at most {}", hand.at_most?),
        HandRule::WordBound => format!("at most {} words", hand.at_most?),
        HandRule::MoveBound => format!("at most {} tiles moved", hand.at_most?),
        HandRule::Dumping => format!("at most {} tiles dumped", hand.at_most?),
        HandRule::WordClauses | HandRule::CellClauses => of_clauses(&hand.clauses),
        _ => rule.description().into(),
    })
}

fn of_game(game: &Game) -> Vec<String> {
    let mut assumed = Vec::new();
    if game.spawns == Spawns::NONE {
        assumed.push("that no tile spawns, as none does unless spawns are asked for".into());
    }

    for rule in game.rules_in_force() {
        assumed.extend(of_game_rule(game, rule));
    }
    assumed
}

/// Nothing, if the rule is the question itself, is plain to see on the board, or takes no solution
/// away.
fn of_game_rule(game: &Game, rule: GameRule) -> Option<String> {
    Some(match rule {
        GameRule::ScoreGoal | GameRule::MergingGoal | GameRule::Maximize | GameRule::FinalBoard => {
            return None;
        }
        GameRule::Walls | GameRule::ChosenSpawns | GameRule::OpeningSpawns | GameRule::PlayOn => {
            return None;
        }

        GameRule::MoveLimit => format!("a move limit of {}", count_moves(game.max_moves?)),
        GameRule::RandomSpawns => "that a 2 or a 4 spawns after every move".into(),
        GameRule::HostileSpawns => "that an opponent places each new tile".into(),
        GameRule::ListedSpawns => "that only the listed tiles spawn".into(),
        GameRule::Clauses => of_clauses(&game.clauses),
        GameRule::UnknownCells => {
            format!("that no ? is a tile above {}", 1u64 << game.largest_tile)
        }
    })
}

fn of_clauses(clauses: &[Clause]) -> String {
    let noun = if clauses.len() == 1 {
        "clause"
    } else {
        "clauses"
    };
    let quoted = clauses.iter().map(|clause| format!("\"{clause}\""));

    if clauses.len() > MOST_LISTED {
        format!("the {} clauses", clauses.len())
    } else {
        format!("the {noun} {}", listed(quoted, noun))
    }
}

/// Joins the quoted `items`, or counts them as so many `things` if they are too many.
fn listed(items: impl ExactSizeIterator<Item = String>, things: impl Display) -> String {
    if items.len() > MOST_LISTED {
        return format!("{} {things}", items.len());
    }

    let shorten = |item: String| match item.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}...\"", &item[..end]),
        None => item,
    };
    items.map(shorten).join(" and ")
}
