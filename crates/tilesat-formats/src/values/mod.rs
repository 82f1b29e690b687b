//! Single values, in any form in which they are given, and those that both instances and answers
//! hold: symbols, grids and spawns.

mod built;
mod field;
pub(crate) mod grid;
mod object;
mod scalars;
pub(crate) mod spawns;
pub(crate) mod symbols;
pub(crate) mod tile_value;
pub(crate) mod writing;

pub use built::{BuiltValue, VocabularyChoice};
pub(crate) use field::Field;
pub use object::FORMAT_VERSION;
pub(crate) use object::Fields;
