//! The names in a user's clauses, such as `move(1,L)`, `-word(*ing)` and `at_most(2,move(*,U))`.

mod arguments;
mod game;
mod hand;

use tilesat_model::{Clause, Condition, Count, Name, Pattern, Puzzle, Quantity};

use crate::characters::{is_invisible, is_separator, trimmed};
use crate::error::excerpt;
use arguments::{nearest, read_number};
use hand::HandArguments;

/// The form of each kind of name, as messages show it.
const GAME_FORMS: &[&str] = &["move(t,D)", "cell(t,row,col,value)"];
const HAND_FORMS: &[&str] = &["word(w)", "tile(row,col,symbol)", "empty(row,col)"];
const COUNT_FORMS: &[&str] = &["at_least(k,NAME,...)", "at_most(k,NAME,...)"];

/// Signs for "not". Word processors turn a hyphen into a dash.
const NEGATIONS: [char; 7] = ['-', '−', '–', '—', '¬', '~', '!'];

/// A name of `puzzle`, with `-` before it for "not". An error suggests what may have been meant.
pub fn condition(text: &str, puzzle: &Puzzle) -> Result<Condition, String> {
    NameReader::new(puzzle).condition(text)
}

/// Reads the names of one puzzle.
pub(crate) enum NameReader<'a> {
    Game(&'a tilesat_model::Board),
    Hand(HandArguments<'a>),
}

impl<'a> NameReader<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        match puzzle {
            Puzzle::Game2048(game) => Self::Game(&game.board),
            Puzzle::Bananagrams(hand) => Self::Hand(HandArguments::new(hand)),
        }
    }

    /// A clause whose conditions stand between spaces or commas.
    pub fn clause(&self, text: &str) -> Result<Clause, String> {
        let conditions = split_names(text).map(|written| self.condition(written));
        let conditions: Vec<Condition> = conditions.collect::<Result<_, _>>()?;

        if conditions.is_empty() {
            return Err("the clause is empty, so nothing could obey it".into());
        }
        Ok(Clause(conditions.into()))
    }

    /// See [`condition`].
    pub fn condition(&self, text: &str) -> Result<Condition, String> {
        let negated = trimmed(text).strip_prefix(NEGATIONS);
        let written = trimmed(negated.unwrap_or(text));

        let name = if is_count(written) {
            self.count(written).map(|count| Name::Count(count.into()))
        } else {
            self.pattern(written).map(Pattern::into_name)
        };

        Ok(Condition {
            name: name
                .map_err(|problem| format!("{} is no name here: {problem}", excerpt(written)))?,
            holds: negated.is_none(),
        })
    }

    fn count(&self, text: &str) -> Result<Count, String> {
        let (kind, rest) = kind_and_rest(text);
        let example = match self {
            Self::Game(_) => format!("{kind}(2,move(*,L))"),
            Self::Hand(_) => format!("{kind}(2,word(??))"),
        };

        let Some((number, names)) = rest
            .split_once(',')
            .filter(|(number, _)| !number.contains('('))
        else {
            return Err(format!(
                "a number comes first, and then names, as in {example}"
            ));
        };
        let Some(names) = trimmed(names).strip_suffix(')').map(trimmed) else {
            return Err("a ) is missing at its end".into());
        };
        if names.contains('(') && !names.trim_end_matches(is_gap).ends_with(')') {
            return Err("a ) is missing at its end".into());
        }

        let number = read_number(number, "a whole number from 0 up")?;
        let patterns = split_names(names).map(|name| self.counted_pattern(name));
        let patterns: Vec<Pattern> = patterns.collect::<Result<_, _>>()?;
        if patterns.is_empty() {
            return Err(format!("it has no name to count, as {example} has"));
        }

        let quantity = if kind == "at_least" {
            Quantity::AtLeast(number)
        } else {
            Quantity::AtMost(number)
        };
        Ok(Count { quantity, patterns })
    }

    fn counted_pattern(&self, text: &str) -> Result<Pattern, String> {
        let pattern = if text.starts_with(NEGATIONS) {
            Err("a name that is counted cannot be negated".into())
        } else if is_count(text) {
            Err("a count cannot stand inside another".into())
        } else {
            self.pattern(text)
        };
        pattern.map_err(|problem| format!("in {}, {problem}", excerpt(text)))
    }

    fn pattern(&self, text: &str) -> Result<Pattern, String> {
        let forms = match self {
            Self::Game(_) => GAME_FORMS,
            Self::Hand(_) => HAND_FORMS,
        };

        let (kind, rest) = kind_and_rest(text);
        let Some(arguments) = rest.strip_suffix(')') else {
            return Err(advice(&kind, rest, forms));
        };
        let Some(form) = forms.iter().find(|form| kind_of(form) == kind) else {
            return Err(advice(&kind, arguments, forms));
        };

        // The last argument may hold commas.
        let arity = form.split(',').count();
        let arguments: Vec<&str> = arguments.splitn(arity, ',').collect();

        match (self, kind.as_str(), &arguments[..]) {
            (Self::Game(_), "move", &[number, direction]) => game::read_move(number, direction),
            (Self::Game(board), "cell", &[moves, row, column, value]) => {
                game::read_cell(board, moves, row, column, value)
            }
            (Self::Hand(hand), "word", &[word]) => hand.word(trimmed(word)),
            (Self::Hand(hand), "empty", &[row, column]) => {
                let (row, column) = hand.cell(row, column)?;
                Ok(Pattern::Empty { row, column })
            }
            (Self::Hand(hand), "tile", &[row, column, symbol]) => {
                let (row, column) = hand.cell(row, column)?;
                let symbol = hand.symbol(symbol)?;
                Ok(Pattern::Tile {
                    row,
                    column,
                    symbol,
                })
            }
            _ => Err(format!("expected {form}")),
        }
    }
}

fn is_gap(c: char) -> bool {
    is_separator(c) || is_invisible(c) || c == '|'
}

/// The names in a text, each with any sign before it.
fn split_names(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let rest = text.trim_start_matches(is_gap);
        let (first, after) = rest.split_at(first_name_length(rest));
        text = after;
        (!first.is_empty()).then_some(first)
    })
}

/// A symbol may itself be a bracket, so only a `)` with a gap after it ends a name. That which ends
/// a count follows the one of its last name.
fn first_name_length(text: &str) -> usize {
    let is_a_count = is_count(text.trim_start_matches(NEGATIONS));

    for (offset, bracket) in text.match_indices(')') {
        let end = offset + bracket.len();
        let closes_it = !is_a_count || text[..offset].trim_end_matches(is_gap).ends_with(')');
        if closes_it && text[end..].starts_with(is_gap) {
            return end;
        }
    }
    text.len()
}

fn is_count(text: &str) -> bool {
    let (kind, _) = kind_and_rest(text);
    COUNT_FORMS.iter().any(|form| kind_of(form) == kind)
}

/// The word before the first bracket, in lower case, and what follows that bracket.
fn kind_and_rest(text: &str) -> (String, &str) {
    let (kind, rest) = text.split_once('(').unwrap_or((text, ""));
    (kind.trim().to_lowercase(), rest)
}

/// The word before the bracket of a form.
fn kind_of(form: &str) -> &str {
    form.split('(').next().unwrap_or(form)
}

/// What to say about a name that has none of the `forms`, and is no count.
fn advice(kind: &str, arguments: &str, forms: &[&str]) -> String {
    let forms = [forms, COUNT_FORMS].concat();

    match nearest(kind, forms.iter().copied().map(kind_of)) {
        Some(meant) if !arguments.is_empty() => format!("did you mean {meant}({arguments})?"),
        _ => format!("the names are {}", forms.join(", ")),
    }
}
