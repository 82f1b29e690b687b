//! Instances, answers and word lists of tilesat, as plain data, and the files that hold them. No rule of either game
//! lives here.

mod answer;
mod built_in;
mod caveats;
mod decoding;
mod folded_letters;
mod folding;
mod game;
mod grid;
mod hand;
mod index;
mod instance;
mod json;
pub mod limits;
mod lines;
mod mask;
pub mod output;
mod source;
mod typed;
mod word_cache;
mod word_files;
mod word_list;

pub use answer::{Claim, Evidence, Outcome, Solution};
pub use folding::Folding;
pub use game::{Board, Game, Goal, Measure, Move, Play, Spawn, Spawns};
pub use grid::{Cell, Grid, Tile};
pub use hand::{BLANK, BoxSize, Hand, HouseRules, Objective};
pub use instance::{Instance, Puzzle};
pub use json::{FORMAT_VERSION, Override};
pub use lines::Lines;
pub use mask::letter_mask;
pub use source::{InputError, Source};
pub use typed::{cell_text, typed_word};
pub use word_cache::WordCache;
pub use word_files::{Layout, ListOptions};
pub use word_list::{Word, WordList, letters};
