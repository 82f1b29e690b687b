//! Two rules that drop a second move on one axis, when no tile has spawned in between and no name is about the first.
//!
//! ```text
//! axis rule:       same axis            → the move before merged
//! direction rule:  same axis ∧ reverses → the move before met three equal tiles in a row
//! ```
//!
//! Where the first fails, the second move alone gives the same board. Where the second fails, making the first move
//! the other way gives the same board.

use super::choice::Choice;
use super::play::PlayCircuit;

/// Which legal plays a formula keeps. Each kind keeps fewer than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    /// All of them.
    EveryPlay,
    /// Every shortest win.
    EveryShortest,
    /// At least one shortest win.
    SomeShortest,
}

/// Adds the rules that `keep` allows for the move that `play` has just begun.
pub(super) fn forbid_dominated(play: &mut PlayCircuit, choice: Choice, keep: Keep) {
    let time = play.moves();
    if time == 0 || !play.is_pure_slide(time - 1) {
        return;
    }

    let previous = play.last_step().last_move;
    let (same_axis, reverses) = if play.last_step().frame.is_packed() {
        (choice.keep, choice.flip)
    } else {
        // On an upright board the two bits name a direction, and not a change of direction.
        let same_axis = !play.gates.xor(choice.keep, previous.choice.keep);
        let reverses = play.gates.xor(choice.flip, previous.choice.flip);
        (same_axis, reverses)
    };

    if keep >= Keep::EveryShortest {
        play.add_rule(vec![!same_axis, previous.merged]);
    }
    if keep >= Keep::SomeShortest {
        play.add_rule(vec![!same_axis, !reverses, previous.triple]);
    }
}
