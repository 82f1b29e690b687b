//! The playable page. It holds the game as JSON, and its scripts draw and play it.

use std::collections::BTreeSet;

use askama::Template;
use serde::Serialize;
use tilesat_formats::written_strategy;
use tilesat_model::{Board, Goal, Measure, Move, Spawn, Spawns};

use super::BoardView;
use super::overlay::{GADGET_LEGEND, Overlay};
use super::tile_style::TileStyle;
use crate::markup::to_markup;
use crate::sheet::{Heading, LegendEntry};

/// The page gets a style for every exponent below this. No board within the limits sums to a tile
/// so large.
const STYLED_EXPONENTS: u8 = 100;

#[derive(Template)]
#[template(path = "board.html")]
struct Page<'a> {
    heading: &'a Heading,
    /// Whether the board is the reduction of a formula.
    is_reduced: bool,
    /// Shown for a reduced board only.
    legend: &'static [LegendEntry],
    reader_chooses_spawns: bool,
    reader_chooses_start: bool,
    has_strategy: bool,
    game_json: String,
}

/// What the scripts read. `web/data.js` describes each field.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GameData<'a> {
    rows: usize,
    columns: usize,
    cells: &'a [u8],
    walls: &'a BTreeSet<usize>,
    unknown: &'a BTreeSet<usize>,
    largest_tile: u8,
    final_board: Option<Vec<Option<u8>>>,
    opening_spawns: u32,
    measure: Measure,
    target: Option<String>,
    best_value: Option<String>,
    max_moves: Option<u32>,
    spawns: Option<&'a [Spawn]>,
    answer: Vec<Turn>,
    strategy: Option<StrategyData>,
    tile_styles: Vec<TileStyle>,
    overlay: Option<&'a Overlay<'a>>,
}

/// A strategy for the real game.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StrategyData {
    first_move: Option<char>,
    /// As the file of a strategy has them.
    positions: serde_json::Value,
}

/// A move of the answer, and the tile that appears after it.
#[derive(Serialize)]
struct Turn {
    direction: char,
    spawn: Option<Spawn>,
}

impl BoardView<'_> {
    /// The page, as HTML.
    pub fn html(&self) -> String {
        let data = self.game_data();
        let json = serde_json::to_string(&data).expect("the data has no map");

        to_markup(&Page {
            heading: &self.heading,
            is_reduced: self.overlay.is_some(),
            legend: &GADGET_LEGEND,
            reader_chooses_spawns: data.spawns.is_none(),
            reader_chooses_start: self.game.has_unknown_cells(),
            has_strategy: self.strategy.is_some(),
            // Without `<`, nothing in the data can close its script element.
            game_json: json.replace('<', "\\u003c"),
        })
    }

    fn game_data(&self) -> GameData<'_> {
        let game = self.game;
        let (measure, target) = match game.goal {
            Goal::Reach(measure, target) => (measure, Some(target.to_string())),
            Goal::Maximize(measure) => (measure, None),
        };
        let spawns = match &game.spawns {
            Spawns::Listed(list) => Some(&list[..]),
            Spawns::Best | Spawns::Random | Spawns::Worst => None,
        };
        // The reader puts down the opening tiles, unless the answer has done so.
        let opening_spawns = if self.play.spawns.is_empty() {
            game.opening_spawns
        } else {
            0
        };

        GameData {
            rows: game.board.rows,
            columns: game.board.columns,
            cells: &self.start.exponents,
            walls: &game.board.walls,
            unknown: &game.board.unknown,
            largest_tile: game.largest_tile,
            final_board: game.final_board.as_ref().map(given_cells),
            opening_spawns,
            measure,
            target,
            best_value: self.best_value.map(|value| value.to_string()),
            max_moves: game.max_moves,
            spawns,
            answer: self.turns(),
            strategy: self.strategy.map(|verified| StrategyData {
                first_move: verified.chances().best_move().map(Move::letter),
                positions: serde_json::json!(written_strategy(verified.strategy())),
            }),
            tile_styles: (0..STYLED_EXPONENTS).map(TileStyle::of).collect(),
            overlay: self.overlay.as_ref(),
        }
    }

    fn turns(&self) -> Vec<Turn> {
        let before_first_move = self.game.spawns_before_first_move();
        let mut spawns = self.play.spawns.iter().skip(before_first_move);

        let mut turns = Vec::new();
        for direction in &self.play.moves {
            turns.push(Turn {
                direction: direction.letter(),
                spawn: spawns.next().copied(),
            });
        }
        turns
    }
}

/// The exponent in each cell, unless it may be any.
fn given_cells(board: &Board) -> Vec<Option<u8>> {
    let cells = board.exponents.iter().enumerate();
    cells
        .map(|(cell, &exponent)| (!board.unknown.contains(&cell)).then_some(exponent))
        .collect()
}
