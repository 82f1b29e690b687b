//! Reading and writing, as files really come.

mod answers;
mod boards;
mod grids;
mod hunspell;
mod instances;
mod schemas;
mod word_files;
mod word_lists;

use tilesat_formats::Instance;
use tilesat_model::{Game, Hand, Puzzle};

fn puzzle(json: &str) -> Puzzle {
    Instance::from_json("instance", json).unwrap().puzzle
}

fn hand(json: &serde_json::Value) -> Hand {
    match puzzle(&json.to_string()) {
        Puzzle::Bananagrams(hand) => hand,
        Puzzle::Game2048(_) => panic!("not a hand"),
    }
}

fn game(json: &serde_json::Value) -> Game {
    match puzzle(&json.to_string()) {
        Puzzle::Game2048(game) => game,
        Puzzle::Bananagrams(_) => panic!("not a game"),
    }
}
