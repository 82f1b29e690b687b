//! The same branch and bound again, writing down its weights and its branches.

use std::sync::Arc;

use itertools::Itertools;
use tilesat_prepare::bananagrams::{DualSolution, Problem};
use tilesat_runtime::Failure;

use super::{ChoiceNode, Chooser};
use crate::bananagrams::exhaustive::GrowthTree;
use crate::bananagrams::tree::TreeWriter;
use crate::bananagrams::words::SearchWords;

impl Chooser<'_> {
    /// Writes the tree of all choices, of which the search must not have begun.
    pub fn write_tree(mut self, tree: &mut TreeWriter) -> Result<(), Failure> {
        self.write_node(&SearchWords::new(self.problem), tree)
    }

    /// A tree calls each word by its place in `numbering`.
    fn write_node(
        &mut self,
        numbering: &SearchWords,
        tree: &mut TreeWriter,
    ) -> Result<(), Failure> {
        let Some(demand) = self.demand() else {
            return tree.line("dead");
        };
        if demand.is_met() {
            self.write_layouts(tree)?;
        }

        let expansion = self.expand(&demand, &mut 0);
        if let Some(DualSolution {
            lower,
            upper,
            joint,
        }) = &expansion.new_weights
        {
            let of_letters = lower.iter().chain(upper).format(" ");
            tree.line(format_args!("weights {joint} {of_letters}"))?;
        }

        match expansion.node {
            Some(node) => self.write_branches(node, numbering, tree),
            None => tree.line("dead"),
        }
    }

    fn write_branches(
        &mut self,
        node: ChoiceNode,
        numbering: &SearchWords,
        tree: &mut TreeWriter,
    ) -> Result<(), Failure> {
        match node.letter {
            Some(letter) => tree.line(format_args!("letter {letter}"))?,
            None => tree.line("any")?,
        }

        let first_branch = node.candidates.len() - node.branches;
        let branches = node.candidates[first_branch..].to_vec();
        let depth = self.path.len();
        self.path.push(node);

        for word in branches.into_iter().rev() {
            let letters = self.words[word as usize].letters;
            tree.line(format_args!("word {}", numbering.index_of(letters)))?;

            self.choose(letters);
            self.write_node(numbering, tree)?;
            self.unchoose_last();
            self.path[depth].candidates.pop();
        }

        self.path.pop();
        tree.line("end")
    }

    fn write_layouts(&self, tree: &mut TreeWriter) -> Result<(), Failure> {
        let of_chosen_words = Problem {
            words: Arc::new(self.chosen.iter().copied().collect()),
            required: Vec::new(),
            ..self.problem.clone()
        };
        let words = SearchWords::new(&of_chosen_words);

        tree.line("layouts")?;
        GrowthTree::new(&words)
            .expect("no tile is fixed")
            .write_layouts(&self.chosen, tree)
    }
}
