//! The field `clauses`.

use tilesat_model::limits::MAX_USER_CLAUSES;
use tilesat_model::{Clause, Condition, Puzzle};

use crate::characters::trimmed;
use crate::error::InputError;
use crate::typed;
use crate::values::Field;

/// Reads a list of clauses, or a text with a clause a line.
pub(super) fn read(field: &Field<'_>, puzzle: &Puzzle) -> Result<Vec<Clause>, InputError> {
    if field.is_empty_file() {
        return Err(field.error("it is empty; expected a clause a line, or [] for none"));
    }
    if let Some(text) = field.text()? {
        return read_lines(&text, puzzle).map_err(|message| field.error(message));
    }

    let items = field.items(MAX_USER_CLAUSES, "clauses")?;
    items.map(|item| read_clause(&item, puzzle)).collect()
}

fn read_lines(text: &str, puzzle: &Puzzle) -> Result<Vec<Clause>, String> {
    text.lines()
        .map(trimmed)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| typed::clause(line, puzzle))
        .collect()
}

/// Reads a list of names, or one string of them.
fn read_clause(field: &Field<'_>, puzzle: &Puzzle) -> Result<Clause, InputError> {
    if let Some(text) = field.text()? {
        return typed::clause(&text, puzzle).map_err(|message| field.error(message));
    }

    let mut conditions = Vec::new();
    for item in field.items(MAX_USER_CLAUSES, "names")? {
        conditions.push(read_condition(&item, puzzle)?);
    }
    Ok(Clause(conditions.into()))
}

fn read_condition(field: &Field<'_>, puzzle: &Puzzle) -> Result<Condition, InputError> {
    let Some(text) = field.text()? else {
        return Err(field.expected("a name in quotes, such as \"move(1,L)\""));
    };
    typed::condition(&text, puzzle).map_err(|message| field.error(message))
}
