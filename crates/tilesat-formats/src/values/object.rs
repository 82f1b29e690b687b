//! The fields of one object.

use super::field::Field;
use crate::error::{InputError, excerpt};

/// The version of the instance and answer formats that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;

/// A known key is suggested if its Jaro-Winkler similarity to an unknown one is above this.
const LEAST_SIMILARITY: f64 = 0.8;
/// No more characters of an unknown key are compared.
const LONGEST_COMPARED_KEY: usize = 40;

/// The fields of one object. A `null` counts as absent.
#[derive(Debug, Default)]
pub(crate) struct Fields<'a> {
    members: Vec<Field<'a>>,
}

impl<'a> Fields<'a> {
    /// The fields of `object`. Each key must be among `known_keys`, and appear once.
    pub fn of(object: &Field<'a>, known_keys: &[&str]) -> Result<Self, InputError> {
        let fields = Self {
            members: object.members()?,
        };

        // A newer version may have keys that this one lacks, so it is the first thing to report.
        if let Some(version) = fields.get("version") {
            check_version(version)?;
        }

        for (index, member) in fields.members.iter().enumerate() {
            let key = member.key();
            let earlier_members = &fields.members[..index];
            let fault = if !known_keys.contains(&key) {
                format!("unknown key {}; {}", excerpt(key), advice(key, known_keys))
            } else if earlier_members.iter().any(|earlier| earlier.key() == key) {
                format!("the key {key:?} appears twice")
            } else {
                continue;
            };
            return Err(member.with_key(object.key()).error(fault));
        }
        Ok(fields)
    }

    /// The field called `key`.
    pub fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.members
            .iter()
            .find(|field| field.key() == key && !field.is_null())
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The first field that has one of `keys`, in their order.
    pub fn first_of(&self, keys: &[&str]) -> Option<&Field<'a>> {
        keys.iter().find_map(|key| self.get(key))
    }

    /// The field, if any, that has one of `keys`, which exclude each other.
    pub fn one_of(&self, keys: &[&str]) -> Result<Option<&Field<'a>>, InputError> {
        let mut present = keys.iter().filter_map(|key| self.get(key));
        let Some(first) = present.next() else {
            return Ok(None);
        };

        match present.next() {
            None => Ok(Some(first)),
            Some(second) => Err(second.error(format_args!(
                "{:?} and {:?} exclude each other; give one of them",
                first.key(),
                second.key()
            ))),
        }
    }

    /// What `reader` makes of the field called `key`, if there is one.
    pub fn read<T>(
        &self,
        key: &str,
        reader: impl FnOnce(&Field<'a>) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.get(key).map(reader).transpose()
    }

    /// Whether the field called `key` is `true`. If it is absent, it is not.
    pub fn is_true(&self, key: &str) -> Result<bool, InputError> {
        Ok(self.read(key, Field::boolean)?.unwrap_or(false))
    }

    /// Adds `field`, in place of any that has its key or one of `rivals`.
    pub fn replace(&mut self, field: Field<'a>, rivals: &[&str]) {
        self.members
            .retain(|old| old.key() != field.key() && !rivals.contains(&old.key()));
        self.members.push(field);
    }
}

fn check_version(field: &Field<'_>) -> Result<(), InputError> {
    let version = field.number(1, u32::MAX)?;
    if version > FORMAT_VERSION {
        return Err(field.error(format_args!(
            "version {version} needs a newer tilesat; this reads {FORMAT_VERSION}"
        )));
    }
    Ok(())
}

/// The known key that may have been meant, or else all of them.
fn advice(unknown_key: &str, known_keys: &[&str]) -> String {
    let lower_case = unknown_key.to_lowercase();
    let given: String = lower_case.chars().take(LONGEST_COMPARED_KEY).collect();
    let similarity = |key: &str| strsim::jaro_winkler(&given, key);

    let nearest = known_keys
        .iter()
        .max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
    match nearest {
        Some(key) if similarity(key) > LEAST_SIMILARITY => format!("did you mean {key:?}?"),
        _ => format!("the keys are {}", known_keys.join(", ")),
    }
}
