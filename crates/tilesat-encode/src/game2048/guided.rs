//! The guided slide: a bounded formula for a huge board that is nearly rigid.
//!
//! A wire says that a line has a content after so many moves. The lines along a move slide by a table. Those across it
//! are read off the lines along it, and have a wire only for the contents of the *guide*, a set of positions from a
//! search. If one has none of them, the play has *escaped*, and that satisfies the formula as a win does. So UNSAT
//! shows that no play wins or escapes, and rests on nothing that the search found.

use std::collections::BTreeMap;

use itertools::Itertools;
use tilesat_cnf::gates::{Gates, Wire};
use tilesat_cnf::{IsStopped, Lit, Sink, Size, Stoppable};
use tilesat_model::Game;
use tilesat_prepare::game2048::{Positions, exponent_for, starting_value};

use super::contents::{Content, Contents};
use super::map::{MoveVariables, VariableMap};
use super::tree::Tree;
use crate::{BuildError, Encoded, MAX_CLAUSES};

/// For each content that a line may have, whether it has. Until the play escapes, exactly one of these holds.
type Line = BTreeMap<Content, Wire>;

/// For each row and each column: the contents that it has in the guide, with the fewest moves that give each.
type Guide = [Vec<BTreeMap<Content, u32>>; 2];

/// What a move along one axis would do.
struct Outcome {
    /// The rows and the columns afterwards.
    lines: [Vec<Line>; 2],
    changes: Wire,
    merges: Wire,
    wins: Wire,
    escapes: Wire,
}

struct Circuit {
    gates: Gates,
    contents: Contents,
    guide: Guide,
    target: u8,
}

fn read_guide(
    game: &Game,
    positions: &Positions,
    sink: &mut dyn Sink,
) -> Result<(Contents, Guide), BuildError> {
    let tree = Tree::new(game, positions)?;
    let (contents, set) = Contents::replay(game, &tree, sink)?;
    let mut depths = vec![0];
    tree.edges
        .iter()
        .for_each(|&(parent, _)| depths.push(depths[parent] + 1));
    let of_line = |axis: usize, line: usize| {
        let mut first = BTreeMap::new();
        set.iter()
            .zip(&depths)
            .for_each(|(position, &depth)| _ = first.entry(position[axis][line]).or_insert(depth));
        first
    };
    Ok((
        contents,
        [0, 1].map(|axis| {
            (0..set[0][axis].len())
                .map(|line| of_line(axis, line))
                .collect()
        }),
    ))
}

/// How many contents the lines have in these positions, each line counted on its own.
pub(super) fn count_contents(
    game: &Game,
    positions: &Positions,
    is_stopped: IsStopped,
) -> Result<usize, BuildError> {
    let (_, guide) = read_guide(
        game,
        positions,
        &mut Stoppable {
            sink: &mut Size::default(),
            is_stopped,
        },
    )?;
    Ok(guide.iter().flatten().map(BTreeMap::len).sum())
}

pub(super) fn encode(
    game: &Game,
    wanted: u128,
    positions: &Positions,
    sink: &mut dyn Sink,
) -> Result<Encoded, BuildError> {
    let (Some(moves), []) = (game.max_moves, &game.clauses[..]) else {
        return Err(BuildError::Unsuitable(
            "the guided slide needs max_moves, and cannot obey clauses".into(),
        ));
    };
    let moves = if starting_value(game) >= wanted {
        0
    } else {
        moves
    };
    let (contents, guide) = read_guide(game, positions, sink)?;
    let crossed = [game.board.columns, game.board.rows];
    let clauses = (0..2).map(|axis| {
        guide[axis].iter().map(BTreeMap::len).sum::<usize>() as u64 * (crossed[axis] as u64 / 8 + 8)
    });
    if clauses.sum::<u64>().saturating_mul(moves.into()) > MAX_CLAUSES {
        return Err(BuildError::TooLarge(
            "the lines of this board change too much for the guided slide".into(),
        ));
    }
    let at_start = |line: &BTreeMap<Content, u32>| {
        line.iter()
            .filter(|c| *c.1 == 0)
            .map(|c| (*c.0, Wire::TRUE))
            .collect()
    };
    let mut lines: [Vec<Line>; 2] = guide
        .each_ref()
        .map(|lines| lines.iter().map(at_start).collect());
    let mut circuit = Circuit {
        gates: Gates::default(),
        contents,
        guide,
        target: exponent_for(wanted),
    };
    sink.group("moves");
    let fresh = |_| MoveVariables {
        played: Lit::TRUE,
        keep: sink.fresh(),
        flip: sink.fresh(),
        upright: true,
        spawn: None,
    };
    let mut variables: Vec<MoveVariables> = (0..moves).map(fresh).collect();
    // Whether the play goes on, and for each axis whether the last move was along it and merged nothing.
    let (mut open, mut idle) = (
        Wire::constant(starting_value(game) < wanted),
        [Wire::FALSE; 2],
    );
    for (made, variables) in (1..).zip(&mut variables) {
        sink.checkpoint()?;
        let [keep, flip] = [variables.keep, variables.flip].map(|lit| circuit.gates.input(lit));
        let [by_rows, by_columns] =
            [0, 1].map(|axis| circuit.slide(&lines[axis], axis, flip, made));
        let gates = &mut circuit.gates;
        gates.group("the axis chosen");
        let mut chosen =
            |wire: fn(&Outcome) -> Wire| gates.ite(keep, wire(&by_rows), wire(&by_columns));
        let [changes, wins, escapes] = [
            chosen(|o| o.changes),
            chosen(|o| o.wins),
            chosen(|o| o.escapes),
        ];
        sink.group("legal moves");
        variables.played = gates.lit(sink, open)?;
        gates.clause(sink, [!open, changes])?;
        sink.group("dominance");
        gates.clause(sink, [!open, !idle[0], !keep])?;
        gates.clause(sink, [!open, !idle[1], keep])?;
        idle = [
            gates.and([keep, !by_rows.merges]),
            gates.and([!keep, !by_columns.merges]),
        ];
        open = gates.and([open, !wins, !escapes]);
        lines = [0, 1].map(|axis| {
            let both = by_rows.lines[axis].iter().zip(&by_columns.lines[axis]);
            both.map(|(then, otherwise)| either(gates, keep, then, otherwise))
                .collect()
        });
    }
    sink.group("goal");
    circuit.gates.clause(sink, [!open])?;
    let map = VariableMap::Moves(variables);
    Ok(Encoded {
        choices: map.choices(),
        map: Some(crate::VariableMap::Game2048(map)),
        complete: true,
        ..Encoded::default()
    })
}

impl Circuit {
    /// The move number `made`, if it is along `axis`.
    fn slide(&mut self, before: &[Line], axis: usize, backwards: Wire, made: u32) -> Outcome {
        self.gates.group("slides");
        let (mut changes, mut merges, mut wins, mut along) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for line in before {
            let ways = [true, false].map(|way| {
                let mut sources = BTreeMap::<Content, Vec<Wire>>::new();
                let (mut changing, mut merging, mut winning) = (Vec::new(), Vec::new(), Vec::new());
                for (&content, &holds) in line {
                    let slid = self.contents.slid(content, way);
                    let [old, new] = [content, slid].map(|content| self.contents.cells(content));
                    let tiles = |cells: &[u8]| cells.iter().filter(|&&tile| tile > 0).count();
                    sources.entry(slid).or_default().push(holds);
                    changing.extend((slid != content).then_some(holds));
                    merging.extend((tiles(new) < tiles(old)).then_some(holds));
                    winning.extend(new.iter().any(|&tile| tile >= self.target).then_some(holds));
                }
                let changes_so = [backwards.is(way), any(&mut self.gates, changing, line)];
                changes.push(self.gates.and(changes_so));
                merges.push(any(&mut self.gates, merging, line));
                wins.push(any(&mut self.gates, winning, line));
                sources
                    .into_iter()
                    .map(|(slid, sources)| (slid, any(&mut self.gates, sources, line)))
                    .collect::<Line>()
            });
            along.push(either(&mut self.gates, backwards, &ways[0], &ways[1]));
        }
        let across = self.read_across(&along, 1 - axis, made);
        self.gates.group("escapes");
        let gates = &mut self.gates;
        let escapes = across
            .iter()
            .map(|line| !gates.or(line.values().copied()))
            .collect_vec();
        let [changes, merges, wins, escapes] =
            [changes, merges, wins, escapes].map(|wires| gates.or(wires));
        Outcome {
            lines: if axis == 0 {
                [along, across]
            } else {
                [across, along]
            },
            changes,
            merges,
            wins,
            escapes,
        }
    }

    /// Line j along `axis` has the content c when, for each i, line i of `crossing` has a content with c[i] at j.
    fn read_across(&mut self, crossing: &[Line], axis: usize, made: u32) -> Vec<Line> {
        self.gates.group("crossing lines");
        let Self {
            gates,
            contents,
            guide,
            ..
        } = self;
        let read = |(place, known): (usize, &BTreeMap<Content, u32>)| {
            let mut has_tile = |line: &Line, tile: u8| {
                let having = line
                    .iter()
                    .filter(|(content, _)| contents.cells(**content)[place] == tile);
                any(gates, having.map(|(_, &holds)| holds).collect(), line)
            };
            let in_time = known
                .iter()
                .filter(|(_, first)| **first <= made)
                .map(|(&content, _)| content);
            let cells = |content| {
                crossing
                    .iter()
                    .zip(contents.cells(content))
                    .map(|(line, &tile)| has_tile(line, tile))
                    .collect_vec()
            };
            let conditions = in_time.clone().zip(in_time.map(cells)).collect_vec();
            conditions
                .into_iter()
                .map(|(content, cells)| (content, gates.and(cells)))
                .filter(|c| c.1 != Wire::FALSE)
                .collect()
        };
        guide[axis].iter().enumerate().map(read).collect()
    }
}

/// Whether `line` has one of `some` of its contents. All of them need no gate.
fn any(gates: &mut Gates, some: Vec<Wire>, line: &Line) -> Wire {
    if some.len() == line.len() {
        Wire::TRUE
    } else {
        gates.or(some)
    }
}

fn either(gates: &mut Gates, condition: Wire, then: &Line, otherwise: &Line) -> Line {
    let holds = |line: &Line, content| line.get(content).copied().unwrap_or(Wire::FALSE);
    let contents = then.keys().merge(otherwise.keys()).dedup();
    contents
        .map(|content| {
            (
                *content,
                gates.ite(condition, holds(then, content), holds(otherwise, content)),
            )
        })
        .collect()
}
