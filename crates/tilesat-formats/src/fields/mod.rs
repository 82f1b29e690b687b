//! The fields of an instance, each declared once, in [`FIELDS`].
//!
//! The keys that the reader knows and the command's flags follow from that table. Tests hold the
//! builders, the schema, the Python types, the web page and the manual against it.

mod spec;
mod table;

pub use spec::{FieldRole, FieldSpec, FlagSpec, PuzzleKind, ValueKind};
pub use table::FIELDS;

/// The field with this key.
pub fn find(key: &str) -> Option<&'static FieldSpec> {
    FIELDS.iter().find(|field| field.key == key)
}

/// The keys of the fields that pass `keep`, in the order of the table.
pub(crate) fn keys(keep: impl Fn(&FieldSpec) -> bool) -> Vec<&'static str> {
    let kept = FIELDS.iter().filter(|field| keep(field));
    kept.map(|field| field.key).collect()
}

/// The keys of all fields.
pub(crate) fn all_keys() -> Vec<&'static str> {
    FIELDS.iter().map(|field| field.key).collect()
}

/// The keys of the fields whose place the field `key` takes: a goal replaces any other goal, and a
/// word list any other list.
pub(crate) fn rivals_of(key: &str) -> Vec<&'static str> {
    match find(key).map(|field| field.role) {
        Some(role @ (FieldRole::Goal | FieldRole::WordSource)) => keys(|field| field.role == role),
        _ => Vec::new(),
    }
}
