//! Reading the puzzle that some fields describe.

use tilesat_model::Puzzle;

use super::{clauses, game, hand};
use crate::error::InputError;
use crate::fields::{FIELDS, FieldRole, PuzzleKind};
use crate::source::Source;
use crate::values::{Field, Fields};
use crate::word_cache::WordCache;

const PUZZLE_NAMES: [(&str, PuzzleKind); 2] = [
    ("bananagrams", PuzzleKind::Bananagrams),
    ("2048", PuzzleKind::Game2048),
];

/// Reads and checks a puzzle. A missing field is said to be missing from `document`.
pub(super) fn read(
    fields: &Fields<'_>,
    document: Option<&Source>,
    cache: &WordCache,
) -> Result<Puzzle, InputError> {
    let missing = |what: &str| match document {
        Some(source) => source.error_at(0, format_args!("the instance needs {what}")),
        None => InputError::new("the command line", format_args!("the puzzle needs {what}")),
    };

    let Some(kind) = read_kind(fields)? else {
        return Err(missing("\"tiles\" or a \"board\""));
    };
    refuse_foreign_fields(fields, kind)?;

    let mut puzzle = match kind {
        PuzzleKind::Bananagrams => Puzzle::Bananagrams(hand::read(fields, cache, &missing)?),
        PuzzleKind::Game2048 => Puzzle::Game2048(game::read(fields, &missing)?),
    };

    // Clauses name parts of the puzzle, so they are read last.
    if let Some(field) = fields.get("clauses") {
        let clauses = clauses::read(field, &puzzle)?;
        match &mut puzzle {
            Puzzle::Bananagrams(hand) => hand.clauses = clauses,
            Puzzle::Game2048(game) => game.clauses = clauses,
        }
    }
    if let Puzzle::Game2048(game) = &puzzle
        && let Some(fault) = game.fault_as_real_game()
        && let Some(field) = fields.get("spawns")
    {
        return Err(field.error(fault));
    }

    Ok(puzzle.with_title(fields.read("title", read_title)?))
}

fn read_title(field: &Field<'_>) -> Result<String, InputError> {
    let title = field.text()?.ok_or_else(|| field.expected("text"))?;
    Ok(title.into_owned())
}

/// The puzzle that the fields name, or else the one whose tiles or board they give.
fn read_kind(fields: &Fields<'_>) -> Result<Option<PuzzleKind>, InputError> {
    match fields.get("puzzle") {
        Some(field) if field.as_written() == "2048" => Ok(Some(PuzzleKind::Game2048)),
        Some(field) => field.choice(&PUZZLE_NAMES).map(Some),
        None => {
            let start = FIELDS
                .iter()
                .find(|spec| spec.role == FieldRole::Start && fields.has(spec.key));
            Ok(start.and_then(|spec| spec.puzzle))
        }
    }
}

/// Fails at a field of the other puzzle.
fn refuse_foreign_fields(fields: &Fields<'_>, kind: PuzzleKind) -> Result<(), InputError> {
    let name = match kind {
        PuzzleKind::Bananagrams => "Bananagrams",
        PuzzleKind::Game2048 => "2048",
    };

    for spec in FIELDS.iter().filter(|spec| !spec.applies_to(kind)) {
        if let Some(field) = fields.get(spec.key) {
            return Err(field.error(format_args!("{:?} does not apply to {name}", spec.key)));
        }
    }
    Ok(())
}
