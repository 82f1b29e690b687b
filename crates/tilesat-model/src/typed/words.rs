//! Word lists as they are found: with titles, comments, definitions, counts, capitals and Hunspell flags.

use std::collections::BTreeMap;

use super::table::{is_invisible, unquoted};
use crate::index::count_lines;
use crate::limits::{self, MAX_WORDS};
use crate::{Folding, InputError, Source, WordList};

/// How far down a title may reach.
const TITLE_LINES: usize = 40;

impl WordList {
    /// Reads the text of a word list file.
    pub fn parse(mut source: Source, ignore_accents: bool, dotless_i: Option<bool>) -> Result<Self, InputError> {
        let dotless_i =
            dotless_i.unwrap_or_else(|| !source.text.is_ascii() && Folding::looks_turkish(source.text.lines()));
        let folding = Folding { case_sensitive: false, dotless_i, ignore_accents };
        let name = source.name.clone();
        let crlf = source.text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        if !source.text.ends_with('\n') {
            source.text.push_str(if crlf { "\r\n" } else { "\n" });
        }
        let within_limit =
            |count| limits::at_most(count, MAX_WORDS, "words").map_err(|text| InputError::new(&name, text));
        within_limit(count_lines(&source.text))?;
        let list = match plain_case(source.text.as_bytes(), crlf).filter(|_| !dotless_i) {
            Some(case) => {
                if case == Case::Upper {
                    source.text.make_ascii_lowercase();
                }
                Self::from_lines(source.text, crlf)
            }
            None => sift(&source.with_line_feeds(), folding)?,
        };
        within_limit(list.len())?;
        if list.is_empty() {
            return Err(InputError::new(name, "it holds no words; expected one word a line"));
        }
        log::info!("{name}: {} words", list.len());
        Ok(list.with_folding(folding))
    }
}

/// The case of a text that is nothing but lines of a to z, or nothing but lines of A to Z, which all end alike.
fn plain_case(bytes: &[u8], crlf: bool) -> Option<Case> {
    let (case, first) = if bytes[0].is_ascii_uppercase() { (Case::Upper, b'A') } else { (Case::Lower, b'a') };
    let is_letter = |byte: u8| byte.wrapping_sub(first) < 26;
    let word_end = if crlf { b'\r' } else { b'\n' };
    let may_follow = |before: u8, byte: u8| {
        let in_word = (is_letter(byte) & (before != b'\r')) | (is_letter(before) & (byte == word_end));
        in_word | ((before == b'\r') & (byte == b'\n'))
    };
    // No early exit within a chunk, so that the compiler vectorises.
    let is_plain = |(before, chunk): (&[u8], &[u8])| {
        before.iter().zip(chunk).fold(true, |plain, (&before, &byte)| plain & may_follow(before, byte))
    };
    (is_letter(bytes[0]) && bytes.chunks(4096).zip(bytes[1..].chunks(4096)).all(is_plain)).then_some(case)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Case {
    Mixed,
    Upper,
    Lower,
    Uncased,
}

/// What follows the word on its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tail {
    /// More words, after a space: a definition, or the rest of a phrase or a title.
    Prose,
    /// Anything after a tab or punctuation.
    Column,
    Number,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
struct Entry<'a> {
    word: &'a str,
    rest: &'a str,
    case: Case,
    tail: Tail,
}

fn is_number(text: &str) -> bool {
    text.starts_with(char::is_numeric) && !text.contains(|c: char| c.is_alphabetic() && c != 'e')
}

impl<'a> Entry<'a> {
    /// `None` for a blank line or a comment.
    fn parse(line: &'a str, hunspell: bool) -> Option<Self> {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '|' | '=') || (hunspell && c == '/');
        let line = line.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
        if ["#", "//", "; ", ";;", "%", "--", "```", "sep=", "\"#"].iter().any(|mark| line.starts_with(mark)) {
            return None;
        }
        let cut = |text: &'a str| text.split_at(text.find(is_gap).unwrap_or(text.len()));
        let (mut word, mut rest) = cut(line.trim_start_matches(is_gap));
        let mut tail = match rest.trim_start_matches(is_gap) {
            "" => Tail::Nothing,
            _ if rest.starts_with('/') => Tail::Nothing,
            after if is_number(unquoted(after)) => Tail::Number,
            _ if rest.starts_with(' ') && rest.trim_start_matches(' ').starts_with(char::is_alphabetic) => Tail::Prose,
            _ => Tail::Column,
        };
        if matches!(tail, Tail::Prose | Tail::Column) && is_number(unquoted(word)) {
            (word, rest) = cut(rest.trim_start_matches(is_gap));
            tail = if rest.starts_with(' ') { Tail::Prose } else { Tail::Number };
        }
        let word = word.trim_matches(['"', '“', '”']);
        // There is no capital ß in most lists of capitals.
        let case = match (word.contains(|c: char| c.is_lowercase() && c != 'ß'), word.contains(char::is_uppercase)) {
            (true, true) => Case::Mixed,
            (true, false) => Case::Lower,
            (false, true) => Case::Upper,
            (false, false) => Case::Uncased,
        };
        (!word.is_empty()).then_some(Self { word, rest: rest.trim_start_matches(is_gap), case, tail })
    }

    /// Whether this entry, at the top of a list whose entries mostly look like `usual`, is a title.
    fn is_title(&self, usual: (Case, Tail)) -> bool {
        let names_columns = ["word", "words", "term", "lemma"].contains(&self.word.to_lowercase().as_str())
            && ["def", "mean", "count", "freq", "score", "rank"]
                .iter()
                .any(|name| unquoted(self.rest).to_lowercase().starts_with(name));
        let stands_out = self.tail == Tail::Prose && usual.1 != Tail::Prose;
        let other_case = self.case != usual.0 && (self.case == Case::Mixed || is_number(self.word));
        names_columns || stands_out || (other_case && usual.0 != Case::Lower)
    }

    /// Why this entry cannot be played, if it cannot.
    fn flaw(&self, usual: (Case, Tail)) -> Option<&'static str> {
        if self.tail == Tail::Prose && usual.1 == Tail::Nothing {
            Some("of several words")
        } else if usual.0 == Case::Lower && matches!(self.case, Case::Mixed | Case::Upper) {
            Some("with capitals (names and abbreviations)")
        } else if self.case != Case::Uncased && self.word.contains(['\'', '’']) {
            Some("with apostrophes")
        } else if self.word.contains(char::is_control)
            || (usual.0 != Case::Uncased && self.word.contains(|c: char| c.is_ascii_punctuation()))
            || (usual.0 != Case::Uncased && is_number(self.word) && self.case == Case::Uncased)
        {
            Some("with punctuation, or numbers")
        } else {
            None
        }
    }
}

/// The commonest case and tail. Ties go to the plainer kind.
fn usual<'a>(entries: impl Iterator<Item = Entry<'a>>) -> (Case, Tail) {
    let (mut cases, mut tails) = ([0usize; 4], [0usize; 4]);
    for entry in entries {
        cases[entry.case as usize] += 1;
        tails[entry.tail as usize] += 1;
    }
    let case = [Case::Uncased, Case::Mixed, Case::Upper, Case::Lower].into_iter().max_by_key(|&c| cases[c as usize]);
    let tail = [Tail::Prose, Tail::Column, Tail::Number, Tail::Nothing].into_iter().max_by_key(|&t| tails[t as usize]);
    (case.unwrap_or(Case::Lower), tail.unwrap_or(Tail::Nothing))
}

/// The number of lines of prose that a blank line parts from a list that has no other blank line.
fn preamble(text: &str) -> usize {
    let is_blank = |line: &&str| line.trim_matches([' ', '\t', ',', ';']).is_empty();
    let lines = || text.trim_end().lines();
    let start = lines().take_while(is_blank).count();
    let end = start + lines().skip(start).take_while(|line| !is_blank(line)).take(TITLE_LINES).count();
    let is_prose = |line| Entry::parse(line, false).is_none_or(|entry| entry.tail == Tail::Prose);
    let below = || lines().skip(end).skip_while(is_blank);
    let is_parted = lines().nth(end).is_some_and(|line| is_blank(&line)) && !below().any(|line| is_blank(&line));
    if lines().take(end).all(is_prose) && is_parted && below().count() >= end - start { end } else { 0 }
}

/// The words of a JSON list, or of a file that has them all on one line, one a line.
fn relisted(source: &Source) -> Result<Option<String>, InputError> {
    let text = source.text.trim();
    if text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('"')) {
        let words: Vec<String> = serde_json::from_str(text).map_err(|error| source.error(error))?;
        return Ok(Some(words.join("\n")));
    }
    if text.starts_with('{') || text.starts_with("<!") {
        return Err(source.error_at(0, "this is not a word list; expected one word a line"));
    }
    let is_one_line = !text.contains(['\n', '\t']) && !text.starts_with('#');
    Ok(is_one_line.then(|| text.replace(super::is_separator, "\n")))
}

fn sift(source: &Source, folding: Folding) -> Result<WordList, InputError> {
    let relisted = relisted(source)?;
    let text = relisted.as_deref().unwrap_or(&source.text);
    let starts_with_count = text.lines().next().is_some_and(|line| line.trim().parse::<u32>().is_ok());
    let hunspell = text.contains('/') && (starts_with_count || source.name.contains(".dic"));
    if hunspell || (starts_with_count && source.name.contains(".dic")) {
        log::warn!("{} is a Hunspell dictionary: only its stems are used, without their affixes", source.name);
    }
    let preamble = preamble(text);
    let entries = || text.lines().skip(preamble).filter_map(|line| Entry::parse(line, hunspell));
    let usual = usual(entries());
    let is_title = |entry: &Entry<'_>| entry.is_title(usual) || entry.word.chars().all(|c| c.is_ascii_punctuation());
    let titles = entries().take(TITLE_LINES).take_while(is_title).count();
    let (mut list, mut dropped) = (WordList::default(), BTreeMap::<&str, usize>::new());
    dropped.insert("taken for a title", preamble + titles);
    for entry in entries().skip(titles) {
        match entry.flaw(usual) {
            Some(flaw) => *dropped.entry(flaw).or_default() += 1,
            None => list.push_text(&folding.apply(entry.word)),
        }
    }
    for (flaw, count) in dropped.into_iter().filter(|dropped| dropped.1 > 0) {
        log::info!("{}: dropped {count} {} {flaw}", source.name, if count == 1 { "entry" } else { "entries" });
    }
    Ok(list)
}
