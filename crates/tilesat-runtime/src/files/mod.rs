//! Files and folders that appear whole or not at all.

#[cfg(unix)]
mod descriptor;
mod file;
mod folder;
mod paths;
mod scratch;

pub use file::write_file;
pub use folder::{DraftFolder, add_files, is_taken, occupied};
pub use paths::unwritable;
pub use scratch::{Scratch, abandon_unfinished};
