//! The names of cells and words.

use std::collections::BTreeMap;

use tilesat_cnf::Sink;
use tilesat_model::{Name, Word, letters};
use tilesat_prepare::bananagrams::{Letter, Problem};

use super::grid::CellGrid;
use crate::bananagrams::word_uses::WordUses;
use crate::naming::Namer;

impl CellGrid<'_> {
    /// The projection is what each cell reads as, so a blank that changes places with a tile makes
    /// no new solution.
    pub(super) fn name_variables(&self, uses: &WordUses, sink: &mut dyn Sink) -> Namer {
        let mut namer = Namer::new(sink);
        namer.naming.projection = self.faces.values().flat_map(|face| face.lits()).collect();

        // Without a box or a fixed tile, a user cannot know where a cell is.
        if self.problem.hand.bounds.is_some() || !self.problem.fixed.is_empty() {
            self.name_cells(&mut namer, sink);
        }
        for (word, spellings) in spellings_by_name(self.problem) {
            let is_used = sink.any_of(uses.of(spellings));
            namer.name(&Name::Word(word), is_used, sink);
        }
        namer
    }

    fn name_cells(&self, namer: &mut Namer, sink: &mut dyn Sink) {
        for (&cell, face) in &self.faces {
            for &(letter, reads) in &face.letters {
                let symbol = self.problem.symbol(letter).to_owned();
                namer.name(&Name::Tile(cell, symbol), reads, sink);
            }
            namer.name(&Name::Empty(cell), !self.occupied(cell), sink);
        }
    }
}

/// A text names all its spellings. One that has a symbol of several letters also has a name of its
/// own.
fn spellings_by_name(problem: &Problem) -> BTreeMap<Word, Vec<&[Letter]>> {
    let mut spellings = BTreeMap::<Word, Vec<&[Letter]>>::new();
    for word in problem.words.iter() {
        let symbol = |&letter: &Letter| problem.symbol(letter).to_owned();
        let symbols: Vec<String> = word.iter().map(symbol).collect();

        let text = Word::Text(symbols.concat());
        spellings.entry(text).or_default().push(word);
        if symbols.iter().any(|symbol| letters(symbol).count() > 1) {
            spellings.insert(Word::Symbols(symbols), vec![word]);
        }
    }
    spellings
}
