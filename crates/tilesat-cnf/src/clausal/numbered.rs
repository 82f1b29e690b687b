//! The live clauses of an LRAT proof, by their ids.

use rustc_hash::FxHashMap;

use super::codes::Code;

/// Most hints name the formula's clauses, so those are in an array, and only lemmas are hashed.
pub(super) struct NumberedClauses {
    /// Entry `i` has the id `i + 1`.
    of_formula: Vec<Option<Box<[Code]>>>,
    lemmas: FxHashMap<i64, Box<[Code]>>,
}

impl NumberedClauses {
    /// No clauses yet, with room for a formula of so many.
    pub fn new(clauses: usize) -> Self {
        Self {
            of_formula: vec![None; clauses],
            lemmas: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn get(&self, id: i64) -> Option<&[Code]> {
        match self.of_formula.get(index_of(id)) {
            Some(clause) => clause.as_deref(),
            None => self.lemmas.get(&id).map(AsRef::as_ref),
        }
    }

    /// Returns the clause that had this id before, if any did.
    #[inline]
    pub fn insert(&mut self, id: i64, clause: Box<[Code]>) -> Option<Box<[Code]>> {
        match self.of_formula.get_mut(index_of(id)) {
            Some(place) => place.replace(clause),
            None => self.lemmas.insert(id, clause),
        }
    }

    #[inline]
    pub fn remove(&mut self, id: i64) -> Option<Box<[Code]>> {
        match self.of_formula.get_mut(index_of(id)) {
            Some(place) => place.take(),
            None => self.lemmas.remove(&id),
        }
    }

    /// Each clause after its id.
    pub fn iter(&self) -> impl Iterator<Item = (i64, &[Code])> {
        let numbered = (1..).zip(&self.of_formula);
        let of_formula = numbered.filter_map(|(id, clause)| Some((id, clause.as_deref()?)));
        let lemmas = self.lemmas.iter().map(|(&id, clause)| (id, &clause[..]));
        of_formula.chain(lemmas)
    }
}

/// An id that is not positive has an index beyond any formula.
#[inline]
fn index_of(id: i64) -> usize {
    usize::try_from(id.saturating_sub(1)).unwrap_or(usize::MAX)
}
