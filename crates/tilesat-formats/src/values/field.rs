//! The value of one field. Text stays text until its reader asks for a type, so that an error has a
//! line and a column.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::path::PathBuf;

use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use tilesat_model::limits;

use super::built::BuiltValue;
use crate::characters::fenced_code;
use crate::error::{InputError, excerpt};
use crate::source::{Source, offset_of};

/// The most characters of a JSON parser's message that are shown.
const LONGEST_PARSER_MESSAGE: usize = 300;

/// One value, with the key that it stands under.
#[derive(Clone, Debug)]
pub(crate) struct Field<'a> {
    /// Empty for a whole document.
    key: String,
    form: ValueForm<'a>,
}

/// How a value was given.
#[derive(Clone, Copy, Debug)]
enum ValueForm<'a> {
    /// As JSON, which is a slice of the source's text.
    Json { json: &'a str, source: &'a Source },
    /// As text that was typed after a flag or into a file.
    Typed(&'a Source),
    /// By a program.
    Built(&'a BuiltValue),
}

impl<'a> Field<'a> {
    /// All of `source` as one value, which is JSON if it opens like an object or a list.
    pub fn whole(key: &str, source: &'a Source) -> Self {
        let json = fenced_code(&source.text).map_or(source.text.trim(), str::trim_start);
        if opens_like_json(json) {
            Self::new(key, ValueForm::Json { json, source })
        } else {
            Self::typed(key, source)
        }
    }

    /// All of `source` as text, whatever it looks like.
    pub fn typed(key: &str, source: &'a Source) -> Self {
        Self::new(key, ValueForm::Typed(source))
    }

    /// A value that a program gives.
    pub fn built(key: &str, value: &'a BuiltValue) -> Self {
        Self::new(key, ValueForm::Built(value))
    }

    fn new(key: &str, form: ValueForm<'a>) -> Self {
        Self {
            key: key.to_owned(),
            form,
        }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    /// The same value, under another key.
    pub fn with_key(&self, key: &str) -> Self {
        Self::new(key, self.form)
    }

    /// The text of the value, if it was written as JSON.
    pub fn as_json(&self) -> Option<&'a str> {
        match self.form {
            ValueForm::Json { json, .. } => Some(json),
            _ => None,
        }
    }

    /// The text of the value, if it was typed.
    pub fn as_typed(&self) -> Option<&'a str> {
        match self.form {
            ValueForm::Typed(source) => Some(&source.text),
            _ => None,
        }
    }

    /// The value, if a program gave it.
    pub fn as_built(&self) -> Option<&'a BuiltValue> {
        match self.form {
            ValueForm::Built(value) => Some(value),
            _ => None,
        }
    }

    /// The value as it was written, or as a message would quote it.
    pub fn as_written(&self) -> Cow<'a, str> {
        match self.form {
            ValueForm::Json { json, .. } => json.into(),
            ValueForm::Typed(source) => source.text.as_str().into(),
            ValueForm::Built(value) => value.to_string().into(),
        }
    }

    pub fn is_null(&self) -> bool {
        self.as_json() == Some("null")
    }

    pub fn is_list(&self) -> bool {
        self.opens_with('[') || matches!(self.as_built(), Some(BuiltValue::List(_)))
    }

    pub fn is_object(&self) -> bool {
        self.opens_with('{')
    }

    /// Whether this is a file with nothing in it but white space.
    pub fn is_empty_file(&self) -> bool {
        match self.form {
            ValueForm::Typed(source) => source.is_from_a_file() && source.text.trim().is_empty(),
            _ => false,
        }
    }

    fn opens_with(&self, bracket: char) -> bool {
        self.as_json().is_some_and(|json| json.starts_with(bracket))
    }

    /// An error about this value.
    pub fn error(&self, message: impl Display) -> InputError {
        self.error_at(0, message)
    }

    /// An error at a byte of this value.
    fn error_at(&self, offset: usize, message: impl Display) -> InputError {
        let key = &self.key;
        match self.form {
            ValueForm::Built(_) => InputError::new(key, message),
            ValueForm::Typed(source) => source.error(message),
            ValueForm::Json { json, source } => {
                let offset = offset_of(json, &source.text) + offset;
                if key.is_empty() || !source.is_from_a_file() {
                    source.error_at(offset, message)
                } else {
                    source.error_at(offset, format_args!("in \"{key}\": {message}"))
                }
            }
        }
    }

    /// The error for a value that is not `what` it should be.
    pub fn expected(&self, what: impl Display) -> InputError {
        let written = self.as_written();
        let found = if self.opens_with('"') {
            format!("the string {}", excerpt(written.trim_matches('"')))
        } else {
            excerpt(&written)
        };
        self.error(format_args!("expected {what}, but found {found}"))
    }

    /// Fails if the value has `count` of `things`, and that is more than `limit`.
    pub fn check_limit(&self, count: usize, limit: usize, things: &str) -> Result<(), InputError> {
        limits::at_most(count, limit, things).map_err(|message| self.error(message))
    }

    /// The text of a string or of a typed value; `None` for anything else.
    pub fn text(&self) -> Result<Option<Cow<'a, str>>, InputError> {
        match self.form {
            ValueForm::Typed(source) => Ok(Some(source.text.as_str().into())),
            ValueForm::Built(BuiltValue::Text(text)) => Ok(Some(text.as_str().into())),
            ValueForm::Json { json, .. } if json.starts_with('"') => {
                let text: String = self.deserialize(json)?;
                Ok(Some(text.into()))
            }
            _ => Ok(None),
        }
    }

    /// The path of a word list, relative to the folder of the source.
    pub fn path(&self) -> Result<PathBuf, InputError> {
        let text = self.text()?.unwrap_or_default();
        if text.is_empty() {
            return Err(self.expected("the path of a file"));
        }

        match self.form {
            ValueForm::Json { source, .. } | ValueForm::Typed(source) => {
                Ok(source.folder.join(&*text))
            }
            ValueForm::Built(_) => Ok(PathBuf::from(&*text)),
        }
    }

    /// The JSON of the value, as a `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        match self.as_json() {
            Some(json) => self.deserialize(json),
            None => serde_json::from_str(&self.as_written()).map_err(|_| self.expected("JSON")),
        }
    }

    /// The items of a list, of which there may be `limit`. Messages call them `things`.
    pub fn items(
        &self,
        limit: usize,
        things: &str,
    ) -> Result<Box<dyn Iterator<Item = Self> + 'a>, InputError> {
        let key = self.key.clone();
        match self.form {
            ValueForm::Json { json, source } if json.starts_with('[') => {
                // Counting first takes no memory, since these items have no size.
                let count = self.deserialize::<Vec<IgnoredAny>>(json)?.len();
                self.check_limit(count, limit, things)?;

                let items: Vec<&RawValue> = self.deserialize(json)?;
                Ok(Box::new(items.into_iter().map(move |item| {
                    let json = item.get();
                    Self::new(&key, ValueForm::Json { json, source })
                })))
            }
            ValueForm::Built(BuiltValue::List(items)) => {
                self.check_limit(items.len(), limit, things)?;
                Ok(Box::new(
                    items.iter().map(move |item| Self::built(&key, item)),
                ))
            }
            _ => Err(self.expected(format_args!("a list of {things}"))),
        }
    }

    /// The members of an object, in order, and with any repeats.
    pub fn members(&self) -> Result<Vec<Self>, InputError> {
        match self.form {
            ValueForm::Json { json, source } if json.starts_with('{') => {
                let RawMembers(members) = self.deserialize(json)?;
                let fields = members.into_iter().map(|(key, value)| {
                    let json = value.get();
                    let form = ValueForm::Json { json, source };
                    Self { key, form }
                });
                Ok(fields.collect())
            }
            _ => Err(self.expected("a JSON object")),
        }
    }

    /// Parses this value's `json`. An error is placed in the source.
    fn deserialize<T: Deserialize<'a>>(&self, json: &'a str) -> Result<T, InputError> {
        serde_json::from_str(json).map_err(|error| {
            let lines_above = json
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1));
            let line_start: usize = lines_above.map(str::len).sum();
            let offset = line_start + error.column().saturating_sub(1);
            self.error_at(offset, parser_message(&error))
        })
    }
}

/// The message of `error` without its place, which counts from the value and not from the file.
fn parser_message(error: &serde_json::Error) -> String {
    let whole = error.to_string();
    let (message, _place) = whole.rsplit_once(" at line ").unwrap_or((&whole, ""));

    let kind = if error.is_data() {
        ""
    } else {
        "not valid JSON: "
    };
    format!("{kind}{message:.LONGEST_PARSER_MESSAGE$}")
}

/// Typed text may open with a bracket too, as `[qu]it` and `[2 2; 0 8]` do.
fn opens_like_json(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('[') else {
        return text.starts_with('{');
    };
    let inside = inside.trim_start();
    inside.is_empty() || inside.starts_with(['[', ']', '{', '"'])
}

/// The keys and values of an object. A map would lose the keys that are repeated.
struct RawMembers<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for RawMembers<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MemberVisitor)
    }
}

struct MemberVisitor;

impl<'de> Visitor<'de> for MemberVisitor {
    type Value = RawMembers<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some(member) = map.next_entry()? {
            members.push(member);
        }
        Ok(RawMembers(members))
    }
}
