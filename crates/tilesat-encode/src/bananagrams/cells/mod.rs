//! Cells and placements: the complete formula that knows about positions, and so takes every rule.
//!
//! Each cell is empty or reads as one letter, and each word has a variable for each span it could lie on.

mod lines;
mod names;
mod objectives;
mod placements;
mod region;

use std::collections::BTreeMap;

use itertools::Itertools;
use tilesat_cnf::{Halted, Lit, Sink};
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Letter, Problem, Rack, Room, Span, neighbours};

use super::rules::{WordUses, connect, first_of, fresh_face, use_tiles};
use super::{Face, VariableMap};
use crate::{BuildError, Encoded, MAX_CLAUSES};
use region::{Region, Tie};

/// What sets one formula of cells apart from another.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    /// Use only the cells that so many tiles can get to.
    pub reach: Option<usize>,
    pub break_symmetry: bool,
    /// Variables have names, and each grid lies in one place only.
    pub is_named: bool,
    pub is_weighted: bool,
    /// Automata spell the runs.
    pub has_automata: bool,
}

impl Style {
    pub const LINES: Self = Self {
        reach: None,
        break_symmetry: true,
        is_named: false,
        is_weighted: false,
        has_automata: true,
    };

    pub fn named(is_weighted: bool) -> Self {
        Self {
            is_named: true,
            is_weighted,
            ..Self::default()
        }
    }
}

/// The cells of a region, and their variables.
struct Table<'a> {
    problem: &'a Problem,
    region: Region,
    occupied: BTreeMap<Cell, Lit>,
    faces: BTreeMap<Cell, Face>,
}

/// For one cell and axis: the placements that put each letter there.
type Covers = BTreeMap<(Cell, usize), BTreeMap<Letter, Vec<Lit>>>;

/// Roughly how many clauses the formula has, from a sample of its spans.
pub(super) fn estimate(problem: &Problem, style: Style) -> u64 {
    const SAMPLE: usize = 24;
    let tiles = problem.size() as u64;
    let per_cell = 8 * (tiles + 2 * problem.symbols.len() as u64);
    // A region that is plainly too large is not worth laying out.
    let least = Region::least_cells(problem, style).saturating_mul(per_cell);
    if least > MAX_CLAUSES / 4 {
        return least;
    }
    let region = Region::new(problem, style);
    if style.has_automata {
        return lines::estimate(problem, &region) + region.cells.len() as u64 * per_cell;
    }
    let spans = placements::spans(problem, &region).collect_vec();
    let stride = (spans.len() / SAMPLE) | 1;
    let clauses =
        |&span: &Span| placements::words_for(problem, &region, span).len() * (span.length + 1);
    (spans.iter().step_by(stride).map(clauses).sum::<usize>() * stride) as u64
        + region.cells.len() as u64 * per_cell
}

pub(super) fn encode(
    problem: &Problem,
    style: Style,
    sink: &mut dyn Sink,
) -> Result<Encoded, BuildError> {
    let table = Table::new(problem, Region::new(problem, style), sink);
    let mut uses = if style.is_named {
        WordUses::of_every_word(problem)
    } else {
        WordUses::new(problem)
    };
    let covers = if style.has_automata {
        table.spot_words(&mut uses, sink).map(|()| Covers::new())
    } else {
        table.place_words(&mut uses, sink)
    }?;
    uses.require(sink);
    uses.restrict(sink);
    uses.obey_clauses(|name| Some(table.literal(name)), sink);
    if style.has_automata {
        table.read_lines(sink)
    } else {
        table.spell_every_run(&covers, sink)
    }?;
    table.use_the_hand(sink);
    table.tie_down(sink);
    // A full box is connected, but a shape need not be.
    if !style.has_automata
        || lines::has_holes(problem, &table.region)
        || problem.hand.shape.is_some()
    {
        table.connect(sink)?;
    }
    table.bound_objective(sink);
    if style.break_symmetry && !(style.has_automata && table.order_corner(sink)) {
        table.exclude_transposes(sink);
    }
    let namer = style.is_named.then(|| table.name_variables(&uses, sink));
    let soft = namer
        .as_ref()
        .filter(|_| style.is_weighted)
        .map(|namer| namer.soft(table.costs(sink)));
    let choices = table.choices(&covers);
    let complete = style
        .reach
        .is_none_or(|reach| reach >= table.region.loose_tiles());
    let map = VariableMap::Cells {
        symbols: problem.symbols.to_vec(),
        cells: table.faces.into_iter().collect(),
    };
    Ok(Encoded {
        map: Some(map.into()),
        complete,
        choices,
        naming: namer.map(|namer| namer.naming),
        soft,
    })
}

impl<'a> Table<'a> {
    fn new(problem: &'a Problem, region: Region, sink: &mut dyn Sink) -> Self {
        sink.group("a letter a cell");
        let has_blanks = problem.rack.blanks > 0;
        let wild = has_blanks || region.lifts > 0;
        let in_hand = |letter: usize| {
            problem.rack.counts[letter] > 0 || (has_blanks && problem.blankable[letter])
        };
        let (mut occupied, mut faces) = (BTreeMap::new(), BTreeMap::new());
        for &cell in region.cells.keys() {
            let standing = region
                .standing
                .get(&cell)
                .and_then(|tile| tile.letter)
                .map(usize::from);
            let possible = |&l: &usize| {
                in_hand(l) && (wild || region.spare.counts[l] > 0 || standing == Some(l))
            };
            let letters = (0..problem.symbols.len())
                .filter(possible)
                .map(|letter| letter as Letter);
            occupied.insert(cell, sink.fresh());
            faces.insert(
                cell,
                fresh_face(problem, letters, occupied[&cell], has_blanks, sink),
            );
        }
        Self {
            problem,
            region,
            occupied,
            faces,
        }
    }

    fn occupied(&self, cell: Cell) -> Lit {
        self.occupied.get(&cell).copied().unwrap_or(Lit::FALSE)
    }

    fn reads(&self, cell: Cell, letter: Letter) -> Lit {
        self.faces
            .get(&cell)
            .map_or(Lit::FALSE, |face| face.reads(letter))
    }

    fn is_blank(&self, cell: Cell) -> Lit {
        self.faces.get(&cell).map_or(Lit::FALSE, |face| face.blank)
    }

    /// placed(word, span) → each cell reads as its letter, and both ends are empty.
    fn place_words(&self, uses: &mut WordUses<'a>, sink: &mut dyn Sink) -> Result<Covers, Halted> {
        sink.group("placed words");
        let mut covers = Covers::new();
        for span in placements::spans(self.problem, &self.region) {
            sink.checkpoint()?;
            let words = placements::words_for(self.problem, &self.region, span);
            if words.is_empty() {
                continue;
            }
            let placed = sink.fresh_many(words.len());
            let is_run = sink.any_of(placed.iter().copied());
            span.ends()
                .into_iter()
                .for_each(|end| sink.implies(is_run, !self.occupied(end)));
            for (position, cell) in span.cells().enumerate() {
                sink.implies(is_run, self.occupied(cell));
                let (face, cover) = (
                    &self.faces[&cell],
                    covers.entry((cell, span.axis as usize)).or_default(),
                );
                for (word, &placed) in words.iter().zip(&placed) {
                    sink.implies(placed, face.reads(word[position]));
                    cover.entry(word[position]).or_default().push(placed);
                }
            }
            words
                .into_iter()
                .zip(placed)
                .for_each(|(word, placed)| uses.record(word, placed));
        }
        Ok(covers)
    }

    /// reads(cell, letter) ∧ a neighbour along the axis is occupied → some placement puts that letter there.
    fn spell_every_run(&self, covers: &Covers, sink: &mut dyn Sink) -> Result<(), Halted> {
        sink.group("runs are words");
        for ((&cell, face), axis) in self.faces.iter().cartesian_product(Axis::BOTH) {
            sink.checkpoint()?;
            let has_neighbour =
                sink.any_of([-1, 1].map(|steps| self.occupied(axis.step(cell, steps))));
            let cover = covers.get(&(cell, axis as usize));
            for &(letter, reads) in &face.letters {
                let placements = cover
                    .and_then(|cover| cover.get(&letter))
                    .into_iter()
                    .flatten();
                sink.implies_any([reads, has_neighbour], placements.copied());
            }
        }
        Ok(())
    }

    /// Every tile is used once, but for those that may be dumped.
    fn use_the_hand(&self, sink: &mut dyn Sink) {
        let (rack, may_dump) = (&self.problem.rack, self.problem.may_dump());
        let counts = rack
            .counts
            .iter()
            .map(|count| count.saturating_sub(may_dump))
            .collect();
        let least = Rack {
            counts,
            blanks: rack.blanks.saturating_sub(may_dump),
        };
        use_tiles(self.faces.values(), &least, rack, Lit::TRUE, sink);
        if may_dump > 0 {
            sink.between(
                self.occupied.values().copied(),
                rack.size() - may_dump,
                usize::MAX,
            );
        }
    }

    /// Fixed tiles stay; a grid that is free to slide is slid to where the region expects it.
    fn tie_down(&self, sink: &mut dyn Sink) {
        sink.group("position");
        let Problem {
            fixed,
            rack,
            previous,
            ..
        } = self.problem;
        for (&cell, tile) in fixed {
            sink.clause([tile
                .letter
                .map_or(self.occupied(cell), |letter| self.reads(cell, letter))]);
            sink.implies(Lit::constant(tile.blank), self.is_blank(cell));
            // A blank can change places with a real tile that it copies, so use real ones here if there are enough.
            if let Some(letter) = tile
                .kind()
                .filter(|_| rack.blanks > 0 && self.problem.may_dump() == 0)
            {
                let enough = fixed.values().filter(|other| *other == tile).count()
                    <= rack.counts[usize::from(letter)];
                sink.implies(
                    Lit::constant(enough && previous.is_empty()),
                    !self.is_blank(cell),
                );
            }
        }
        let may_be_empty = self.problem.may_dump() == self.problem.size();
        let is_laid = if may_be_empty {
            sink.any_of(self.occupied.values().copied())
        } else {
            Lit::TRUE
        };
        let on_edge = |is_edge: fn(&Cell) -> bool| {
            self.occupied
                .iter()
                .filter(move |(cell, _)| is_edge(cell))
                .map(|o| *o.1)
        };
        match self.region.tie {
            Tie::Standing | Tie::Anywhere => {}
            Tie::Origin(letter) => sink.implies(
                is_laid,
                letter.map_or(self.occupied((0, 0)), |l| self.reads((0, 0), l)),
            ),
            Tie::Corner => {
                sink.implies_any([is_laid], on_edge(|cell| cell.0 == 0));
                sink.implies_any([is_laid], on_edge(|cell| cell.1 == 0));
            }
        }
    }

    /// Every tile is joined to the first occupied root.
    fn connect(&self, sink: &mut dyn Sink) -> Result<(), Halted> {
        sink.group("connectedness");
        let index: BTreeMap<Cell, usize> = self.occupied.keys().copied().zip(0..).collect();
        let candidates = self.region.roots(self.problem);
        let mut roots = vec![Lit::FALSE; index.len()];
        let first = first_of(candidates.iter().map(|&cell| self.occupied(cell)), sink);
        candidates
            .iter()
            .zip(first)
            .for_each(|(cell, first)| roots[index[cell]] = first);
        let touching = |&cell: &Cell| {
            neighbours(cell)
                .into_iter()
                .filter_map(|n| Some((*index.get(&n)?, Lit::TRUE)))
        };
        let edges = index
            .keys()
            .map(|cell| touching(cell).collect())
            .collect_vec();
        let present = self.occupied.values().copied().collect_vec();
        connect(
            &present,
            roots,
            &edges,
            self.problem.size().saturating_sub(1),
            sink,
        )
    }

    /// Where the transpose of a solution is a solution, one of each pair is enough.
    fn exclude_transposes(&self, sink: &mut dyn Sink) {
        sink.group("symmetry");
        match self.region.tie {
            Tie::Origin(Some(_)) if self.problem.every_tile_is_in_a_word() => {
                sink.clause([self.occupied((0, -1)), self.occupied((0, 1))]);
            }
            Tie::Corner if Room::new(self.problem, false).is_symmetric() => {
                // No taller than wide.
                let [rows, columns] = self.lines_used(sink);
                rows.iter()
                    .zip(columns)
                    .for_each(|(&row, column)| sink.implies(row, column));
            }
            _ => {}
        }
    }

    /// The word through a pinned tile, and then the letters of the cells, nearest first.
    fn choices(&self, covers: &Covers) -> Vec<Vec<Lit>> {
        let pinned = match self.region.tie {
            Tie::Origin(Some(letter)) => Some(letter),
            _ => None,
        };
        let through_origin =
            (0..2).filter_map(|axis| covers.get(&((0, 0), axis))?.get(&pinned?).cloned());
        let open = self
            .faces
            .iter()
            .filter(|(cell, _)| !self.problem.fixed.contains_key(cell));
        let nearest_first = open.sorted_by_key(|(cell, _)| self.region.cells[cell]);
        through_origin
            .chain(nearest_first.map(|(_, face)| face.lits().collect()))
            .collect()
    }
}
