//! Checking a tree of cases. `docs/certificates.md` defines the lines of each kind.
//!
//! A tree only says where to branch, and why each leaf is one. The branches are worked out here,
//! and each leaf is checked in integers. None of this is shared with the searches that write trees.

mod cells;
mod reader;
mod runs;
mod table;
mod vocabulary;
mod words;

use tilesat_model::Puzzle;
use tilesat_runtime::IsStopped;

use crate::failure::{AuditFailure, invalid};
use crate::files::Files;
use crate::judge::GridJudge;
use crate::manifest::TreeKind;
use crate::names::TREE;
use crate::questions::Question;
use reader::TreeReader;
use vocabulary::NumberedHand;

/// The check recurses a few times for each tile, and must fit a thread's stack.
pub const MOST_TILES_IN_A_TREE: usize = 400;

type Checked = Result<(), AuditFailure>;

/// Checks the tree of `question`, and returns the number of its lines.
pub(crate) fn check_tree(
    files: &dyn Files,
    question: &Question,
    kind: TreeKind,
    is_stopped: IsStopped,
) -> Result<u64, AuditFailure> {
    let file = format!("{}.{TREE}", question.name);
    let place = files.place(&file);
    let input = files
        .open(&file)
        .map_err(|error| invalid(format!("{place}: {error}")))?;
    let mut reader = TreeReader::new(input, place, is_stopped);

    let symbols = reader.symbols()?;
    let Puzzle::Bananagrams(hand) = &question.puzzle else {
        return Err(reader.fault("only a hand has a tree"));
    };
    if hand.tiles.len() > MOST_TILES_IN_A_TREE {
        return Err(reader.fault("the hand has too many tiles for a tree"));
    }

    let numbered = NumberedHand::new(hand, symbols).map_err(|fault| reader.fault(fault))?;
    let judge = GridJudge::new(hand, &question.known).map_err(|fault| reader.fault(fault))?;
    match kind {
        TreeKind::Runs => runs::check(&numbered, &judge, &mut reader)?,
        TreeKind::Cells => cells::check(&numbered, &judge, &mut reader)?,
        TreeKind::Words => words::check(&numbered, &judge, &mut reader)?,
    }
    reader.finish()
}
