//! The puzzles, solutions and word lists of tilesat, as plain data. Rules are named here, but none
//! is judged, and no file format is read.

mod answer;
mod built_in;
mod clauses;
mod counts;
mod entry;
mod folding;
mod game;
mod grid;
mod hand;
mod index;
mod letters;
pub mod limits;
mod mask;
mod omissions;
mod puzzle;
mod rank;
mod rules;
mod strategy;
mod word;
mod word_list;

pub use answer::{Evidence, Hint, Outcome, Solution, StatedAnswer, StatedHint};
pub use clauses::{Clause, Condition, Name, names, typed_word};
pub use counts::{Count, Pattern, Quantity, WordPart};
pub use entry::{Entry, PlacedEntry};
pub use folding::Folding;
pub use game::{Board, Game, Goal, Measure, Move, Play, Spawn, Spawns};
pub use grid::{Cell, Grid, Tile, is_one_piece};
pub use hand::{BLANK, BoxSize, Hand, HouseRules, Objective};
pub use index::{LineEnd, count_lines};
pub use letters::letters;
pub use mask::letter_mask;
pub use omissions::{Omissions, Reason};
pub use puzzle::Puzzle;
pub use rank::Rank;
pub use rules::{GameRule, HandRule, Symmetry};
pub use strategy::{Chances, Decision, StatedChances, Strategy};
pub use word::Word;
pub use word_list::WordList;
