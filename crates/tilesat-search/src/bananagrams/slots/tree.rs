//! The same search again, writing down the cell of each decision.

use tilesat_prepare::bananagrams::Letter;
use tilesat_runtime::Failure;

use super::SlotFiller;
use super::domains::{LetterSet, has_letter};
use super::network::Unpropagated;
use crate::bananagrams::tree::TreeWriter;

impl SlotFiller<'_> {
    /// Writes the tree of all fillings, of which the search must not have begun. Returns false if
    /// the shape is in pieces, which no such tree shows.
    pub fn write_tree(mut self, tree: &mut TreeWriter) -> Result<bool, Failure> {
        let Some(root) = self.root.take() else {
            return Ok(false);
        };
        self.write_node(root, tree)?;
        Ok(true)
    }

    fn write_node(&mut self, node: Unpropagated, tree: &mut TreeWriter) -> Result<(), Failure> {
        let Some(domains) = self.network.propagate(node, &mut 0) else {
            return tree.line("dead");
        };
        let Some(cell) = self.network.cell_to_branch_on(&domains) else {
            return tree.line("final");
        };

        tree.line(format_args!("cell {cell}"))?;
        for letter in 0..LetterSet::BITS as Letter {
            if has_letter(domains.letters[cell], letter) {
                tree.line(format_args!("letter {letter}"))?;
                self.write_node(self.network.assign(&domains, cell, letter), tree)?;
            }
        }
        Ok(())
    }
}
