//! The closure formula over whole lines. It has no cells at all.

use rustc_hash::FxHashMap;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Game, GameRule};
use tilesat_prepare::game2048::{Positions, exponent_for, wanted};
use tilesat_runtime::{Failure, Halted};

use super::{Selection, check_size, reaches_far_enough};
use crate::Encoded;
use crate::game2048::axis::{Axis, Toward};
use crate::game2048::contents::{Content, Contents, LinePosition};
use crate::game2048::tree::PositionTree;

/// The rules under which UNSAT means `no`. Clauses only take plays away, so they need not be stated.
pub(crate) const RULES: &[GameRule] = &[GameRule::MoveLimit, GameRule::Clauses, GameRule::PlayOn];

/// `2048-line-closure`: some move leads from one of `positions` to a board that is none of them.
pub(crate) fn encode(
    game: &Game,
    positions: &Positions,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let wanted = wanted(game)?;
    let tree = PositionTree::new(game, positions)?;
    check_size(&tree, 4 * (game.board.rows + game.board.columns))?;
    let (contents, set) = Contents::replay(game, &tree, sink)?;
    let holds_a_win = wanted == 0 || contents.largest() >= exponent_for(wanted);

    sink.group("moves");
    let vertical = sink.fresh();
    let backwards = sink.fresh();
    let mut closure = LineClosure {
        contents,
        set,
        selection: Selection::new(&tree, sink),
        backwards,
    };
    closure.leave_the_set(sink, Axis::Rows, !vertical)?;
    closure.leave_the_set(sink, Axis::Columns, vertical)?;

    Ok(Encoded {
        complete: reaches_far_enough(game, &tree) && !holds_a_win,
        ..Encoded::default()
    })
}

struct LineClosure {
    contents: Contents,
    set: Vec<LinePosition>,
    selection: Selection,
    /// The move goes right or down.
    backwards: Lit,
}

impl LineClosure {
    /// For each position p: on_axis ∧ clock_matches(p) → ∨ over the lines along `axis`, ¬becomes(its content in p).
    fn leave_the_set(
        &mut self,
        sink: &mut dyn Sink,
        axis: Axis,
        on_axis: Lit,
    ) -> Result<(), Halted> {
        let mut clauses = Vec::new();
        for &clock_matches in &self.selection.clock_matches {
            clauses.push(vec![!on_axis, !clock_matches]);
        }

        for line in 0..self.set[0][axis].len() {
            sink.checkpoint()?;
            sink.group("slides");
            let held: Vec<Content> = self
                .set
                .iter()
                .map(|position| position[axis][line])
                .collect();
            let becomes = self.slide_line(sink, &held, on_axis);
            for (clause, content) in clauses.iter_mut().zip(&held) {
                clause.push(!becomes.get(content).copied().unwrap_or(Lit::FALSE));
            }
        }

        sink.group("leaving the set");
        for clause in clauses {
            sink.clause(clause);
        }
        Ok(())
    }

    /// Returns `becomes`, for one line that holds `held[p]` in position p.
    ///
    /// ```text
    /// from(p) ∧ on_axis    → holds(held[p])
    /// holds(c) ∧ direction → becomes(c slid that way)
    /// ```
    fn slide_line(
        &mut self,
        sink: &mut dyn Sink,
        held: &[Content],
        on_axis: Lit,
    ) -> FxHashMap<Content, Lit> {
        if self.never_changes(held) {
            return FxHashMap::from_iter([(held[0], Lit::TRUE)]);
        }

        let mut holds = FxHashMap::default();
        let mut becomes = FxHashMap::default();
        for (&from, &content) in self.selection.from.iter().zip(held) {
            if from == Lit::FALSE {
                continue;
            }
            let holds_content = *holds.entry(content).or_insert_with(|| {
                let holds_content = sink.fresh();
                for toward in Toward::BOTH {
                    let direction = self.backwards.is(toward == Toward::End);
                    let slid = self.contents.slid(content, toward);
                    let becomes_slid = *becomes.entry(slid).or_insert_with(|| sink.fresh());
                    sink.implies_any([holds_content, direction], [becomes_slid]);
                }
                holds_content
            });
            sink.implies_any([from, on_axis], [holds_content]);
        }
        becomes
    }

    /// Whether a line is the same in all positions, and no slide changes it.
    fn never_changes(&mut self, held: &[Content]) -> bool {
        let first = held[0];
        held.iter().all(|&content| content == first)
            && Toward::BOTH.map(|toward| self.contents.slid(first, toward)) == [first; 2]
    }
}
