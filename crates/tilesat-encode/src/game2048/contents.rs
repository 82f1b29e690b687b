//! Boards as whole lines, for large ones with a target and no spawns.
//!
//! A large board with few positions is nearly rigid, so each row and column has few *contents* in all of them. The
//! circuit of the slide is folded once for each content.

use rustc_hash::FxHashMap;
use tilesat_cnf::Sink;
use tilesat_cnf::gates::Gates;
use tilesat_model::{Game, Measure, Move, Spawns};
use tilesat_prepare::game2048::measure;

use super::slide::slide;
use super::step::full_code;
use super::tile::{Code, Tile};
use super::tree::Tree;
use crate::BuildError;

/// A content of a line, by its number in [`Contents`].
pub(super) type Content = u32;

/// The contents of a board's rows, and of its columns.
pub(super) type Position = [Vec<Content>; 2];

/// Whether a game can be stated over lines.
pub fn suits_lines(game: &Game) -> bool {
    game.spawns == Spawns::NONE && measure(game) == Measure::Tile && game.board.walls.is_empty()
}

/// Every content met so far, and where it slides.
pub(super) struct Contents {
    code: Code,
    lines: Vec<Vec<u8>>,
    numbers: FxHashMap<Vec<u8>, Content>,
    /// By content, and whether it slides backwards.
    slid: FxHashMap<(Content, bool), Content>,
}

impl Contents {
    /// Plays the moves of `tree`, and returns its positions too.
    pub fn replay(
        game: &Game,
        tree: &Tree,
        sink: &mut dyn Sink,
    ) -> Result<(Self, Vec<Position>), BuildError> {
        if !suits_lines(game) {
            return Err(BuildError::Unsuitable(
                "a formula over whole lines needs a target, and no spawns or walls".into(),
            ));
        }
        let mut contents = Self {
            code: full_code(game),
            lines: Vec::new(),
            numbers: <_>::default(),
            slid: <_>::default(),
        };
        let rows = game
            .board
            .exponents
            .chunks(game.board.columns)
            .map(|row| contents.number(row))
            .collect();
        let mut set = vec![contents.position(0, rows)];
        for &(parent, direction) in &tree.edges {
            sink.checkpoint()?;
            let axis = usize::from(matches!(direction, Move::Up | Move::Down));
            let backwards = matches!(direction, Move::Right | Move::Down);
            let lines = set[parent][axis]
                .iter()
                .map(|&line| contents.slid(line, backwards))
                .collect();
            set.push(contents.position(axis, lines));
        }
        Ok((contents, set))
    }

    /// The exponents in the cells of a line.
    pub fn cells(&self, content: Content) -> &[u8] {
        &self.lines[content as usize]
    }

    /// The largest exponent so far.
    pub fn largest(&self) -> u8 {
        self.lines.iter().flatten().copied().max().unwrap_or(0)
    }

    fn number(&mut self, line: &[u8]) -> Content {
        self.numbers.get(line).copied().unwrap_or_else(|| {
            self.numbers
                .insert(line.to_vec(), self.lines.len() as Content);
            self.lines.push(line.to_vec());
            self.lines.len() as Content - 1
        })
    }

    /// The position whose lines along `axis` are `lines`.
    fn position(&mut self, axis: usize, lines: Vec<Content>) -> Position {
        let mut across = vec![0; lines.len() * self.lines[lines[0] as usize].len()];
        for (index, &line) in lines.iter().enumerate() {
            let places = across[index..].iter_mut().step_by(lines.len());
            places
                .zip(&self.lines[line as usize])
                .for_each(|(place, &exponent)| *place = exponent);
        }
        let across = across
            .chunks(lines.len())
            .map(|line| self.number(line))
            .collect();
        if axis == 0 {
            [lines, across]
        } else {
            [across, lines]
        }
    }

    pub fn slid(&mut self, content: Content, backwards: bool) -> Content {
        if let Some(&known) = self.slid.get(&(content, backwards)) {
            return known;
        }
        let (code, line) = (self.code, &self.lines[content as usize]);
        let mut tiles: Vec<Tile> = line
            .iter()
            .map(|&exponent| code.constant(exponent))
            .collect();
        if backwards {
            tiles.reverse();
        }
        let tiles = slide(&mut Gates::default(), code, &tiles).tiles;
        let mut result: Vec<u8> = tiles.into_iter().map(Tile::exponent).collect();
        result.resize(line.len(), 0);
        if backwards {
            result.reverse();
        }
        let result = self.number(&result);
        self.slid.insert((content, backwards), result);
        result
    }
}
