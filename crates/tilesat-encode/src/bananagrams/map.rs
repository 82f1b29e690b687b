//! What the variables of a Bananagrams formula mean. DIMACS headers store these types.

use serde::{Deserialize, Serialize};
use tilesat_cnf::Lit;
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::Letter;

/// From variables to a grid. Letters are indices into `symbols`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum VariableMap {
    /// Each cell whose face shows a letter holds a tile. A cell may be listed once for each of
    /// several shapes.
    Cells {
        /// The alphabet.
        symbols: Vec<String>,
        /// The cells that can hold a tile.
        cells: Vec<(Cell, Face)>,
    },
    /// Each tile whose face shows a letter is on the table, where the links put it.
    Links {
        /// The alphabet.
        symbols: Vec<String>,
        /// The tiles.
        tiles: Vec<Face>,
        /// `(a, b, lit)`: tile `b` is directly right of tile `a`.
        across: Vec<(usize, usize, Lit)>,
        /// `(a, b, lit)`: tile `b` is directly below tile `a`.
        down: Vec<(usize, usize, Lit)>,
    },
}

/// What a cell or a tile reads as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Face {
    /// In order of letter. At most one of these literals holds.
    pub letters: Vec<(Letter, Lit)>,
    /// Whether the tile is a blank.
    pub blank: Lit,
}

impl Face {
    /// The face of a tile that is no blank, and reads as `letter` whenever it is `present`.
    pub(super) fn of_letter(letter: Letter, present: Lit) -> Self {
        Self {
            letters: vec![(letter, present)],
            blank: Lit::FALSE,
        }
    }

    /// The literal for "reads as `letter`".
    pub(super) fn reads(&self, letter: Letter) -> Lit {
        match self
            .letters
            .binary_search_by_key(&letter, |&(letter, _)| letter)
        {
            Ok(index) => {
                let (_, reads) = self.letters[index];
                reads
            }
            Err(_) => Lit::FALSE,
        }
    }

    /// The literal of each letter.
    pub(super) fn lits(&self) -> impl Iterator<Item = Lit> {
        self.letters.iter().map(|&(_, reads)| reads)
    }
}
