//! Reads and writes instances, answers and word lists: as JSON, and as people type and save them.
//!
//! [`fields`] declares the fields of an instance. Each is given as JSON, as typed text, or as a
//! [`BuiltValue`] by a program, and all three go through the same readers and checks.

mod answer;
mod caveats;
mod chances;
mod characters;
mod compression;
mod decoding;
mod error;
pub mod fields;
mod folded_letters;
mod instance;
mod lines;
mod source;
mod tile_stock;
mod typed;
mod values;
mod word_cache;
mod word_files;

pub use answer::{read_claim, write_claim, write_claim_with_strategy};
pub use caveats::caveats;
pub use chances::written_strategy;
pub use characters::is_unspelt;
pub use compression::{find_packed, open_packed, packing, unpacked};
pub use error::InputError;
pub use instance::{Instance, Override, PuzzleBuilder};
pub use lines::Lines;
pub use source::Source;
pub use typed::{cell_text, condition};
pub use values::{BuiltValue, FORMAT_VERSION, VocabularyChoice};
pub use word_cache::{WordCache, files_of_list};
pub use word_files::{Layout, ListOptions, parse_word_list};
