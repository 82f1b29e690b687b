//! The fields of a JSON object, each kept as text until its reader asks for a type, so that errors have a place.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::FORMAT_VERSION;
use crate::source::excerpt;
use crate::{InputError, Source};
use tilesat_model::limits::MAX_NESTING;

/// One value: JSON, or text typed after a flag or into a file.
#[derive(Clone, Debug)]
pub(crate) struct Field<'a> {
    key: String,
    /// Always a part of the source's text.
    raw: &'a str,
    source: &'a Source,
    typed: bool,
}

impl<'a> Field<'a> {
    /// All of `source` as one value, which is JSON if it opens like an object or a list.
    pub fn whole(key: &str, source: &'a Source) -> Self {
        let text = source.text.trim();
        let fenced = text
            .strip_prefix("```")
            .and_then(|text| text.strip_suffix("```")?.split_once('\n'));
        let start = fenced.map_or(text, |(_language, code)| code.trim_start());
        let list = start.strip_prefix('[').is_some_and(|rest| {
            let rest = rest.trim_start();
            rest.is_empty() || rest.starts_with(['[', ']', '{', '"'])
        });
        let typed = !list && !start.starts_with('{');
        Self {
            key: key.to_owned(),
            raw: if typed { &source.text } else { start },
            source,
            typed,
        }
    }

    /// All of `source` as text, whatever it looks like.
    pub fn typed(key: &str, source: &'a Source) -> Self {
        Self {
            key: key.to_owned(),
            raw: &source.text,
            source,
            typed: true,
        }
    }

    /// An error about this value.
    pub fn error(&self, message: impl Display) -> InputError {
        self.error_within(0, message)
    }

    fn error_within(&self, offset: usize, message: impl Display) -> InputError {
        if self.typed {
            return self.source.error(message);
        }
        let offset = offset + (self.raw.as_ptr().addr() - self.source.text.as_ptr().addr());
        if self.key.is_empty() || self.source.first_line.is_none() {
            return self.source.error_at(offset, message);
        }
        self.source
            .error_at(offset, format_args!("in \"{}\": {message}", self.key))
    }

    /// Whether this is JSON that opens with `bracket`.
    pub fn opens_with(&self, bracket: char) -> bool {
        !self.typed && self.raw.starts_with(bracket)
    }

    /// Whether this was typed rather than written as JSON.
    pub fn is_typed(&self) -> bool {
        self.typed
    }

    /// Whether this stands in a file, rather than after a flag.
    pub fn is_from_a_file(&self) -> bool {
        self.source.first_line.is_some()
    }

    /// The value as it was written.
    pub fn raw(&self) -> &'a str {
        self.raw
    }

    /// The text of a string or of a typed value; `None` for any other JSON.
    pub fn text(&self) -> Result<Option<Cow<'a, str>>, InputError> {
        match self.typed {
            true => Ok(Some(self.raw.into())),
            false => self
                .opens_with('"')
                .then(|| self.json::<String>().map(Cow::Owned))
                .transpose(),
        }
    }

    /// The path of a word list, relative to the folder of the source.
    pub fn path(&self) -> Result<PathBuf, InputError> {
        let text = self
            .text()?
            .filter(|text| !text.is_empty())
            .ok_or_else(|| self.expected("the path of a file"))?;
        Ok(self.source.folder.join(&*text))
    }

    /// The error for a value that is not `what` it should be.
    pub fn expected(&self, what: impl Display) -> InputError {
        let found = if self.opens_with('"') {
            self.raw.trim_matches('"')
        } else {
            self.raw
        };
        let kind = if self.opens_with('"') {
            "the string "
        } else {
            ""
        };
        self.error(format_args!(
            "expected {what}, but found {kind}{}",
            excerpt(found)
        ))
    }

    /// The value as a `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        if self.typed {
            serde_json::from_str(self.raw).map_err(|_| self.expected("JSON"))
        } else {
            self.json()
        }
    }

    fn json<T: Deserialize<'a>>(&self) -> Result<T, InputError> {
        serde_json::from_str(self.raw).map_err(|error| {
            let line: usize = self
                .raw
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1))
                .map(str::len)
                .sum();
            let message = error.to_string();
            let message = message
                .rsplit_once(" at line ")
                .map_or(message.as_str(), |parts| parts.0);
            let kind = if error.is_data() {
                ""
            } else {
                "not valid JSON: "
            };
            self.error_within(
                line + error.column().saturating_sub(1),
                format_args!("{kind}{message:.300}"),
            )
        })
    }

    /// The members of a list, of which there may be `limit`.
    pub fn items(
        &self,
        limit: usize,
        things: &str,
    ) -> Result<impl Iterator<Item = Field<'a>>, InputError> {
        if !self.opens_with('[') {
            return Err(self.expected(format_args!("a list of {things}")));
        }
        // Counting first takes no memory, since the items have no size.
        let count = self.json::<Vec<serde::de::IgnoredAny>>()?.len();
        tilesat_model::limits::at_most(count, limit, things)
            .map_err(|message| self.error(message))?;
        Ok(self.json::<Vec<&RawValue>>()?.into_iter().map(|raw| Field {
            raw: raw.get(),
            ..self.clone()
        }))
    }

    /// A whole number from `low` to `high`. `16.0` counts as one.
    pub fn number<T: TryFrom<u128> + Into<u128>>(&self, low: T, high: T) -> Result<T, InputError> {
        let (low, high) = (low.into(), high.into());
        let number = self
            .digits()
            .parse()
            .ok()
            .filter(|number| (low..=high).contains(number));
        let limit = if self.digits().bytes().all(|digit| digit.is_ascii_digit()) {
            format!("to the limit of {high}")
        } else {
            "up".into()
        };
        let wanted = || self.expected(format_args!("a whole number from {low} {limit}"));
        number
            .and_then(|number| T::try_from(number).ok())
            .ok_or_else(wanted)
    }

    /// A list of two whole numbers, if that is what this is.
    pub fn pair<T: FromStr>(&self) -> Option<(T, T)> {
        let mut numbers = self
            .items(2, "numbers")
            .ok()?
            .map(|item| item.digits().parse().ok());
        numbers.next()?.zip(numbers.next()?)
    }

    fn digits(&self) -> &'a str {
        self.raw
            .trim()
            .strip_suffix(".0")
            .unwrap_or(self.raw.trim())
    }

    /// `true` or `false`.
    pub fn boolean(&self) -> Result<bool, InputError> {
        self.raw.parse().map_err(|_| self.expected("true or false"))
    }

    /// The meaning of one of a few names.
    pub fn choice<T: Copy>(&self, names: &[(&str, T)]) -> Result<T, InputError> {
        let text = self
            .text()?
            .unwrap_or_default()
            .to_lowercase()
            .replace('-', "_");
        names
            .iter()
            .find(|(name, _)| *name == text)
            .map(|named| named.1)
            .ok_or_else(|| {
                let names: Vec<_> = names.iter().map(|(name, _)| format!("{name:?}")).collect();
                self.expected(format_args!("one of {}", names.join(", ")))
            })
    }

    /// Any JSON that is not nested too deeply.
    pub fn value(&self) -> Result<Value, InputError> {
        fn depth(value: &Value) -> usize {
            match value {
                Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
                Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
                _ => 0,
            }
        }
        let value = if self.typed {
            Value::from(self.raw)
        } else {
            self.json()?
        };
        tilesat_model::limits::at_most(depth(&value), MAX_NESTING, "levels of nesting")
            .map_err(|text| self.error(text))?;
        Ok(value)
    }

    /// The fields of an object, whose keys must be among `known`.
    pub fn object(&self, known: &[&str]) -> Result<Fields<'a>, InputError> {
        if !self.opens_with('{') {
            return Err(self.expected("a JSON object"));
        }
        let field = |(key, raw): (String, &'a RawValue)| Field {
            key,
            raw: raw.get(),
            ..self.clone()
        };
        let fields = Fields(
            self.json::<Entries<'a>>()?
                .0
                .into_iter()
                .map(field)
                .collect(),
        );
        fields.get("version").map_or(Ok(()), check_version)?;
        for (index, field) in fields.0.iter().enumerate() {
            let unnamed = Field {
                key: self.key.clone(),
                ..field.clone()
            };
            if !known.contains(&field.key.as_str()) {
                return Err(unnamed.error(format_args!(
                    "unknown key {}; {}",
                    excerpt(&field.key),
                    hint(field, known)
                )));
            }
            if fields.0[..index]
                .iter()
                .any(|earlier| earlier.key == field.key)
            {
                return Err(unnamed.error(format_args!("the key {:?} appears twice", field.key)));
            }
        }
        Ok(fields)
    }
}

fn check_version(field: &Field<'_>) -> Result<(), InputError> {
    match field.number(1, u32::MAX)? {
        ..=FORMAT_VERSION => Ok(()),
        newer => Err(field.error(format_args!(
            "version {newer} needs a newer tilesat; this reads {FORMAT_VERSION}"
        ))),
    }
}

fn hint(field: &Field<'_>, known: &[&str]) -> String {
    let typed: String = field.key.to_lowercase().chars().take(40).collect();
    let scored = known
        .iter()
        .map(|key| (strsim::jaro_winkler(&typed, key), key));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, key)) if likeness > 0.8 => format!("did you mean {key:?}?"),
        _ => format!("the keys are {}", known.join(", ")),
    }
}

/// The fields of one object. A `null` counts as absent.
#[derive(Debug, Default)]
pub(crate) struct Fields<'a>(Vec<Field<'a>>);

impl<'a> Fields<'a> {
    /// The field called `key`.
    pub fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.0
            .iter()
            .find(|field| field.key == key && (field.typed || field.raw != "null"))
    }

    /// What `reader` makes of the field called `key`, if there is one.
    pub fn read<T>(
        &self,
        key: &str,
        reader: impl FnOnce(&Field<'a>) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.get(key).map(reader).transpose()
    }

    /// Adds a field, and drops those called by one of `rivals`.
    pub fn replace(&mut self, rivals: &[&str], field: Field<'a>) {
        self.0
            .retain(|old| old.key != field.key && !rivals.contains(&old.key.as_str()));
        self.0.push(field);
    }

    /// The field, if any, that has one of `keys`, which exclude each other.
    pub fn one_of<'k>(
        &self,
        keys: &[&'k str],
    ) -> Result<Option<(&'k str, &Field<'a>)>, InputError> {
        let mut present = keys.iter().filter_map(|&key| Some((key, self.get(key)?)));
        match (present.next(), present.next()) {
            (Some((first, _)), Some((second, field))) => Err(field.error(format_args!(
                "{first:?} and {second:?} exclude each other; give one of them"
            ))),
            (only, _) => Ok(only),
        }
    }
}

/// An object's entries in order, repeats included.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Entries<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// Writes an entry if there is a value for it.
pub(crate) fn optional<M: serde::ser::SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl serde::Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

/// Writes the items of an iterator as a list, without collecting them.
pub(crate) struct Sequence<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: serde::Serialize>> serde::Serialize for Sequence<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
