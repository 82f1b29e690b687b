//! The playable page.

use std::collections::BTreeSet;

use askama::Template;
use serde::Serialize;
use tilesat_model::{Goal, Measure, Spawn, Spawns};

use super::Scene;
use super::overlay::{LEGEND, Overlay};
use super::palette::Look;
use crate::sheet::{Heading, Legend};

/// No board within the limits sums to a tile of this exponent.
const EXPONENTS: u8 = 100;

#[derive(Template)]
#[template(path = "board.html")]
struct Page<'a> {
    heading: &'a Heading,
    legend: &'static [Legend],
    chooses_spawns: bool,
    json: String,
}

/// What the scripts read. `web/data.js` describes each field.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    rows: usize,
    columns: usize,
    cells: &'a [u8],
    walls: &'a BTreeSet<usize>,
    opening: u32,
    measure: Measure,
    wanted: Option<String>,
    best: Option<String>,
    max_moves: Option<u32>,
    spawns: Option<&'a [Spawn]>,
    answer: Vec<Turn>,
    looks: Vec<Look>,
    overlay: Option<&'a Overlay<'a>>,
}

#[derive(Serialize)]
struct Turn {
    direction: char,
    spawn: Option<Spawn>,
}

impl Scene<'_> {
    pub fn page(&self) -> impl Template {
        let game = self.game;
        let (measure, wanted) = match game.goal {
            Goal::Reach(measure, wanted) => (measure, Some(wanted.to_string())),
            Goal::Maximize(measure) => (measure, None),
        };
        let turns = self.play.moves.iter().enumerate();
        let data = Data {
            rows: game.board.rows,
            columns: game.board.columns,
            cells: &self.start.exponents,
            walls: &game.board.walls,
            opening: if self.play.spawns.is_empty() {
                game.opening_spawns
            } else {
                0
            },
            measure,
            wanted,
            best: self.best.map(|best| best.to_string()),
            max_moves: game.max_moves,
            spawns: if let Spawns::Listed(list) = &game.spawns {
                Some(list)
            } else {
                None
            },
            answer: turns
                .map(|(i, m)| Turn {
                    direction: m.letter(),
                    spawn: self
                        .play
                        .spawns
                        .get(game.opening_spawns as usize + i)
                        .copied(),
                })
                .collect(),
            looks: (0..EXPONENTS).map(Look::of).collect(),
            overlay: self.overlay.as_ref(),
        };
        Page {
            heading: &self.heading,
            legend: if self.overlay.is_some() { &LEGEND } else { &[] },
            chooses_spawns: data.spawns.is_none(),
            // Without `<`, nothing in the data can close its script element.
            json: serde_json::to_string(&data)
                .expect("the data has no map")
                .replace('<', "\\u003c"),
        }
    }
}
