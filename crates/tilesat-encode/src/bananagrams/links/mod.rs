//! Tiles and links: a complete formula with no grid.
//!
//! Each tile has at most one neighbour to its right and one below, and in each direction plays at most one *role*: a
//! position in a word. Tile counts come free, and what the solver learns holds wherever on the table it happens.
//! Rules about positions are left out, so for a hand that has any this formula can only refute.

mod plane;
mod roles;

use itertools::{Itertools, iproduct};

use tilesat_cnf::{Lit, Sink};
use tilesat_model::{HandRule, Objective, Symmetry};
use tilesat_prepare::bananagrams::{Letter, Problem};
use tilesat_runtime::Failure;

use super::rules::{WordUses, connect, first_of, fresh_face};
use super::{Face, VariableMap};
use crate::Encoded;
use roles::Roles;

/// The rules under which its UNSAT is a `no`: those that it states, and those about positions, which
/// only take solutions away.
pub(super) const RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Box,
    HandRule::Shape,
    HandRule::Fixed,
    HandRule::AreaBound,
    HandRule::WordBound,
    HandRule::MoveBound,
    HandRule::Dumping,
    HandRule::Interlock,
    HandRule::WordClauses,
    HandRule::CellClauses,
    HandRule::MostlyFamiliar,
];

/// The rules that this formula states.
pub(super) const STATED_RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::WordBound,
    HandRule::Dumping,
    HandRule::Interlock,
    HandRule::WordClauses,
    HandRule::MostlyFamiliar,
];

/// The hand's tiles, scarcest letter first and blanks last.
struct Tiles {
    /// A letter, or `None` for a blank.
    kinds: Vec<Option<Letter>>,
    /// Whether each is on the table.
    present: Vec<Lit>,
    faces: Vec<Face>,
}

/// The neighbours along one axis.
struct Links {
    /// `next[a][b]`: tile b comes directly after tile a.
    next: Vec<Vec<Lit>>,
    has_next: Vec<Lit>,
    has_previous: Vec<Lit>,
}

/// Roughly how many clauses the formula has.
pub(super) fn estimate(problem: &Problem) -> u64 {
    let copies =
        |&letter: &Letter| (problem.rack.counts[usize::from(letter)] + problem.rack.blanks) as u64;
    let per_word = |word: &[Letter]| {
        word.iter()
            .map(|letter| copies(letter) * (2 * copies(letter) + 7))
            .sum::<u64>()
    };
    let tiles = problem.size() as u64;
    2 * problem.words.iter().map(per_word).sum::<u64>()
        + tiles.pow(2).saturating_mul(12 * tiles + 150).min(1 << 60)
}

pub(super) fn encode(
    problem: &Problem,
    break_symmetry: bool,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    sink.group("tiles");
    let tiles = Tiles::new(problem, sink);
    sink.group("links");
    let links = [
        Links::new(problem, &tiles, sink),
        Links::new(problem, &tiles, sink),
    ];
    sink.group("roles in words");
    let mut uses = WordUses::new(problem);
    let across = Roles::new(problem, &tiles, &links[0], &mut uses, sink)?;
    let down = Roles::new(problem, &tiles, &links[1], &mut uses, sink)?;
    uses.require(sink);
    uses.restrict(sink);
    uses.obey_clauses(|_| None, sink);
    sink.group("objective");
    limit_words(problem, &links, sink);
    connect_tiles(&tiles, &links, sink)?;
    sink.group("squares");
    plane::close_squares(&links, sink)?;
    sink.group("coordinates");
    plane::embed(&tiles, &links, sink)?;
    if break_symmetry {
        sink.group("symmetry");
        roles::order_equal_tiles(&tiles, &across, &down, sink)?;
        if problem.every_tile_is_in_a_word() && stated_rules_keep_transposition(problem) {
            // The first tile is in an across word, in a solution or else in its transpose.
            sink.clause([links[0].has_next[0], links[0].has_previous[0]]);
        }
    }
    let choices = (0..problem.size())
        .flat_map(|tile| [across.of_tile(tile), down.of_tile(tile)])
        .collect();
    let [across, down] = links.map(|links| links.listed());
    let map = VariableMap::Links {
        symbols: problem.symbols.to_vec(),
        tiles: tiles.faces,
        across,
        down,
    };
    let models_are_solutions = problem.has_only(STATED_RULES);
    Ok(Encoded {
        map: models_are_solutions.then_some(map.into()),
        complete: true,
        choices,
        ..Encoded::default()
    })
}

fn stated_rules_keep_transposition(problem: &Problem) -> bool {
    let mut stated = problem
        .rules()
        .into_iter()
        .filter(|rule| STATED_RULES.contains(rule));
    stated.all(|rule| rule.symmetries().contains(&Symmetry::Transposition))
}

impl Tiles {
    fn new(problem: &Problem, sink: &mut dyn Sink) -> Self {
        let copies = |letter: Letter| {
            std::iter::repeat_n(Some(letter), problem.rack.counts[usize::from(letter)])
        };
        let blanks = std::iter::repeat_n(None, problem.rack.blanks);
        let kinds: Vec<_> = problem
            .letters_by_scarcity()
            .into_iter()
            .flat_map(copies)
            .chain(blanks)
            .collect();
        let may_dump = problem.may_dump();
        let present = if may_dump > 0 {
            sink.fresh_many(kinds.len())
        } else {
            vec![Lit::TRUE; kinds.len()]
        };
        sink.between(present.iter().map(|&present| !present), 0, may_dump);
        let faces = kinds
            .iter()
            .zip(&present)
            .map(|(kind, &present)| match *kind {
                Some(letter) => Face {
                    letters: vec![(letter, present)],
                    blank: Lit::FALSE,
                },
                None => {
                    let letters = problem
                        .blankable
                        .iter()
                        .positions(|&blankable| blankable)
                        .map(|index| index as Letter);
                    Face {
                        blank: Lit::TRUE,
                        ..fresh_face(problem, letters, present, false, sink)
                    }
                }
            });
        Self {
            faces: faces.collect(),
            kinds,
            present,
        }
    }
}

impl Links {
    /// A link exists only between letters that follow each other in some word. No tile has two on one side.
    fn new(problem: &Problem, tiles: &Tiles, sink: &mut dyn Sink) -> Self {
        let pairs = problem.words.pairs();
        let count = tiles.kinds.len();
        let mut next = vec![vec![Lit::FALSE; count]; count];
        for (a, b) in iproduct!(0..count, 0..count).filter(|(a, b)| a != b) {
            if tiles.kinds[a]
                .zip(tiles.kinds[b])
                .is_none_or(|pair| pairs.contains(&pair))
            {
                next[a][b] = sink.fresh();
            }
        }
        let mut one_of = |tile: usize, links: Vec<Lit>| {
            sink.at_most_one(links.iter().copied());
            let linked = sink.any_of(links);
            sink.implies(linked, tiles.present[tile]);
            linked
        };
        let has_next = (0..count).map(|a| one_of(a, next[a].clone())).collect();
        let has_previous = (0..count)
            .map(|b| one_of(b, next.iter().map(|from| from[b]).collect()))
            .collect();
        Self {
            next,
            has_next,
            has_previous,
        }
    }

    fn listed(&self) -> Vec<(usize, usize, Lit)> {
        let pairs = iproduct!(0..self.next.len(), 0..self.next.len());
        pairs
            .map(|(a, b)| (a, b, self.next[a][b]))
            .filter(|link| link.2 != Lit::FALSE)
            .collect()
    }
}

/// A word starts at each tile that has a next tile and no previous one.
fn limit_words(problem: &Problem, links: &[Links; 2], sink: &mut dyn Sink) {
    if let Some(words) = problem.limit(Objective::Words) {
        let sides = links
            .iter()
            .flat_map(|links| links.has_next.iter().zip(&links.has_previous));
        let starts: Vec<Lit> = sides
            .map(|(&next, &previous)| sink.all_of([next, !previous]))
            .collect();
        sink.between(starts, 0, words);
    }
}

/// Links join every tile on the table to the first. That takes at least one link fewer than there are tiles.
fn connect_tiles(tiles: &Tiles, links: &[Links; 2], sink: &mut dyn Sink) -> Result<(), Failure> {
    sink.group("connectedness");
    let count = tiles.kinds.len();
    let mut edges = vec![Vec::new(); count];
    for (a, b) in (0..count).tuple_combinations() {
        let touch = sink.any_of(
            links
                .iter()
                .flat_map(|links| [links.next[a][b], links.next[b][a]]),
        );
        edges[a].push((b, touch));
        edges[b].push((a, touch));
    }
    let roots = first_of(tiles.present.iter().copied(), sink);
    connect(&tiles.present, roots, &edges, count.saturating_sub(1), sink)?;
    let links_or_absences = (0..count).flat_map(|t| {
        [
            links[0].has_next[t],
            links[1].has_next[t],
            !tiles.present[t],
        ]
    });
    sink.between(links_or_absences, count.saturating_sub(1), usize::MAX);
    Ok(())
}
