//! Reading and writing, as files really come.

mod hunspell;
mod instances;
mod schemas;
mod typed;
mod word_lists;

use tilesat_formats::Instance;
use tilesat_model::{Game, Hand, Puzzle};

fn hand(json: &serde_json::Value) -> Hand {
    match Instance::from_json("hand", &json.to_string())
        .unwrap()
        .puzzle
    {
        Puzzle::Bananagrams(hand) => hand,
        Puzzle::Game2048(_) => panic!("not a hand"),
    }
}

fn game(json: &serde_json::Value) -> Game {
    match Instance::from_json("game", &json.to_string())
        .unwrap()
        .puzzle
    {
        Puzzle::Game2048(game) => game,
        Puzzle::Bananagrams(_) => panic!("not a game"),
    }
}
