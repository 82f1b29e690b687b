//! `tilesat words`.

use std::collections::HashSet;
use std::path::Path;

use tilesat_model::output::write_file;
use tilesat_model::{Hand, Instance, Override, Puzzle, Source, Word, WordCache, letters, typed_word};

use super::Exit;
use super::list_args::ListArgs;
use crate::Result;

pub const EXAMPLES: &str = "\
Examples:
  tilesat words --dictionary counts.csv --dictionary-column lemma -v
  tilesat words --dictionary de_DE.dic --keep-capitalised > german.txt";

/// A hand of no tiles, with the words that the flags give.
pub fn empty_hand(args: &ListArgs, cache: &WordCache) -> Result<Hand> {
    let mut overrides = args.overrides();
    overrides.push(Override { key: "tiles", value: Source::flag("--tiles", "") });
    match Instance::read(None, &overrides, cache)?.puzzle {
        Puzzle::Bananagrams(hand) => Ok(hand),
        Puzzle::Game2048(_) => unreachable!("tiles make a hand"),
    }
}

pub fn run(args: &ListArgs) -> Result<Exit> {
    let Hand { words, rules, .. } = empty_hand(args, &WordCache::default())?;
    words.doubts().for_each(|doubt| log::warn!("{doubt}"));
    let line = |word: &Word| match word {
        Word::Text(text) => text.clone(),
        Word::Symbols(symbols) => typed_word(symbols),
    };
    let forbidden: HashSet<String> = rules.forbid.iter().map(line).collect();
    let shortest = rules.min_word_length;
    let bracketed = words.symbol_words().filter(|word| word.len() >= shortest && !forbidden.contains(&word.concat()));
    let bracketed: Vec<String> = bracketed.map(typed_word).collect();
    let allowed: Vec<String> = rules.allow.iter().map(line).collect();
    let texts = words.texts().chain(allowed.iter().map(String::as_str));
    let texts = texts.filter(|text| letters(text).take(shortest).count() == shortest);
    let mut lines: Vec<&str> = texts.chain(bracketed.iter().map(String::as_str)).collect();
    lines.retain(|line| !forbidden.contains(*line));
    lines.sort();
    lines.dedup();
    write_file(Path::new("-"), |out| Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?))
        .map(|()| Exit::SUCCESS)
}
