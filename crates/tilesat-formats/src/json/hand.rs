//! The fields of a Bananagrams instance.

use serde::Serialize;
use serde::ser::SerializeMap;

use super::fields::{Field, Fields, Sequence, optional};
use super::word_list::{
    has_capitals, read_prefer, read_vocabulary, read_word_list, read_words, symbols_of,
};
use super::{grid, interlock, shape, table};
use crate::typed::{self, Alphabet, dealer};
use crate::{InputError, WordCache};
use tilesat_model::limits::{MAX_SIDE, MAX_TILES};
use tilesat_model::{BLANK, BoxSize, Folding, Grid, Hand, HouseRules, Objective, Word, WordList};

pub(super) const KEYS: [&str; 28] = [
    "tiles",
    "interlock",
    "words",
    "dictionary",
    "dictionary_layout",
    "dictionary_column",
    "dictionary_encoding",
    "keep_capitalised",
    "word_list",
    "case_sensitive",
    "dotless_i",
    "ignore_accents",
    "box",
    "min_word_length",
    "require",
    "forbid",
    "allow",
    "distinct_words",
    "fixed",
    "previous",
    "prefer",
    "minimize",
    "at_most",
    "vocabulary",
    "shape",
    "shape_cell",
    "peel",
    "dump",
];
pub(super) const TILE_SOURCES: [&str; 6] =
    ["tiles", "interlock", "shape", "previous", "peel", "dump"];
pub(super) const WORD_SOURCES: [&str; 3] = ["words", "dictionary", "word_list"];

pub(super) fn read(
    fields: &Fields<'_>,
    cache: &WordCache,
    lacks: &dyn Fn(&str) -> InputError,
) -> Result<Hand, InputError> {
    let plain = match fields.get("interlock") {
        Some(field) => interlock::read(field, fields)?,
        None => read_tiles_and_words(fields, cache, lacks)?,
    };
    let previous = fields.read("previous", |field| {
        read_previous(field, &plain, fields.get("dump").is_some())
    })?;
    let minimize = read_objective(fields, previous.is_some(), plain.interlock)?;
    let hand = Hand {
        bounds: fields.read("box", read_box)?,
        fixed: fields.read("fixed", |field| read_fixed(field, &plain))?,
        at_most: fields.read("at_most", |field| match minimize {
            Some(_) => field.number(0, i64::MAX as u64),
            None => Err(field.error("at_most needs something to bound; give minimize too")),
        })?,
        previous,
        minimize,
        ..plain
    };

    match shape::read(fields)?.zip(fields.get("shape")) {
        Some((shape, field)) => shape.given_to(hand, field, fields),
        None => Ok(hand),
    }
}

fn read_tiles_and_words(
    fields: &Fields<'_>,
    cache: &WordCache,
    lacks: &dyn Fn(&str) -> InputError,
) -> Result<Hand, InputError> {
    if let (Some(_), Some(change)) = (
        fields.get("tiles"),
        fields.get("peel").or(fields.get("dump")),
    ) {
        return Err(
            change.error("this changes the tiles of the previous grid, so leave out tiles, which is the whole hand")
        );
    }
    let typed = |field: &Field<'_>| {
        field
            .text()?
            .map(|text| typed::tiles(&text).map_err(|text| field.error(text)))
            .transpose()
    };
    let typed_tiles = fields.read("tiles", typed)?.flatten();
    let listed_tiles = if typed_tiles.is_some() {
        None
    } else {
        fields.read("tiles", read_symbols)?
    };
    let inline = match fields.one_of(&["words", "dictionary"])? {
        Some(("words", field)) => Some(read_words(field)?),
        _ => None,
    };
    let words = read_word_list(
        fields,
        cache,
        inline.as_deref(),
        listed_tiles.as_deref().unwrap_or_default(),
    )?;
    let folding = words.folding();
    let alphabet = Alphabet::new(symbols_of(inline.as_deref().unwrap_or_default()), folding);
    let written_tiles = match typed_tiles
        .map(|tiles| {
            tiles
                .iter()
                .map(|symbol| alphabet.resolve(symbol))
                .collect()
        })
        .or(listed_tiles)
    {
        Some(tiles) => tiles,
        None => {
            table::implied_tiles(fields, &alphabet, folding)?.ok_or_else(|| lacks("\"tiles\""))?
        }
    };
    let (words, prefer) = read_vocabulary(fields, words, read_prefer(fields, cache, folding)?)?;
    Ok(Hand {
        rules: read_rules(fields, folding)?,
        prefer,
        ..Hand::new(written_tiles, words)
    })
}

pub(super) fn read_symbol(field: &Field<'_>) -> Result<String, InputError> {
    let symbol = field
        .text()?
        .ok_or_else(|| field.expected("a symbol, in quotes"))?;
    typed::check_symbol(&symbol).map_err(|message| field.error(message))?;
    Ok(symbol.into_owned())
}

pub(super) fn read_symbols(field: &Field<'_>) -> Result<Vec<String>, InputError> {
    field
        .items(MAX_TILES, "tiles")?
        .map(|item| read_symbol(&item))
        .collect()
}

fn read_rules(fields: &Fields<'_>, folding: Folding) -> Result<HouseRules, InputError> {
    let words = |key| -> Result<Vec<Word>, InputError> {
        Ok(fields
            .read(key, read_words)?
            .iter()
            .flatten()
            .map(|word| word.folded(folding))
            .collect())
    };
    let min_word_length =
        fields.read("min_word_length", |field| field.number(0, MAX_TILES as u32))?;
    Ok(HouseRules {
        min_word_length: min_word_length.unwrap_or(0) as usize,
        require: words("require")?,
        forbid: words("forbid")?,
        allow: words("allow")?,
        distinct_words: fields
            .read("distinct_words", Field::boolean)?
            .unwrap_or(false),
    })
}

fn read_objective(
    fields: &Fields<'_>,
    has_previous: bool,
    interlocks: bool,
) -> Result<Option<Objective>, InputError> {
    let Some(field) = fields.get("minimize") else {
        return Ok(has_previous.then_some(Objective::Moved));
    };
    let objective = field.choice(&[
        ("area", Some(Objective::Area)),
        ("words", Some(Objective::Words)),
        ("moved", Some(Objective::Moved)),
        ("dumped", Some(Objective::Dumped)),
        ("none", None),
    ])?;
    if interlocks && objective.is_some_and(|objective| objective != Objective::Area) {
        return Err(field.error("of words that interlock, only the area can be minimised"));
    }
    if objective == Some(Objective::Moved) && !has_previous {
        return Err(field.error("\"moved\" needs the grid on the table; give previous too"));
    }
    Ok(objective)
}

fn read_box(field: &Field<'_>) -> Result<BoxSize, InputError> {
    let (sides, form) = match field.text()? {
        Some(text) => {
            let side = |text: &str| text.trim().parse::<u32>().ok();
            let sides = text.split_once(['x', 'X', '×', ',']);
            (
                sides.and_then(|(rows, columns)| side(rows).zip(side(columns))),
                "ROWSxCOLS, such as 5x8",
            )
        }
        None => (field.pair(), "[rows, cols]"),
    };
    match sides {
        Some((rows @ 1..=MAX_SIDE, columns @ 1..=MAX_SIDE)) => Ok(BoxSize { rows, columns }),
        _ => Err(field.expected(format_args!(
            "{form}, each from 1 to the limit of {MAX_SIDE}"
        ))),
    }
}

fn read_grid(field: &Field<'_>, hand: &Hand) -> Result<Grid, InputError> {
    if field.is_typed() && field.is_from_a_file() && field.raw().trim().is_empty() {
        return Err(
            field.error("it is empty; expected a grid, or [] for a table with no tile on it")
        );
    }
    Ok(hand.folded(grid::read_table(
        field,
        &Alphabet::new(&hand.tiles, hand.words.folding()),
    )?))
}

fn read_previous(field: &Field<'_>, hand: &Hand, dumps: bool) -> Result<Grid, InputError> {
    let (grid, mut take) = (read_grid(field, hand)?, dealer(hand));
    let kinds = grid
        .tiles
        .values()
        .map(|tile| if tile.blank { BLANK } else { &tile.symbol });
    let gone: Vec<&str> = kinds.filter(|kind| !take(kind)).collect();
    if !gone.is_empty() && !dumps {
        log::warn!(
            "these tiles of the previous grid are not in the hand, so they leave the table: {:.200}; \
             to keep them, give them in --tiles, which is the whole hand, or give only the new ones with --peel",
            gone.join(" ")
        );
    }
    Ok(grid)
}

/// Fixed tiles count among the hand's, where a blank may stand in for any that is short.
fn read_fixed(field: &Field<'_>, hand: &Hand) -> Result<Grid, InputError> {
    let (grid, mut take) = (read_grid(field, hand)?, dealer(hand));
    match grid.tiles.iter().find(|(_, tile)| !((!tile.blank && take(&tile.symbol)) || take(BLANK))) {
        Some(((row, column), tile)) => Err(field.error(format_args!(
            "the hand has no tile left for the fixed {:?} at row {}, column {}; fixed tiles count among the tiles",
            tile.symbol,
            row + 1,
            column + 1
        ))),
        None => Ok(grid),
    }
}

fn word_entries(list: &WordList) -> impl Serialize {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Entry<'a> {
        Text(&'a str),
        Symbols(&'a [String]),
    }
    Sequence(|| {
        list.texts()
            .map(Entry::Text)
            .chain(list.symbol_words().map(Entry::Symbols))
    })
}

pub(super) fn write<M: SerializeMap>(hand: &Hand, map: &mut M) -> Result<(), M::Error> {
    let (
        rules,
        Folding {
            case_sensitive,
            dotless_i,
            ignore_accents,
        },
    ) = (&hand.rules, hand.words.folding());
    map.serialize_entry("puzzle", "bananagrams")?;
    match hand.interlock {
        true => map.serialize_entry("interlock", &rules.require)?,
        false => map.serialize_entry("tiles", &hand.written_tiles[..])?,
    }
    optional(
        map,
        "box",
        hand.bounds
            .filter(|_| hand.shape.is_none())
            .map(|size| [size.rows, size.columns]),
    )?;
    if let Some((cells, size)) = hand.shape.as_deref().zip(hand.bounds) {
        map.serialize_entry("shape", &shape::Written { cells, size })?;
    }
    optional(
        map,
        "min_word_length",
        Some(rules.min_word_length).filter(|&length| length > 0),
    )?;
    for (key, words) in [
        ("require", &rules.require),
        ("forbid", &rules.forbid),
        ("allow", &rules.allow),
    ] {
        optional(
            map,
            key,
            Some(words).filter(|words| !words.is_empty() && !hand.interlock),
        )?;
    }
    optional(
        map,
        "distinct_words",
        (rules.distinct_words && !hand.interlock).then_some(true),
    )?;
    optional(map, "fixed", hand.fixed.as_ref().map(grid::Table))?;
    optional(map, "previous", hand.previous.as_ref().map(grid::Table))?;
    match hand.minimize {
        Some(objective) => map.serialize_entry("minimize", &objective)?,
        None => optional(map, "minimize", hand.previous.as_ref().map(|_| "none"))?,
    }
    optional(map, "at_most", hand.minimize.and(hand.at_most))?;
    // What the reader would work out from these words alone is left out only where it cannot differ.
    let is_respelt = hand.tiles[..] != hand.written_tiles[..];
    let is_implied = !is_respelt && case_sensitive == has_capitals(&hand.tiles);
    optional(
        map,
        "case_sensitive",
        (!is_implied && !hand.interlock).then_some(case_sensitive),
    )?;
    optional(
        map,
        "dotless_i",
        (dotless_i != Folding::looks_turkish(hand.words.texts())).then_some(dotless_i),
    )?;
    optional(map, "ignore_accents", ignore_accents.then_some(true))?;
    optional(map, "word_list", hand.words.name())?;
    optional(
        map,
        "words",
        (!hand.interlock).then(|| word_entries(&hand.words)),
    )?;
    optional(map, "prefer", hand.prefer.as_deref().map(word_entries))
}
