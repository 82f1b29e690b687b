//! The closure formula over whole lines. It has no cells at all.

use rustc_hash::FxHashMap;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::Game;
use tilesat_prepare::game2048::exponent_for;

use super::Tree;
use crate::BuildError;
use crate::game2048::contents::{Content, Contents};

/// Returns whether some position of the set is a win.
pub(super) fn encode(
    game: &Game,
    wanted: u128,
    tree: &Tree,
    sink: &mut dyn Sink,
) -> Result<bool, BuildError> {
    let (mut contents, set) = Contents::replay(game, tree, sink)?;
    let holds_a_win = wanted == 0 || contents.largest() >= exponent_for(wanted);
    sink.group("moves");
    let (vertical, backwards) = (sink.fresh(), sink.fresh());
    let selection = tree.select(sink);
    for axis in 0..2 {
        let on_axis = vertical.is(axis == 1);
        let mut escapes: Vec<Vec<Lit>> = selection
            .timely
            .iter()
            .map(|&timely| vec![!on_axis, !timely])
            .collect();
        for line in 0..set[0][axis].len() {
            sink.checkpoint()?;
            sink.group("slides");
            let held: Vec<Content> = set.iter().map(|position| position[axis][line]).collect();
            let becomes = slide_line(
                sink,
                &mut contents,
                &selection.from,
                &held,
                on_axis,
                backwards,
            );
            for (escape, content) in escapes.iter_mut().zip(&held) {
                escape.push(!becomes.get(content).copied().unwrap_or(Lit::FALSE));
            }
        }
        sink.group("leaving the set");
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
    if held.iter().all(|&content| content == first)
        && [false, true].map(|way| contents.slid(first, way)) == [first; 2]
    {
        return FxHashMap::from_iter([(first, Lit::TRUE)]);
    }
    let (mut holds, mut becomes) = (FxHashMap::default(), FxHashMap::default());
    for (&from, &content) in from.iter().zip(held).filter(|pair| *pair.0 != Lit::FALSE) {
        let holds = *holds.entry(content).or_insert_with(|| {
            let holds = sink.fresh();
            for way in [false, true] {
                let becomes = *becomes
                    .entry(contents.slid(content, way))
                    .or_insert_with(|| sink.fresh());
                sink.implies_any([holds, backwards.is(way)], [becomes]);
            }
            holds
        });
        sink.implies_any([from, on_axis], [holds]);
    }
    becomes
}
