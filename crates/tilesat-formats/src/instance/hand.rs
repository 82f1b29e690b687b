//! The fields of a Bananagrams instance.

use serde::ser::SerializeMap;
use tilesat_model::limits::{MAX_SIDE, MAX_TILES};
use tilesat_model::{BoxSize, Folding, Hand, HouseRules, Objective, Word};

use super::shape::{self, WrittenShape};
use super::table::{self, WrittenGrid};
use super::tiles::{self, GivenTiles};
use super::{interlock, word_list};
use crate::error::InputError;
use crate::typed::Alphabet;
use crate::values::symbols::read_words;
use crate::values::writing::{write_optional, write_unless_empty};
use crate::values::{BuiltValue, Field, Fields, VocabularyChoice};
use crate::word_cache::WordCache;

const OBJECTIVES: [(&str, Option<Objective>); 5] = [
    ("area", Some(Objective::Area)),
    ("words", Some(Objective::Words)),
    ("moved", Some(Objective::Moved)),
    ("dumped", Some(Objective::Dumped)),
    ("none", None),
];

/// Reads every field but `clauses`. `missing` makes the error for one that must be there.
pub(super) fn read(
    fields: &Fields<'_>,
    cache: &WordCache,
    missing: &dyn Fn(&str) -> InputError,
) -> Result<Hand, InputError> {
    let mut hand = match fields.get("interlock") {
        Some(field) => interlock::read(field, fields)?,
        None => read_tiles_and_words(fields, cache, missing)?,
    };

    hand.previous = table::read_previous(fields, &hand)?;
    let objective = read_objective(fields, &hand)?;
    hand = hand.minimizing(objective);
    hand.bounds = fields.read("box", read_box)?;
    hand.fixed = fields.read("fixed", |field| table::read_fixed(field, &hand))?;
    hand.at_most = fields.read("at_most", |field| read_at_most(field, &hand))?;
    shape::give_to(hand, fields)
}

fn read_tiles_and_words(
    fields: &Fields<'_>,
    cache: &WordCache,
    missing: &dyn Fn(&str) -> InputError,
) -> Result<Hand, InputError> {
    let given_tiles = tiles::read_given(fields)?;
    let listed_tiles = match &given_tiles {
        Some(GivenTiles::Listed(tiles)) => tiles.as_slice(),
        _ => &[],
    };

    // The word list settles how symbols are folded, and so what typed tiles mean.
    let inline_words = word_list::read_inline(fields)?;
    let mut words = match &inline_words {
        Some(inline) => word_list::of_inline(fields, inline, listed_tiles)?,
        None => word_list::read_named(fields, cache)?,
    };
    let folding = words.folding();
    let known_symbols = word_list::symbols_of(inline_words.as_deref().unwrap_or_default());
    let alphabet = Alphabet::new(known_symbols, folding);

    let written_tiles = match given_tiles {
        Some(tiles) => tiles.resolved(&alphabet),
        None => {
            tiles::read_implied(fields, &alphabet, folding)?.ok_or_else(|| missing("\"tiles\""))?
        }
    };

    let mut prefer = word_list::read_prefer(fields, cache, folding)?;
    let rules = read_house_rules(fields, folding)?;

    if word_list::read_vocabulary(fields)? == VocabularyChoice::Familiar {
        let own_familiar = prefer.as_deref().filter(|_| fields.has("prefer"));
        let familiar = words.only_familiar(own_familiar);
        table::note_unfamiliar_words(fields, &alphabet, &words, &familiar, &rules.allow)?;
        words = familiar.into();

        // Only the built-in list has odd words among its familiar ones, and those come last.
        if fields.has("prefer") {
            prefer = None;
        }
    }

    Ok(Hand {
        rules,
        prefer,
        ..Hand::new(written_tiles, words)
    })
}

fn read_house_rules(fields: &Fields<'_>, folding: Folding) -> Result<HouseRules, InputError> {
    let folded_words = |key| -> Result<Vec<Word>, InputError> {
        let words = fields.read(key, read_words)?.unwrap_or_default();
        Ok(words.iter().map(|word| word.folded(folding)).collect())
    };
    let min_word_length =
        fields.read("min_word_length", |field| field.number(0, MAX_TILES as u32))?;

    Ok(HouseRules {
        min_word_length: min_word_length.unwrap_or(0) as usize,
        require: folded_words("require")?,
        forbid: folded_words("forbid")?,
        allow: folded_words("allow")?,
        distinct_words: fields.is_true("distinct_words")?,
    })
}

/// Reads `minimize`. With a grid on the table, the default is to move few of its tiles.
fn read_objective(fields: &Fields<'_>, hand: &Hand) -> Result<Option<Objective>, InputError> {
    let has_previous = hand.previous.is_some();
    let Some(field) = fields.get("minimize") else {
        return Ok(has_previous.then_some(Objective::Moved));
    };
    let objective = match field.as_built() {
        Some(&BuiltValue::Objective(objective)) => Some(objective),
        _ => field.choice(&OBJECTIVES)?,
    };

    if hand.interlock && matches!(objective, Some(Objective::Words | Objective::Moved)) {
        return Err(field
            .error("of words that interlock, only the area or the words dumped can be minimised"));
    }
    if objective == Some(Objective::Moved) && !has_previous {
        return Err(field.error("\"moved\" needs the grid on the table; give previous too"));
    }
    Ok(objective)
}

fn read_at_most(field: &Field<'_>, hand: &Hand) -> Result<u64, InputError> {
    if hand.minimize.is_none() {
        return Err(field.error("at_most needs something to bound; give minimize too"));
    }
    field.number(0, i64::MAX as u64)
}

fn read_box(field: &Field<'_>) -> Result<BoxSize, InputError> {
    let text = field.text()?;
    let sides = match (field.as_built(), &text) {
        (Some(BuiltValue::Size(size)), _) => Some((size.rows, size.columns)),
        (_, Some(text)) => typed_sides(text),
        (_, None) => field.pair(),
    };
    if let Some((rows @ 1..=MAX_SIDE, columns @ 1..=MAX_SIDE)) = sides {
        return Ok(BoxSize { rows, columns });
    }

    let form = if field.as_json().is_some() && text.is_none() {
        "[rows, cols]"
    } else {
        "ROWSxCOLS, such as 5x8"
    };
    Err(field.expected(format_args!(
        "{form}, each from 1 to the limit of {MAX_SIDE}"
    )))
}

/// The rows and columns in a text such as `5x8`.
fn typed_sides(text: &str) -> Option<(u32, u32)> {
    let (rows, columns) = text.split_once(['x', 'X', '×', ','])?;
    Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?))
}

/// Writes every field but `clauses`.
pub(super) fn write<M: SerializeMap>(hand: &Hand, map: &mut M) -> Result<(), M::Error> {
    // No field is left out with `..`, so that a new one has to be dealt with here.
    let Hand {
        tiles: _,
        written_tiles,
        words: _,
        bounds,
        shape,
        rules,
        fixed,
        previous,
        prefer,
        minimize,
        at_most,
        interlock,
        entries,
        spare_tiles: _,
        title: _,
        clauses: _,
        restated_clauses: _,
    } = hand;

    map.serialize_entry("puzzle", "bananagrams")?;
    if *interlock {
        map.serialize_entry("interlock", &interlock::written(entries))?;
    } else {
        map.serialize_entry("tiles", &written_tiles[..])?;
    }

    match (*bounds, shape) {
        (Some(size), Some(cells)) => map.serialize_entry("shape", &WrittenShape { cells, size })?,
        (Some(size), None) => map.serialize_entry("box", &[size.rows, size.columns])?,
        (None, _) => {}
    }

    // The field `interlock` implies the house rules of its hand.
    if !interlock {
        write_house_rules(rules, map)?;
    }
    write_optional(map, "fixed", fixed.as_ref().map(WrittenGrid))?;
    write_optional(map, "previous", previous.as_ref().map(WrittenGrid))?;

    if let Some(objective) = minimize {
        map.serialize_entry("minimize", objective)?;
        write_optional(map, "at_most", *at_most)?;
    } else if previous.is_some() {
        map.serialize_entry("minimize", "none")?;
    }

    word_list::write(hand, map)?;
    write_optional(map, "prefer", prefer.as_deref().map(word_list::written))
}

fn write_house_rules<M: SerializeMap>(rules: &HouseRules, map: &mut M) -> Result<(), M::Error> {
    // No field is left out with `..`, so that a new one has to be dealt with here.
    let HouseRules {
        min_word_length,
        require,
        forbid,
        allow,
        distinct_words,
    } = rules;

    if *min_word_length > 0 {
        map.serialize_entry("min_word_length", min_word_length)?;
    }
    write_unless_empty(map, "require", require)?;
    write_unless_empty(map, "forbid", forbid)?;
    write_unless_empty(map, "allow", allow)?;
    if *distinct_words {
        map.serialize_entry("distinct_words", distinct_words)?;
    }
    Ok(())
}
