//! Boards as whole lines, for large ones with a target and no spawns.
//!
//! A large board with few positions is nearly rigid, so each row and column has few *contents* in all of them. The
//! circuit of the slide is folded once for each content.

use rustc_hash::FxHashMap;
use tilesat_cnf::Sink;
use tilesat_cnf::gates::Gates;
use tilesat_model::Game;
use tilesat_runtime::Failure;

use super::axis::{Axis, PerAxis, Toward};
use super::code::TileCode;
use super::slide::slide;
use super::tile::Tile;
use super::tree::PositionTree;

/// A content of a line, by its number in [`Contents`].
pub(super) type Content = u32;

/// The contents of a board's rows, and of its columns.
pub(super) type LinePosition = PerAxis<Vec<Content>>;

/// Every content met so far, and what a slide makes of it.
pub(super) struct Contents {
    code: TileCode,
    /// For each content, the exponents in its cells.
    cells: Vec<Vec<u8>>,
    numbers: FxHashMap<Vec<u8>, Content>,
    known_slides: FxHashMap<(Content, Toward), Content>,
}

impl Contents {
    /// Plays the moves of `tree`, and returns its positions too.
    pub fn replay(
        game: &Game,
        tree: &PositionTree,
        sink: &mut dyn Sink,
    ) -> Result<(Self, Vec<LinePosition>), Failure> {
        let mut contents = Self {
            code: TileCode::for_any_length(game),
            cells: Vec::new(),
            numbers: FxHashMap::default(),
            known_slides: FxHashMap::default(),
        };

        let given_rows = game.board.exponents.chunks(game.board.columns);
        let rows = given_rows.map(|row| contents.intern(row)).collect();
        let mut positions = vec![contents.position(Axis::Rows, rows)];

        for edge in &tree.edges {
            sink.checkpoint()?;
            let axis = Axis::of(edge.direction);
            let toward = Toward::of(edge.direction);
            let before = &positions[edge.parent][axis];
            let after = before
                .iter()
                .map(|&line| contents.slid(line, toward))
                .collect();
            positions.push(contents.position(axis, after));
        }
        Ok((contents, positions))
    }

    /// The exponents in the cells of a line.
    pub fn cells(&self, content: Content) -> &[u8] {
        &self.cells[content as usize]
    }

    /// The largest exponent so far.
    pub fn largest(&self) -> u8 {
        self.cells.iter().flatten().copied().max().unwrap_or(0)
    }

    /// The number of the content with these cells, which is new if they are.
    fn intern(&mut self, cells: &[u8]) -> Content {
        if let Some(&known) = self.numbers.get(cells) {
            return known;
        }
        let content = self.cells.len() as Content;
        self.numbers.insert(cells.to_vec(), content);
        self.cells.push(cells.to_vec());
        content
    }

    /// The position whose lines along `axis` are `along`.
    fn position(&mut self, axis: Axis, along: Vec<Content>) -> LinePosition {
        let mut transposed = vec![0; along.len() * self.cells(along[0]).len()];
        for (index, &line) in along.iter().enumerate() {
            let places = transposed[index..].iter_mut().step_by(along.len());
            for (place, &exponent) in places.zip(self.cells(line)) {
                *place = exponent;
            }
        }

        let across = transposed
            .chunks(along.len())
            .map(|line| self.intern(line))
            .collect();
        PerAxis::oriented(axis, along, across)
    }

    /// What a slide makes of `content`. On constants the circuit folds to constants.
    pub fn slid(&mut self, content: Content, toward: Toward) -> Content {
        if let Some(&known) = self.known_slides.get(&(content, toward)) {
            return known;
        }

        let mut before = self.code.constants(self.cells(content));
        if toward == Toward::End {
            before.reverse();
        }
        let slid = slide(&mut Gates::default(), self.code, &before);
        let mut after: Vec<u8> = slid.tiles.into_iter().map(Tile::exponent).collect();
        after.resize(before.len(), 0);
        if toward == Toward::End {
            after.reverse();
        }

        let result = self.intern(&after);
        self.known_slides.insert((content, toward), result);
        result
    }
}
