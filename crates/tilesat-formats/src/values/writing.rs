//! What the writers of JSON share.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

/// Writes an entry if there is a value for it.
pub(crate) fn write_optional<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    match value {
        Some(value) => map.serialize_entry(key, &value),
        None => Ok(()),
    }
}

/// Writes a list if it has any items.
pub(crate) fn write_unless_empty<M: SerializeMap>(
    map: &mut M,
    key: &str,
    items: &[impl Serialize],
) -> Result<(), M::Error> {
    if items.is_empty() {
        return Ok(());
    }
    map.serialize_entry(key, items)
}

/// Writes the items of the iterator that a closure makes as a list, without collecting them.
pub(crate) struct LazyList<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for LazyList<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(items) = self;
        serializer.collect_seq(items())
    }
}
