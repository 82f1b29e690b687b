//! The names of cells and words.

use std::collections::BTreeMap;

use tilesat_cnf::Sink;
use tilesat_model::{Name, Word, letters};
use tilesat_prepare::bananagrams::Letter;

use super::grid::CellGrid;
use crate::bananagrams::rules::WordUses;
use crate::naming::Namer;

impl CellGrid<'_> {
    /// The projection is what each cell reads as, so a blank that changes places with a tile makes no new solution.
    pub(super) fn name_variables(&self, uses: &WordUses, sink: &mut dyn Sink) -> Namer {
        let (problem, mut namer) = (self.problem, Namer::new(sink));
        namer.naming.projection = self.faces.values().flat_map(|face| face.lits()).collect();
        let symbol = |letter: &Letter| problem.symbols[usize::from(*letter)].clone();
        for (&cell, face) in self
            .faces
            .iter()
            .filter(|_| problem.hand.bounds.is_some() || !problem.fixed.is_empty())
        {
            let tiles = face
                .letters
                .iter()
                .map(|(letter, _)| Name::Tile(cell, symbol(letter)));
            tiles
                .chain([Name::Empty(cell)])
                .for_each(|name| _ = namer.name(&name, self.literal(&name), sink));
        }
        let mut spellings = BTreeMap::<Word, Vec<&[Letter]>>::new();
        for word in problem.words.iter() {
            let symbols: Vec<String> = word.iter().map(symbol).collect();
            spellings
                .entry(Word::Text(symbols.concat()))
                .or_default()
                .push(word);
            if symbols.iter().any(|symbol| letters(symbol).count() > 1) {
                spellings.insert(Word::Symbols(symbols), vec![word]);
            }
        }
        for (word, spellings) in spellings {
            let is_used = sink.any_of(uses.of(spellings));
            namer.name(&Name::Word(word), is_used, sink);
        }
        namer
    }
}
