//! The cells of typed rows, and the column of each.

use super::MARKS;
use tilesat_model::letters;

use super::means_empty;
use crate::typed::{Alphabet, table};

/// One cell of a line. Until [`spaced`] settles its column, each cell and each space before it counts as one.
pub(super) struct Token<'a> {
    pub column: usize,
    pub text: &'a str,
}

type Rows<'a> = Vec<Vec<Token<'a>>>;

pub(super) fn cells<'a>(lines: Vec<&'a str>, alphabet: &Alphabet<'_>) -> Result<Rows<'a>, String> {
    let lines = table::unframed(lines);
    if let Some(delimiter) = table::delimiter(&lines) {
        let token = |(column, text)| Token { column, text };
        let row = |line| {
            table::split(line, delimiter)
                .into_iter()
                .enumerate()
                .map(token)
                .collect()
        };
        return Ok(lines.into_iter().map(row).collect());
    }
    // A printed grid has spaces between its cells, and marks after some tiles. Elsewhere such a mark is a cell.
    let read = |skip_marks| {
        lines
            .iter()
            .map(|line| tokens(line, skip_marks, alphabet))
            .collect::<Rows>()
    };
    let may_be_marks = MARKS.iter().all(|mark| {
        alphabet.find(&mark.to_string()).is_none()
            || lines.iter().any(|line| line.contains(&format!("[{mark}]")))
    });
    let printed = may_be_marks
        .then(|| read(true))
        .filter(|rows| gaps(rows).all(|gap| gap > 1));
    spaced(printed.unwrap_or_else(|| read(false)), alphabet)
}

/// Letters that stand together are a cell each, unless the hand has a tile of just those letters.
fn tokens<'a>(line: &'a str, skip_marks: bool, alphabet: &Alphabet<'_>) -> Vec<Token<'a>> {
    let (mut tokens, mut rest, mut column, mut after_space) = (Vec::new(), line, 0, true);
    while let Some(letter) = letters(rest).next() {
        let is_space = letter.trim().is_empty();
        let word = after_space.then(|| {
            rest.split(' ')
                .next()
                .unwrap_or(rest)
                .trim_end_matches(MARKS)
        });
        let closer = [("[", ']'), ("(", ')')]
            .into_iter()
            .find(|pair| pair.0 == letter)
            .map(|pair| pair.1);
        let bracketed = closer.and_then(|closer| {
            rest.char_indices()
                .take(300)
                .skip(2)
                .find(|place| place.1 == closer)
        });
        let length = match (word.filter(|word| alphabet.find(word).is_some()), bracketed) {
            (Some(word), _) => word.len(),
            (_, Some((end, _))) => end + 1,
            _ => shortest_symbol(rest, alphabet).unwrap_or(letter.len()),
        };
        let (text, after) = rest.split_at(length);
        if !is_space {
            tokens.push(Token { column, text });
        }
        let may_be_marked = skip_marks && !is_space && !means_empty(text, alphabet);
        rest = after
            .strip_prefix(MARKS)
            .filter(|_| may_be_marked)
            .unwrap_or(after);
        (column, after_space) = (column + 1, is_space);
    }
    tokens
}

/// The length of the first few letters that make a tile of the hand, such as the `qu` of `quit`.
fn shortest_symbol(text: &str, alphabet: &Alphabet<'_>) -> Option<usize> {
    const MAX_LETTERS: usize = 4;
    let ends = letters(text).take(MAX_LETTERS).scan(0, |end, letter| {
        *end += letter.len();
        Some(*end)
    });
    ends.take_while(|_| !text.starts_with([' ', '.']))
        .find(|&end| alphabet.find(&text[..end]).is_some())
}

/// The distances between neighbouring cells: 1 where they touch.
fn gaps(rows: &[Vec<Token<'_>>]) -> impl Iterator<Item = usize> {
    rows.iter()
        .flat_map(|row| row.windows(2).map(|pair| pair[1].column - pair[0].column))
}

/// Spaces are either the empty cells, or gaps between cells, or both. Fails if a row reads in two ways.
fn spaced<'a>(mut rows: Rows<'a>, alphabet: &Alphabet<'_>) -> Result<Rows<'a>, String> {
    let all = || rows.iter().flatten();
    let least_gap = gaps(&rows).min();
    let is_marked = all().any(|token| means_empty(token.text, alphabet));
    let widest = all()
        .map(|token| letters(token.text).count())
        .max()
        .unwrap_or(1);
    let is_full = least_gap.is_some() && rows.iter().all(|row| row.len() == rows[0].len());
    let margin = all().map(|token| token.column).min().unwrap_or(0);
    let pitch = all()
        .fold(0, |pitch, token| gcd(pitch, token.column - margin))
        .max(1);
    let touching = least_gap == Some(1);
    let in_order = !touching
        && (widest > 1 || is_full && (is_marked || pitch == 1) || is_marked && pitch == 1);
    for (number, row) in (1..).zip(&mut rows) {
        let Some(first) = row.first() else { continue };
        // Nobody marks a row's first empty cells with spaces and the next with dots.
        let indent = if touching && means_empty(first.text, alphabet) {
            first.column
        } else {
            margin
        };
        let lead = first.column - indent;
        let has_hole = gaps(std::slice::from_ref(row))
            .any(|gap| gap >= least_gap.unwrap_or(0) + widest.max(2));
        let is_unclear = match (is_full, in_order) {
            (true, _) => {
                is_marked
                    && widest == 1
                    && lead >= least_gap.unwrap_or(0)
                    && !means_empty(first.text, alphabet)
            }
            (false, true) => has_hole || lead >= widest.max(2),
            (false, false) => false,
        };
        if is_unclear {
            return Err(format!(
                "row {number}: its spaces may or may not be empty cells; type each empty cell as ."
            ));
        }
        for (index, token) in row.iter_mut().enumerate() {
            token.column = if in_order {
                index
            } else {
                (token.column - indent) / pitch
            };
        }
    }
    Ok(rows)
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
