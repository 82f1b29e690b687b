//! The closure formula over whole lines, for large boards with a target and no spawns.
//!
//! A large board with few positions is nearly rigid, so each row and column has few contents in the whole set. The
//! slide is folded once for each content, and the formula has no cells at all.

use rustc_hash::FxHashMap;
use tilesat_cnf::gates::Gates;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Game, Measure, Move, Spawns};
use tilesat_prepare::game2048::{exponent_for, measure};

use super::Tree;
use crate::BuildError;
use crate::game2048::slide::slide;
use crate::game2048::step::full_code;
use crate::game2048::tile::{Code, Tile};

/// A content of a line, by its number in [`Contents`].
type Content = u32;

/// The contents of a board's rows, and of its columns.
type Position = [Vec<Content>; 2];

/// Whether a game's closure can be stated over lines.
pub fn suits_lines(game: &Game) -> bool {
    game.spawns == Spawns::NONE && measure(game) == Measure::Tile
}

/// Returns whether some position of the set is a win.
pub(super) fn encode(game: &Game, wanted: u128, tree: &Tree, sink: &mut dyn Sink) -> Result<bool, BuildError> {
    if !suits_lines(game) {
        return Err(BuildError::Unsuitable("a closure over lines needs a target and no spawns".into()));
    }
    let mut contents =
        Contents { code: full_code(game), lines: Vec::new(), numbers: <_>::default(), slid: <_>::default() };
    let rows = game.board.exponents.chunks(game.board.columns).map(|row| contents.number(row)).collect();
    let mut set = vec![contents.position(0, rows)];
    for &(parent, direction) in &tree.edges {
        sink.checkpoint()?;
        let axis = usize::from(matches!(direction, Move::Up | Move::Down));
        let backwards = matches!(direction, Move::Right | Move::Down);
        let lines = set[parent][axis].iter().map(|&line| contents.slid(line, backwards)).collect();
        set.push(contents.position(axis, lines));
    }
    let holds_a_win = wanted == 0 || contents.lines.iter().flatten().any(|&tile| tile >= exponent_for(wanted));
    let (vertical, backwards) = (sink.fresh(), sink.fresh());
    let selection = tree.select(sink);
    for axis in 0..2 {
        let on_axis = vertical.is(axis == 1);
        let mut escapes: Vec<Vec<Lit>> = selection.timely.iter().map(|&timely| vec![!on_axis, !timely]).collect();
        for line in 0..set[0][axis].len() {
            sink.checkpoint()?;
            let held: Vec<Content> = set.iter().map(|position| position[axis][line]).collect();
            let becomes = slide_line(sink, &mut contents, &selection.from, &held, on_axis, backwards);
            for (escape, content) in escapes.iter_mut().zip(&held) {
                escape.push(!becomes.get(content).copied().unwrap_or(Lit::FALSE));
            }
        }
        escapes.into_iter().for_each(|escape| sink.clause(escape));
    }
    Ok(holds_a_win)
}

/// For one line that holds `held[p]` in position p: from(p) ∧ on_axis → holds(held[p]), and
/// holds(c) ∧ direction → becomes(c slid that way). Returns `becomes`.
fn slide_line(
    sink: &mut dyn Sink,
    contents: &mut Contents,
    from: &[Lit],
    held: &[Content],
    on_axis: Lit,
    backwards: Lit,
) -> FxHashMap<Content, Lit> {
    let first = held[0];
    if held.iter().all(|&content| content == first) && [false, true].map(|way| contents.slid(first, way)) == [first; 2]
    {
        return FxHashMap::from_iter([(first, Lit::TRUE)]);
    }
    let (mut holds, mut becomes) = (FxHashMap::default(), FxHashMap::default());
    for (&from, &content) in from.iter().zip(held).filter(|pair| *pair.0 != Lit::FALSE) {
        let holds = *holds.entry(content).or_insert_with(|| {
            let holds = sink.fresh();
            for way in [false, true] {
                let becomes = *becomes.entry(contents.slid(content, way)).or_insert_with(|| sink.fresh());
                sink.implies_any([holds, backwards.is(way)], [becomes]);
            }
            holds
        });
        sink.implies_any([from, on_axis], [holds]);
    }
    becomes
}

/// Every content met so far, and where it slides.
struct Contents {
    code: Code,
    lines: Vec<Vec<u8>>,
    numbers: FxHashMap<Vec<u8>, Content>,
    /// By content, and whether it slides backwards.
    slid: FxHashMap<(Content, bool), Content>,
}

impl Contents {
    fn number(&mut self, line: &[u8]) -> Content {
        self.numbers.get(line).copied().unwrap_or_else(|| {
            self.numbers.insert(line.to_vec(), self.lines.len() as Content);
            self.lines.push(line.to_vec());
            self.lines.len() as Content - 1
        })
    }

    /// The position whose lines along `axis` are `lines`.
    fn position(&mut self, axis: usize, lines: Vec<Content>) -> Position {
        let mut across = vec![0; lines.len() * self.lines[lines[0] as usize].len()];
        for (index, &line) in lines.iter().enumerate() {
            let places = across[index..].iter_mut().step_by(lines.len());
            places.zip(&self.lines[line as usize]).for_each(|(place, &exponent)| *place = exponent);
        }
        let across = across.chunks(lines.len()).map(|line| self.number(line)).collect();
        if axis == 0 { [lines, across] } else { [across, lines] }
    }

    fn slid(&mut self, content: Content, backwards: bool) -> Content {
        if let Some(&known) = self.slid.get(&(content, backwards)) {
            return known;
        }
        let (code, line) = (self.code, &self.lines[content as usize]);
        let mut tiles: Vec<Tile> = line.iter().map(|&exponent| code.constant(exponent)).collect();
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
