//! Gathering the fields of an instance from its document, and from the values that override them.

use super::saved_game;
use crate::error::InputError;
use crate::fields::{self, FieldRole, ValueKind};
use crate::source::Source;
use crate::values::{Field, Fields};

/// A value that takes the place of an instance's field, as JSON or as a person would type it.
#[derive(Clone, Debug)]
pub struct Override {
    /// The field's key.
    pub key: &'static str,
    /// Its new value.
    pub value: Source,
}

impl Override {
    fn is_goal(&self) -> bool {
        fields::find(self.key).is_some_and(|field| field.role == FieldRole::Goal)
    }

    fn to_field(&self) -> Field<'_> {
        let kind = fields::find(self.key).map(|field| field.kind);
        if matches!(kind, Some(ValueKind::Path | ValueKind::Text)) {
            Field::typed(self.key, &self.value)
        } else {
            Field::whole(self.key, &self.value)
        }
    }
}

/// The fields of `document`, if there is one, with `overrides` in their place.
pub(super) fn gather_fields<'a>(
    document: Option<&'a Source>,
    overrides: &'a [Override],
) -> Result<Fields<'a>, InputError> {
    let has_goal = overrides.iter().any(Override::is_goal);
    let mut gathered = match document {
        Some(source) if has_goal => fields_or_board_in(source)?,
        Some(source) => fields_in(source)?,
        None => Fields::default(),
    };

    for given in overrides {
        gathered.replace(given.to_field(), &fields::rivals_of(given.key));
    }
    Ok(gathered)
}

/// The fields of the JSON object in `source`.
fn fields_in(source: &Source) -> Result<Fields<'_>, InputError> {
    let whole = Field::whole("", source);
    if whole.as_json().is_none() {
        return Err(not_json(source));
    }

    match Fields::of(&whole, &fields::all_keys()) {
        Err(_) if saved_game::keys(&whole).is_some() => Err(whole.error(
            "this is a saved game, which needs a goal: give it as it was saved, with a flag such \
             as --target 2048, or as the \"board\" of an instance",
        )),
        result => result,
    }
}

/// The same, but `source` may also be just a board.
fn fields_or_board_in(source: &Source) -> Result<Fields<'_>, InputError> {
    let whole = Field::whole("", source);
    if whole.is_object() {
        let fields = fields_in(source);
        if fields.is_ok() || !is_just_a_saved_game(&whole) {
            return fields;
        }
    }

    let mut fields = Fields::default();
    fields.replace(whole.with_key("board"), &[]);
    Ok(fields)
}

/// Whether this is a saved game to which no field of an instance was added, as that would be lost.
fn is_just_a_saved_game(whole: &Field<'_>) -> bool {
    // A saved game has a score of its own, which is no goal.
    let is_instance_key = |key: &String| key != "score" && fields::find(key).is_some();
    saved_game::keys(whole).is_some_and(|keys| !keys.iter().any(is_instance_key))
}

fn not_json(source: &Source) -> InputError {
    if source.text.trim().is_empty() {
        return source.error(
            "it is empty; expected an instance such as \
             {\"puzzle\": \"bananagrams\", \"tiles\": \"cat\"}",
        );
    }
    source.error_at(
        0,
        "expected a JSON object, which opens with {; a typed board needs a goal, such as \
         --target 16",
    )
}
