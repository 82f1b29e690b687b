//! The field `clauses`.

use tilesat_model::limits::MAX_USER_CLAUSES;
use tilesat_model::{Clause, Condition, Puzzle};

use crate::characters::trimmed;
use crate::error::InputError;
use crate::typed::NameReader;
use crate::values::Field;

/// Reads a list of clauses, or a text with a clause a line.
pub(super) fn read(field: &Field<'_>, puzzle: &Puzzle) -> Result<Vec<Clause>, InputError> {
    if field.is_empty_file() {
        return Err(field.error("it is empty; expected a clause a line, or [] for none"));
    }
    let names = &NameReader::new(puzzle);
    if let Some(text) = field.text()? {
        return read_lines(&text, names).map_err(|message| field.error(message));
    }

    let items = field.items(MAX_USER_CLAUSES, "clauses")?;
    items.map(|item| read_clause(&item, names)).collect()
}

fn read_lines(text: &str, names: &NameReader) -> Result<Vec<Clause>, String> {
    text.lines()
        .map(trimmed)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| names.clause(line))
        .collect()
}

/// Reads a list of names, or one string of them.
fn read_clause(field: &Field<'_>, names: &NameReader) -> Result<Clause, InputError> {
    if let Some(text) = field.text()? {
        return names.clause(&text).map_err(|message| field.error(message));
    }

    let mut conditions = Vec::new();
    for item in field.items(MAX_USER_CLAUSES, "names")? {
        conditions.push(read_condition(&item, names)?);
    }
    Ok(Clause(conditions.into()))
}

fn read_condition(field: &Field<'_>, names: &NameReader) -> Result<Condition, InputError> {
    let Some(text) = field.text()? else {
        return Err(field.expected("a name in quotes, such as \"move(1,L)\""));
    };
    names
        .condition(&text)
        .map_err(|message| field.error(message))
}
