//! The part of an `.aff` file that says which words there are. See hunspell(5).

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use unicode_normalization::char::is_combining_mark;

use super::affix::{Affix, AffixSide, Flag, RequiredEnding, condition};
use crate::error::{InputError, excerpt};
use crate::source::Source;

#[derive(Default)]
enum FlagType {
    #[default]
    Letter,
    TwoLetters,
    Number,
}

impl FlagType {
    /// Flags may be used above the line that gives their type, so this is read first.
    fn of(text: &str) -> Self {
        let name = text
            .lines()
            .find_map(|line| line.strip_prefix("FLAG")?.split_whitespace().next());
        match name {
            Some("long") => Self::TwoLetters,
            Some("num") => Self::Number,
            _ => Self::Letter,
        }
    }
}

/// An `.aff` file.
#[derive(Default)]
pub(super) struct AffixRules {
    flag_type: FlagType,
    /// `AF`: sets of flags that a number stands for.
    aliases: Vec<Vec<Flag>>,
    /// By flag and side.
    affixes: BTreeMap<(Flag, AffixSide), Vec<Affix>>,
    pub forbidden: Option<Flag>,
    pub needs_affix: Option<Flag>,
    pub only_in_compound: Option<Flag>,
    pub circumfix: Option<Flag>,
    pub full_strip: bool,
    /// `COMPLEXPREFIXES`: a word takes two prefixes and one suffix, in place of two suffixes and
    /// one prefix.
    two_prefixes: bool,
    pub has_compounds: bool,
    /// `IGNORE`: letters that are no part of any word.
    ignored: Vec<char>,
    /// `OCONV`: how the dictionary's own spelling is written outside it.
    conversions: Vec<(String, String)>,
}

/// For each table of affixes, by its keyword and its flag: whether they may be joined by an affix
/// at the other end.
type CrossingTables<'a> = HashMap<(&'a str, &'a str), bool>;

impl AffixRules {
    pub fn parse(source: &Source) -> Result<Self, InputError> {
        let mut rules = Self {
            flag_type: FlagType::of(&source.text),
            ..Self::default()
        };
        let mut tables = CrossingTables::new();
        let mut has_alias_count = false;

        for line in source.text.lines() {
            let fields: Vec<&str> = line.split_ascii_whitespace().collect();
            let result = match fields[..] {
                ["PFX" | "SFX", ..] => rules.read_affix_line(&fields, &mut tables),
                // The first of these lines only counts the others.
                ["AF", ..] if !has_alias_count => {
                    has_alias_count = true;
                    Ok(())
                }
                _ => rules.read_setting(&fields),
            };
            let offset = line.as_ptr().addr() - source.text.as_ptr().addr();
            result.map_err(|message| source.error_at(offset, message))?;
        }
        Ok(rules)
    }

    fn read_setting(&mut self, fields: &[&str]) -> Result<(), String> {
        match *fields {
            ["FORBIDDENWORD", text, ..] => self.forbidden = Some(self.flag(text)?),
            ["NEEDAFFIX" | "PSEUDOROOT", text, ..] => self.needs_affix = Some(self.flag(text)?),
            ["ONLYINCOMPOUND", text, ..] => self.only_in_compound = Some(self.flag(text)?),
            ["CIRCUMFIX", text, ..] => self.circumfix = Some(self.flag(text)?),
            ["FULLSTRIP", ..] => self.full_strip = true,
            ["COMPLEXPREFIXES", ..] => self.two_prefixes = true,
            [
                "COMPOUNDFLAG" | "COMPOUNDBEGIN" | "COMPOUNDFIRST" | "COMPOUNDRULE",
                ..,
            ] => self.has_compounds = true,
            ["IGNORE", letters, ..] => self.ignored = letters.chars().collect(),
            ["OCONV", from, to, ..] if !to.starts_with('#') => {
                self.conversions.push((from.into(), to.into()));
            }
            ["AF", text, ..] => self.aliases.push(self.listed_flags(text)),
            _ => {}
        }
        Ok(())
    }

    /// Reads the header of a `PFX` or `SFX` table, or one of its rules.
    fn read_affix_line<'a>(
        &mut self,
        fields: &[&'a str],
        tables: &mut CrossingTables<'a>,
    ) -> Result<(), String> {
        const EXPECTED: &str =
            "expected a header such as \"SFX A Y 1\", then rules such as \"SFX A y ies y\"";

        if let [keyword, name, crosses @ ("Y" | "N"), count, ..] = *fields
            && let Ok(count) = count.parse::<u32>()
            && (count > 0 || !tables.contains_key(&(keyword, name)))
        {
            tables.insert((keyword, name), crosses == "Y");
            return Ok(());
        }

        let [keyword, name, strip, add, ref rest @ ..] = *fields else {
            return Err(EXPECTED.into());
        };
        let crosses = *tables.get(&(keyword, name)).ok_or(EXPECTED)?;
        let flag = self.flag(name)?;
        let side = if keyword == "PFX" {
            AffixSide::Prefix
        } else {
            AffixSide::Suffix
        };
        let (add, flags) = add.split_once('/').unwrap_or((add, ""));
        let pattern = rest.first().unwrap_or(&".");

        let affix = Affix {
            side,
            crosses,
            strip: self.affix_text(strip),
            add: self.affix_text(add),
            ending: RequiredEnding::of(pattern, side),
            flags: self.flags(flags)?,
            condition: condition(pattern, side),
        };
        self.affixes.entry((flag, side)).or_default().push(affix);
        Ok(())
    }

    /// What an affix strips or adds, where `0` is nothing.
    fn affix_text(&self, field: &str) -> String {
        if field == "0" {
            String::new()
        } else {
            self.without_ignored(field).into_owned()
        }
    }

    /// The flags after a slash. As in Hunspell, a text that should be a number and is none, as in
    /// `A/S`, names no flag.
    pub fn flags(&self, text: &str) -> Result<Vec<Flag>, String> {
        if self.aliases.is_empty() {
            return Ok(self.listed_flags(text));
        }
        let Some(number) = leading_number(text) else {
            return Ok(Vec::new());
        };

        let index = usize::try_from(number)
            .ok()
            .and_then(|number| number.checked_sub(1));
        let alias = index.and_then(|index| self.aliases.get(index));
        alias.cloned().ok_or_else(|| {
            format!(
                "{} is not the number of an AF line of the .aff file",
                excerpt(text)
            )
        })
    }

    /// The one flag that a line of the `.aff` file is about.
    fn flag(&self, text: &str) -> Result<Flag, String> {
        let flag = self.listed_flags(text).first().copied();
        flag.ok_or_else(|| format!("expected numbers for flags, but found {}", excerpt(text)))
    }

    fn listed_flags(&self, text: &str) -> Vec<Flag> {
        let letters = text.chars().map(Flag::from);
        match self.flag_type {
            FlagType::Letter => letters.collect(),
            FlagType::TwoLetters => {
                let pack = |pair: &[Flag]| pair.iter().fold(0, |flag, letter| flag << 32 | letter);
                letters.collect::<Vec<_>>().chunks(2).map(pack).collect()
            }
            FlagType::Number => text.split(',').filter_map(leading_number).collect(),
        }
    }

    /// The most characters that all the prefixes of a word, or all its suffixes, can strip from its
    /// stem.
    pub fn longest_strip(&self, side: AffixSide) -> usize {
        let all = || self.affixes.values().flatten();
        let on_this_side = all().filter(|affix| affix.side == side);
        let one = on_this_side.map(|affix| affix.strip.chars().count()).max();
        let may_take_two = all().any(|affix| !affix.flags.is_empty());
        one.unwrap_or(0) * if may_take_two { 2 } else { 1 }
    }

    /// Whether each letter of a stem that is not stripped stands unchanged in its forms.
    pub fn keeps_letters(&self) -> bool {
        let mut affixes = self.affixes.values().flatten();
        self.conversions.is_empty() && !affixes.any(|affix| affix.add.contains(may_compose))
    }

    /// The side on which a word takes up to two affixes.
    pub fn inner_side(&self) -> AffixSide {
        if self.two_prefixes {
            AffixSide::Prefix
        } else {
            AffixSide::Suffix
        }
    }

    /// The side on which a word takes at most one affix, after the others.
    pub fn outer_side(&self) -> AffixSide {
        if self.two_prefixes {
            AffixSide::Suffix
        } else {
            AffixSide::Prefix
        }
    }

    /// The prefixes or the suffixes that `flags` name.
    pub fn affixes<'a>(
        &'a self,
        flags: &[Flag],
        side: AffixSide,
    ) -> impl Iterator<Item = &'a Affix> {
        flags
            .iter()
            .filter_map(move |&flag| self.affixes.get(&(flag, side)))
            .flatten()
    }

    pub fn without_ignored<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if text.contains(&self.ignored[..]) {
            text.replace(&self.ignored[..], "").into()
        } else {
            text.into()
        }
    }

    pub fn as_written<'a>(&self, word: &'a str) -> Cow<'a, str> {
        let needed = self
            .conversions
            .iter()
            .filter(|(from, _)| word.contains(from.as_str()));
        needed.fold(word.into(), |word: Cow<'_, str>, (from, to)| {
            word.replace(from, to).into()
        })
    }
}

/// Hunspell reads the digits that a number starts with, and dictionaries rely on it.
fn leading_number(text: &str) -> Option<u64> {
    text.split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// Whether `c` may merge with the character before it, as accents and Korean jamo do.
pub(super) fn may_compose(c: char) -> bool {
    is_combining_mark(c) || ('\u{1100}'..='\u{11ff}').contains(&c)
}
