//! Formulas, certificates and jobs as files. This is the part that needs the feature `system`.

mod certificate_folder;
mod cubes;
mod formula_files;
mod job;
mod join;
mod merged_proof;
mod split;

pub(crate) use certificate_folder::list_with_proof;
pub use certificate_folder::{certify, certify_with, solve_with_proof};
pub use formula_files::{Written, decode, encode, encode_as};
pub use join::{Joined, join, join_with};
pub use split::{split, split_with};
