//! The names in a user's clauses, such as `move(1,L)` and `-word(cat)`.

use tilesat_model::limits::MAX_MOVES;
use tilesat_model::{
    BLANK, Cell, Clause, Condition, Game, Hand, Move, Name, Puzzle, Word, letters,
};

use super::table::is_invisible;
use super::{is_near, moves, tiles, trimmed};
use crate::source::excerpt;

const FORMS: [&str; 5] = [
    "move(t,D)",
    "cell(t,row,col,value)",
    "word(w)",
    "tile(row,col,symbol)",
    "empty(row,col)",
];

/// A clause whose conditions stand between spaces or commas.
pub(crate) fn clause(text: &str, puzzle: &Puzzle) -> Result<Clause, String> {
    let is_gap = |c: char| super::is_separator(c) || is_invisible(c) || c == '|';
    let (mut conditions, mut rest) = (Vec::new(), text.trim_start_matches(is_gap));
    while !rest.is_empty() {
        // A symbol may itself be a bracket.
        let mut ends = rest.match_indices(')').map(|(at, _)| at + 1);
        let end = ends
            .find(|&end| rest[end..].chars().next().is_none_or(is_gap))
            .unwrap_or(rest.len());
        conditions.push(condition(&rest[..end], puzzle)?);
        rest = rest[end..].trim_start_matches(is_gap);
    }
    if conditions.is_empty() {
        Err("the clause is empty, so nothing could obey it".into())
    } else {
        Ok(Clause(conditions.into()))
    }
}

/// A name of `puzzle`, with `-` before it for "not". An error suggests what may have been meant.
pub fn condition(text: &str, puzzle: &Puzzle) -> Result<Condition, String> {
    // Word processors turn a hyphen into a dash.
    let negated = trimmed(text).strip_prefix(['-', '−', '–', '—', '¬', '~', '!']);
    let written = trimmed(negated.unwrap_or(text));
    let name = name(written, puzzle)
        .map_err(|problem| format!("{} is no name here: {problem}", excerpt(written)))?;
    Ok(Condition {
        name,
        holds: negated.is_none(),
    })
}

fn name(text: &str, puzzle: &Puzzle) -> Result<Name, String> {
    let (kind, arguments) = text.split_once('(').unwrap_or((text, ""));
    let (kind, is_closed) = (kind.trim().to_lowercase(), arguments.ends_with(')'));
    let forms = if matches!(puzzle, Puzzle::Game2048(_)) {
        &FORMS[..2]
    } else {
        &FORMS[2..]
    };
    let arguments = arguments.strip_suffix(')').unwrap_or(arguments);
    let kinds = forms.iter().filter_map(|form| form.split('(').next());
    let Some(form) = forms
        .iter()
        .find(|form| form.starts_with(&format!("{kind}(")))
        .filter(|_| is_closed)
    else {
        let meant = nearest(&kind, kinds).map(|kind| format!("{kind}({arguments})"));
        let guess = meant
            .filter(|_| !arguments.is_empty())
            .map(|meant| format!("did you mean {meant}?"));
        return Err(guess.unwrap_or_else(|| format!("the names are {}", forms.join(", "))));
    };
    let arguments: Vec<&str> = arguments.splitn(form.split(',').count(), ',').collect();
    match (puzzle, kind.as_str(), &arguments[..]) {
        (Puzzle::Game2048(_), "move", &[number, direction]) => a_move(number, direction),
        (Puzzle::Game2048(game), "cell", &[moves, row, column, value]) => {
            board_cell(game, [moves, row, column], value)
        }
        (Puzzle::Bananagrams(hand), "word", &[text]) => word(hand, trimmed(text)),
        (Puzzle::Bananagrams(hand), "empty", &[row, column]) => {
            Ok(Name::Empty(grid_cell(hand, row, column)?))
        }
        (Puzzle::Bananagrams(hand), "tile", &[row, column, text]) => Ok(Name::Tile(
            grid_cell(hand, row, column)?,
            symbol(hand, text)?,
        )),
        _ => Err(format!("expected {form}")),
    }
}

/// The candidate that is fewest edits from `text`, if any is near.
fn nearest<'a>(text: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const MOST_EDITS: usize = 2;
    let near = candidates
        .filter(|candidate| text.len() < 100 && candidate.len().abs_diff(text.len()) <= MOST_EDITS);
    let best = near
        .map(|candidate| (strsim::osa_distance(text, candidate), candidate))
        .min_by_key(|scored| scored.0);
    best.filter(|best| best.0 <= MOST_EDITS).map(|best| best.1)
}

fn number<T: std::str::FromStr>(text: &str, what: &str) -> Result<T, String> {
    trimmed(text)
        .parse()
        .map_err(|_| format!("{} is not {what}", excerpt(trimmed(text))))
}

fn count_of_moves(text: &str) -> Result<u32, String> {
    let moves = number(text, "a number of moves")?;
    tilesat_model::limits::at_most(moves as usize, MAX_MOVES as usize, "moves").map(|()| moves)
}

fn a_move(number: &str, direction: &str) -> Result<Name, String> {
    let number = count_of_moves(number)?;
    let letter = Move::ALL
        .into_iter()
        .find(|one| trimmed(direction).eq_ignore_ascii_case(&one.letter().to_string()));
    match (letter, moves(direction).as_deref()) {
        (Some(direction), _) if number > 0 => Ok(Name::Move(number, direction)),
        (Some(direction), _) => Err(format!(
            "moves count from 1; did you mean {}?",
            Name::Move(1, direction)
        )),
        (None, Ok(&[meant])) => Err(format!(
            "did you mean {}?",
            Name::Move(number.max(1), meant)
        )),
        (None, _) => Err(format!(
            "the direction is U, D, L or R, as in {}",
            Name::Move(number.max(1), Move::Left)
        )),
    }
}

fn board_cell(game: &Game, [moves, row, column]: [&str; 3], value: &str) -> Result<Name, String> {
    let (moves, board) = (count_of_moves(moves)?, &game.board);
    let cell: (usize, usize) = (number(row, "a row")?, number(column, "a column")?);
    if cell.0 >= board.rows || cell.1 >= board.columns {
        return Err(off_the("board", board.rows, board.columns));
    }
    match number::<u128>(value, "a tile, or 0 for none")? {
        0 => Ok(Name::Cell(moves, cell, 0)),
        value if value > 1 && value.is_power_of_two() => {
            Ok(Name::Cell(moves, cell, value.ilog2() as u8))
        }
        value => {
            let meant = Name::Cell(moves, cell, value.max(2).ilog2() as u8);
            Err(format!(
                "a tile is a power of two from 2 up, or 0 for none; did you mean {meant}?"
            ))
        }
    }
}

fn off_the(place: &str, rows: usize, columns: usize) -> String {
    format!(
        "the {place} has rows 0 to {} and columns 0 to {}",
        rows - 1,
        columns - 1
    )
}

fn grid_cell(hand: &Hand, row: &str, column: &str) -> Result<Cell, String> {
    let cell: Cell = (number(row, "a row")?, number(column, "a column")?);
    match hand.bounds {
        Some(size) if cell.0 as u32 >= size.rows || cell.1 as u32 >= size.columns => {
            let place = if hand.shape.is_some() { "shape" } else { "box" };
            Err(off_the(place, size.rows as usize, size.columns as usize))
        }
        None if hand
            .fixed
            .as_ref()
            .is_none_or(|fixed| fixed.tiles.is_empty()) =>
        {
            Err("a grid that is free to slide has no rows or columns; give box or fixed too".into())
        }
        _ if !is_near(cell) => Err("the cell is impossibly far out".into()),
        _ => Ok(cell),
    }
}

fn symbol(hand: &Hand, text: &str) -> Result<String, String> {
    let folded = |text: &str| hand.words.folding().apply(text);
    let bare = trimmed(text)
        .strip_prefix('[')
        .and_then(|text| text.strip_suffix(']'))
        .unwrap_or(trimmed(text));
    let symbol = [text, trimmed(text)]
        .map(folded)
        .into_iter()
        .find(|symbol| hand.tiles.contains(symbol));
    let symbol = symbol.unwrap_or_else(|| folded(bare));
    if symbol == BLANK {
        return Err("name the symbol that the blank stands for".into());
    }
    super::check_symbol(&symbol)?;
    if letters(&symbol).count() == 1
        || hand
            .tiles
            .iter()
            .any(|tile| *tile == symbol || tile == BLANK)
    {
        return Ok(symbol);
    }
    let guess = nearest(&symbol, hand.tiles.iter().map(String::as_str))
        .map(|tile| format!("; did you mean {tile}?"));
    Err(format!(
        "no tile reads {}{}",
        excerpt(&symbol),
        guess.unwrap_or_default()
    ))
}

fn word(hand: &Hand, text: &str) -> Result<Name, String> {
    let (list, rules) = (&hand.words, &hand.rules);
    let symbols = tiles(text)
        .ok()
        .filter(|symbols| symbols.iter().any(|symbol| letters(symbol).count() > 1));
    let word = symbols
        .map_or_else(|| Word::Text(text.into()), Word::Symbols)
        .folded(list.folding());
    let joined = word.text();
    let others = || {
        let listed = list.symbol_words().map(<[String]>::concat);
        listed.chain(rules.allow.iter().chain(&rules.forbid).map(Word::text))
    };
    if list.has_text(&joined) || others().any(|other| other == joined) {
        return Ok(Name::Word(word));
    }
    let others: Vec<String> = others().collect();
    let guess = nearest(
        &joined,
        list.texts().chain(others.iter().map(String::as_str)),
    );
    let advice = guess.map_or("allow adds a word".into(), |word| {
        format!("did you mean word({word})?")
    });
    Err(format!("the word list lacks it; {advice}"))
}
