//! Reads and writes instances, answers and word lists: as JSON, and as people type and save them.

mod caveats;
mod compression;
mod decoding;
mod folded_letters;
mod json;
mod lines;
mod source;
mod typed;
mod word_cache;
mod word_files;

pub use caveats::caveats;
pub use compression::{find_packed, open_packed, packing, unpacked};
pub use json::{FORMAT_VERSION, Instance, Override, read_claim, write_claim};
pub use lines::Lines;
pub use source::{InputError, Source};
pub use typed::{cell_text, condition};
pub use word_cache::{WordCache, files_of_list};
pub use word_files::{Layout, ListOptions, parse_word_list};
