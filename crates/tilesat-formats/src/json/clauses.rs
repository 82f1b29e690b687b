//! The field `clauses`.

use tilesat_model::limits::MAX_USER_CLAUSES;
use tilesat_model::{Clause, Puzzle};

use super::fields::Field;
use crate::{InputError, typed};

/// Reads a list of lists of names. A clause may also be one string, and the whole field a clause a line.
pub(super) fn read(field: &Field<'_>, puzzle: &Puzzle) -> Result<Vec<Clause>, InputError> {
    let from_text = |field: &Field<'_>, text: &str| {
        typed::clause(text, puzzle).map_err(|message| field.error(message))
    };
    if field.is_typed() && field.is_from_a_file() && field.raw().trim().is_empty() {
        return Err(field.error("it is empty; expected a clause a line, or [] for none"));
    }
    if let Some(text) = field.text()? {
        let lines = text
            .lines()
            .map(typed::trimmed)
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        return lines.map(|line| from_text(field, line)).collect();
    }
    let condition = |item: Field<'_>| {
        let text = item
            .text()?
            .ok_or_else(|| item.expected("a name in quotes, such as \"move(1,L)\""))?;
        typed::condition(&text, puzzle).map_err(|message| item.error(message))
    };
    let clause = |item: Field<'_>| match item.text()? {
        Some(text) => from_text(&item, &text),
        None => item
            .items(MAX_USER_CLAUSES, "names")?
            .map(condition)
            .collect::<Result<_, _>>()
            .map(Clause),
    };
    field
        .items(MAX_USER_CLAUSES, "clauses")?
        .map(clause)
        .collect()
}
