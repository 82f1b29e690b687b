//! The part of an `.aff` file that says which words there are. See hunspell(5).

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use crate::source::excerpt;
use crate::{InputError, Source};

pub(super) type Flag = u64;

/// One line of a `PFX` or `SFX` table.
pub(super) struct Affix {
    pub is_prefix: bool,
    /// Whether it may be joined by an affix at the other end.
    pub crosses: bool,
    strip: String,
    add: String,
    /// The [`ending`] that a word must have to take this, and a mask of the bytes that count.
    ending: (u64, u64),
    /// The flags of the affixed word.
    pub flags: Vec<Flag>,
    /// For each letter from the affix's end of the word inwards: whether it must be among these, or must not.
    condition: Vec<(bool, Vec<char>)>,
}

/// The last eight bytes of a word. Polish has thousands of rules, and one comparison rules out most.
pub(super) fn ending(word: &str) -> u64 {
    word.bytes()
        .fold(0, |ending, byte| ending << 8 | u64::from(byte))
}

impl Affix {
    pub fn may_follow(&self, ending: u64) -> bool {
        ending & self.ending.1 == self.ending.0
    }

    /// `word` with this affix, if it can take it.
    pub fn apply(&self, word: &str, full_strip: bool) -> Option<String> {
        let mut letters = word.chars();
        let fits = |(among, set): &(bool, Vec<char>)| {
            let letter = if self.is_prefix {
                letters.next()
            } else {
                letters.next_back()
            };
            letter.is_some_and(|letter| set.contains(&letter) == *among)
        };
        let root = if self.is_prefix {
            word.strip_prefix(&self.strip)
        } else {
            word.strip_suffix(&self.strip)
        }?;
        let parts = if self.is_prefix {
            [&self.add, root]
        } else {
            [root, &self.add]
        };
        ((full_strip || !root.is_empty()) && self.condition.iter().all(fits))
            .then(|| parts.concat())
    }
}

#[derive(Default)]
enum FlagType {
    #[default]
    Letter,
    TwoLetters,
    Number,
}

/// An `.aff` file.
#[derive(Default)]
pub(super) struct Rules {
    flag_type: FlagType,
    /// `AF`: sets of flags that a number stands for.
    aliases: Vec<Vec<Flag>>,
    /// By flag, and whether they are prefixes.
    affixes: BTreeMap<(Flag, bool), Vec<Affix>>,
    pub forbidden: Option<Flag>,
    pub needs_affix: Option<Flag>,
    pub only_in_compound: Option<Flag>,
    pub circumfix: Option<Flag>,
    pub full_strip: bool,
    /// `COMPLEXPREFIXES`: a word takes two prefixes and one suffix, in place of two suffixes and one prefix.
    pub two_prefixes: bool,
    pub has_compounds: bool,
    /// `IGNORE`: letters that are no part of any word.
    ignored: Vec<char>,
    /// `OCONV`: how the dictionary's own spelling is written outside it.
    conversions: Vec<(String, String)>,
}

impl Rules {
    pub fn parse(source: &Source) -> Result<Self, InputError> {
        // Flags may be used above the line that gives their type.
        let flag_type = match source
            .text
            .lines()
            .find_map(|line| line.strip_prefix("FLAG")?.split_whitespace().next())
        {
            Some("long") => FlagType::TwoLetters,
            Some("num") => FlagType::Number,
            _ => FlagType::Letter,
        };
        let mut rules = Self {
            flag_type,
            ..Self::default()
        };
        let mut crossing = HashMap::new();
        let mut has_alias_count = false;
        for line in source.text.lines() {
            let failed = |message: String| {
                source.error_at(line.as_ptr().addr() - source.text.as_ptr().addr(), message)
            };
            let flag = |text| {
                rules
                    .listed_flags(text)
                    .map(|flags| flags.first().copied())
                    .map_err(failed)
            };
            match line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
                ["FORBIDDENWORD", text, ..] => rules.forbidden = flag(text)?,
                ["NEEDAFFIX" | "PSEUDOROOT", text, ..] => rules.needs_affix = flag(text)?,
                ["ONLYINCOMPOUND", text, ..] => rules.only_in_compound = flag(text)?,
                ["CIRCUMFIX", text, ..] => rules.circumfix = flag(text)?,
                ["FULLSTRIP", ..] => rules.full_strip = true,
                ["COMPLEXPREFIXES", ..] => rules.two_prefixes = true,
                [
                    "COMPOUNDFLAG" | "COMPOUNDBEGIN" | "COMPOUNDFIRST" | "COMPOUNDRULE",
                    ..,
                ] => rules.has_compounds = true,
                ["IGNORE", letters, ..] => rules.ignored = letters.chars().collect(),
                ["OCONV", from, to, ..] if !to.starts_with('#') => {
                    rules.conversions.push((from.into(), to.into()))
                }
                ["AF", ..] if !has_alias_count => has_alias_count = true,
                ["AF", text, ..] => rules
                    .aliases
                    .push(rules.listed_flags(text).map_err(failed)?),
                [
                    kind @ ("PFX" | "SFX"),
                    name,
                    crosses @ ("Y" | "N"),
                    count,
                    ..,
                ] if count
                    .parse::<u32>()
                    .is_ok_and(|count| count > 0 || !crossing.contains_key(&(kind, name))) =>
                {
                    crossing.insert((kind, name), crosses == "Y");
                }
                [kind @ ("PFX" | "SFX"), name, strip, add, ref rest @ ..]
                    if crossing.contains_key(&(kind, name)) =>
                {
                    let name_flag = flag(name)?.unwrap_or_default();
                    let (add, flags) = add.split_once('/').unwrap_or((add, ""));
                    let text = |text| {
                        if text == "0" {
                            String::new()
                        } else {
                            rules.without_ignored(text).into_owned()
                        }
                    };
                    let pattern = rest.first().unwrap_or(&".");
                    let last_letters = pattern
                        .rsplit([']', '.'])
                        .next()
                        .filter(|_| kind == "SFX")
                        .unwrap_or("");
                    let affix = Affix {
                        ending: (
                            ending(last_letters),
                            last_letters.bytes().fold(0, |mask, _| mask << 8 | 0xff),
                        ),
                        is_prefix: kind == "PFX",
                        crosses: crossing[&(kind, name)],
                        strip: text(strip),
                        add: text(add),
                        flags: rules.flags(flags).map_err(failed)?,
                        condition: condition(pattern, kind == "PFX"),
                    };
                    rules
                        .affixes
                        .entry((name_flag, affix.is_prefix))
                        .or_default()
                        .push(affix);
                }
                ["PFX" | "SFX", ..] => {
                    return Err(failed(
                        "expected a header such as \"SFX A Y 1\", then rules such as \"SFX A y ies y\"".into(),
                    ));
                }
                _ => {}
            }
        }
        Ok(rules)
    }

    /// The flags after a slash.
    pub fn flags(&self, text: &str) -> Result<Vec<Flag>, String> {
        if self.aliases.is_empty() || text.is_empty() {
            return self.listed_flags(text);
        }
        let alias = text
            .parse::<usize>()
            .ok()
            .and_then(|number| self.aliases.get(number.checked_sub(1)?));
        alias.cloned().ok_or_else(|| {
            format!(
                "{} is not the number of an AF line of the .aff file",
                excerpt(text)
            )
        })
    }

    fn listed_flags(&self, text: &str) -> Result<Vec<Flag>, String> {
        let letters = text.chars().map(Flag::from);
        match self.flag_type {
            FlagType::Letter => Ok(letters.collect()),
            FlagType::TwoLetters => {
                let pack = |pair: &[Flag]| pair.iter().fold(0, |flag, letter| flag << 32 | letter);
                Ok(letters.collect::<Vec<_>>().chunks(2).map(pack).collect())
            }
            FlagType::Number => {
                // Hunspell reads the digits that a flag starts with, and dictionaries rely on it.
                let digits = |flag: &str| {
                    flag.split(|c: char| !c.is_ascii_digit())
                        .next()?
                        .parse()
                        .ok()
                };
                let numbers = text.split(',').filter(|flag| !flag.is_empty()).map(digits);
                numbers.collect::<Option<_>>().ok_or_else(|| {
                    format!("expected numbers for flags, but found {}", excerpt(text))
                })
            }
        }
    }

    /// The prefixes or the suffixes that `flags` name.
    pub fn affixes<'a>(
        &'a self,
        flags: &[Flag],
        prefixes: bool,
    ) -> impl Iterator<Item = &'a Affix> {
        flags
            .iter()
            .filter_map(move |&flag| self.affixes.get(&(flag, prefixes)))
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

/// Reads a pattern of letters, `.`, `[abc]` and `[^abc]`.
fn condition(pattern: &str, is_prefix: bool) -> Vec<(bool, Vec<char>)> {
    let (mut tests, mut letters) = (Vec::new(), pattern.chars().peekable());
    while let Some(letter) = letters.next() {
        tests.push(match letter {
            '.' => (false, Vec::new()),
            '[' => (
                letters.next_if_eq(&'^').is_none(),
                letters
                    .by_ref()
                    .take_while(|&letter| letter != ']')
                    .collect(),
            ),
            _ => (true, vec![letter]),
        });
    }
    if !is_prefix {
        tests.reverse();
    }
    tests
}
