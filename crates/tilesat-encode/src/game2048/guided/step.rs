//! One move of the guided slide, on wires that say which content each line has.

use std::collections::BTreeMap;

use itertools::Itertools;
use tilesat_cnf::gates::{Gates, Wire};

use super::guide::Guide;
use crate::game2048::axis::{Axis, PerAxis, Toward};
use crate::game2048::contents::{Content, Contents};

/// For each content that a line may have, whether it has. Until the play escapes, exactly one of these holds.
pub(super) type Line = BTreeMap<Content, Wire>;

/// What a move along one axis would do.
pub(super) struct Outcome {
    /// The rows and the columns afterwards.
    pub lines: PerAxis<Vec<Line>>,
    pub changes: Wire,
    pub merges: Wire,
    pub wins: Wire,
    /// Some crossing line has no content of the guide.
    pub escapes: Wire,
}

/// The disjuncts of an [`Outcome`], gathered line by line.
#[derive(Default)]
struct Effects {
    changes: Vec<Wire>,
    merges: Vec<Wire>,
    wins: Vec<Wire>,
}

pub(super) struct LineCircuit {
    pub gates: Gates,
    pub guide: Guide,
    /// The exponent of the tile that wins.
    pub target: u8,
}

impl LineCircuit {
    /// Move number `time`, if it is along `axis`. It goes towards the ends of the lines if `backwards` holds.
    pub fn play(&mut self, before: &[Line], axis: Axis, backwards: Wire, time: u32) -> Outcome {
        self.gates.group("slides");
        let mut effects = Effects::default();
        let mut along = Vec::new();
        for line in before {
            let at_end = self.slide_line(line, Toward::End, backwards, &mut effects);
            let at_start = self.slide_line(line, Toward::Start, !backwards, &mut effects);
            along.push(line_ite(&mut self.gates, backwards, &at_end, &at_start));
        }

        self.gates.group("crossing lines");
        let across = self.read_across(&along, axis.other(), time);

        self.gates.group("escapes");
        let mut escapes = Vec::new();
        for line in &across {
            escapes.push(!self.gates.or(line.values().copied()));
        }

        Outcome {
            lines: PerAxis::oriented(axis, along, across),
            changes: self.gates.or(effects.changes),
            merges: self.gates.or(effects.merges),
            wins: self.gates.or(effects.wins),
            escapes: self.gates.or(escapes),
        }
    }

    /// has'(d) = ∨ has(c), over the contents c that slide to d. Merges and wins are the same in both directions.
    fn slide_line(
        &mut self,
        line: &Line,
        toward: Toward,
        is_chosen: Wire,
        effects: &mut Effects,
    ) -> Line {
        let contents = &mut self.guide.contents;
        let mut sources = BTreeMap::<Content, Vec<Wire>>::new();
        let mut of_line = Effects::default();
        for (&content, &holds) in line {
            let slid = contents.slid(content, toward);
            sources.entry(slid).or_default().push(holds);
            if slid != content {
                of_line.changes.push(holds);
            }
            if count_tiles(contents.cells(slid)) < count_tiles(contents.cells(content)) {
                of_line.merges.push(holds);
            }
            if contents
                .cells(slid)
                .iter()
                .any(|&exponent| exponent >= self.target)
            {
                of_line.wins.push(holds);
            }
        }

        let gates = &mut self.gates;
        let would_change = has_any(gates, line, of_line.changes);
        effects.changes.push(gates.and([is_chosen, would_change]));
        effects.merges.push(has_any(gates, line, of_line.merges));
        effects.wins.push(has_any(gates, line, of_line.wins));

        sources
            .into_iter()
            .map(|(slid, sources)| (slid, has_any(gates, line, sources)))
            .collect()
    }

    /// Line j along `axis` has the content c when, for each i, line i of `crossing` has a content with `c[i]` at j.
    ///
    /// Only the contents that the guide reaches within `time` moves get a wire.
    fn read_across(&mut self, crossing: &[Line], axis: Axis, time: u32) -> Vec<Line> {
        let gates = &mut self.gates;
        let contents = &self.guide.contents;

        let mut lines = Vec::new();
        for (place, first_seen) in self.guide.lines[axis].iter().enumerate() {
            let mut candidates = Vec::new();
            for (&content, &depth) in first_seen {
                if depth <= time {
                    let cells = crossing.iter().zip(contents.cells(content));
                    let matches = cells
                        .map(|(line, &exponent)| has_tile(gates, contents, line, place, exponent));
                    candidates.push((content, matches.collect_vec()));
                }
            }

            let mut line = Line::new();
            for (content, matches) in candidates {
                let holds = gates.and(matches);
                if holds != Wire::FALSE {
                    line.insert(content, holds);
                }
            }
            lines.push(line);
        }
        lines
    }
}

fn count_tiles(cells: &[u8]) -> usize {
    cells.iter().filter(|&&exponent| exponent > 0).count()
}

/// Whether `line` has a content with `exponent` at `place`.
fn has_tile(
    gates: &mut Gates,
    contents: &Contents,
    line: &Line,
    place: usize,
    exponent: u8,
) -> Wire {
    let matching = line
        .iter()
        .filter(|&(&content, _)| contents.cells(content)[place] == exponent)
        .map(|(_, &holds)| holds);
    has_any(gates, line, matching.collect())
}

/// Whether `line` has one of the contents whose `wires` are given. All of them need no gate.
fn has_any(gates: &mut Gates, line: &Line, wires: Vec<Wire>) -> Wire {
    if wires.len() == line.len() {
        Wire::TRUE
    } else {
        gates.or(wires)
    }
}

/// If `condition`, `then`; else `otherwise`.
pub(super) fn line_ite(gates: &mut Gates, condition: Wire, then: &Line, otherwise: &Line) -> Line {
    let holds = |line: &Line, content: Content| line.get(&content).copied().unwrap_or(Wire::FALSE);
    let contents = then.keys().merge(otherwise.keys()).dedup();
    contents
        .map(|&content| {
            let wire = gates.ite(condition, holds(then, content), holds(otherwise, content));
            (content, wire)
        })
        .collect()
}
