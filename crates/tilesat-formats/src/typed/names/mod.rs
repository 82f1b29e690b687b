//! The names in a user's clauses, such as `move(1,L)` and `-word(cat)`.

mod arguments;
mod game;
mod hand;

use tilesat_model::{Clause, Condition, Name, Puzzle};

use crate::characters::{is_invisible, is_separator, trimmed};
use crate::error::excerpt;
use arguments::nearest;

/// The form of each kind of name, as messages show it.
const GAME_FORMS: &[&str] = &["move(t,D)", "cell(t,row,col,value)"];
const HAND_FORMS: &[&str] = &["word(w)", "tile(row,col,symbol)", "empty(row,col)"];

/// Signs for "not". Word processors turn a hyphen into a dash.
const NEGATIONS: [char; 7] = ['-', '−', '–', '—', '¬', '~', '!'];

/// A clause whose conditions stand between spaces or commas.
pub(crate) fn clause(text: &str, puzzle: &Puzzle) -> Result<Clause, String> {
    let mut conditions = Vec::new();
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let (first, after) = rest.split_at(first_condition_length(rest));
        conditions.push(condition(first, puzzle)?);
        rest = after.trim_start_matches(is_gap);
    }

    if conditions.is_empty() {
        return Err("the clause is empty, so nothing could obey it".into());
    }
    Ok(Clause(conditions.into()))
}

fn is_gap(c: char) -> bool {
    is_separator(c) || is_invisible(c) || c == '|'
}

/// A symbol may itself be a bracket, so only a `)` with a gap after it ends a condition.
fn first_condition_length(text: &str) -> usize {
    for (offset, bracket) in text.match_indices(')') {
        let end = offset + bracket.len();
        if text[end..].starts_with(is_gap) {
            return end;
        }
    }
    text.len()
}

/// A name of `puzzle`, with `-` before it for "not". An error suggests what may have been meant.
pub fn condition(text: &str, puzzle: &Puzzle) -> Result<Condition, String> {
    let negated = trimmed(text).strip_prefix(NEGATIONS);
    let written = trimmed(negated.unwrap_or(text));

    let name = read_name(written, puzzle)
        .map_err(|problem| format!("{} is no name here: {problem}", excerpt(written)))?;
    Ok(Condition {
        name,
        holds: negated.is_none(),
    })
}

fn read_name(text: &str, puzzle: &Puzzle) -> Result<Name, String> {
    let forms = match puzzle {
        Puzzle::Game2048(_) => GAME_FORMS,
        Puzzle::Bananagrams(_) => HAND_FORMS,
    };
    let (kind, rest) = text.split_once('(').unwrap_or((text, ""));
    let kind = kind.trim().to_lowercase();

    let Some(arguments) = rest.strip_suffix(')') else {
        return Err(advice(&kind, rest, forms));
    };
    let Some(form) = forms.iter().find(|form| kind_of(form) == kind) else {
        return Err(advice(&kind, arguments, forms));
    };

    // The last argument may hold commas.
    let arity = form.split(',').count();
    let arguments: Vec<&str> = arguments.splitn(arity, ',').collect();
    match (puzzle, kind.as_str(), &arguments[..]) {
        (Puzzle::Game2048(_), "move", &[number, direction]) => game::read_move(number, direction),
        (Puzzle::Game2048(game), "cell", &[moves, row, column, value]) => {
            game::read_cell(&game.board, moves, row, column, value)
        }
        (Puzzle::Bananagrams(hand), "word", &[word]) => {
            hand::read_word(hand, trimmed(word)).map(Name::Word)
        }
        (Puzzle::Bananagrams(hand), "empty", &[row, column]) => {
            hand::read_cell(hand, row, column).map(Name::Empty)
        }
        (Puzzle::Bananagrams(hand), "tile", &[row, column, symbol]) => {
            let cell = hand::read_cell(hand, row, column)?;
            Ok(Name::Tile(cell, hand::read_symbol(hand, symbol)?))
        }
        _ => Err(format!("expected {form}")),
    }
}

/// The word before the bracket of a form.
fn kind_of(form: &str) -> &str {
    form.split('(').next().unwrap_or(form)
}

/// What to say about a name that has none of the `forms`.
fn advice(kind: &str, arguments: &str, forms: &[&str]) -> String {
    match nearest(kind, forms.iter().copied().map(kind_of)) {
        Some(meant) if !arguments.is_empty() => format!("did you mean {meant}({arguments})?"),
        _ => format!("the names are {}", forms.join(", ")),
    }
}
