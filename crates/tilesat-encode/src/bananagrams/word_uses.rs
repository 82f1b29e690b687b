//! Constraints that several encodings share: the use of tiles, and the house rules about words.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tilesat_cnf::{Lit, Sink, Unary};
use tilesat_model::{Name, Word};
use tilesat_prepare::bananagrams::{Letter, Problem, Rack};

use super::Face;

/// A new face that reads as at most one of `letters`, and as exactly one if `occupied`.
pub(super) fn fresh_face(
    problem: &Problem,
    letters: impl IntoIterator<Item = Letter>,
    occupied: Lit,
    may_be_blank: bool,
    sink: &mut dyn Sink,
) -> Face {
    let letters = letters
        .into_iter()
        .map(|letter| (letter, sink.fresh()))
        .collect();
    let face = Face {
        letters,
        blank: if may_be_blank {
            sink.fresh()
        } else {
            Lit::FALSE
        },
    };
    sink.exactly_one(face.lits().chain([!occupied]));
    sink.implies(face.blank, occupied);
    for &(_, reads) in face
        .letters
        .iter()
        .filter(|(letter, _)| !problem.blankable[usize::from(*letter)])
    {
        sink.implies(reads, !face.blank);
    }
    face
}

/// For each kind of tile, `least` ≤ the faces that hold it ≤ `most`; the lower bound only while `active`.
///
/// A face holds the tile of a letter when it reads as that letter and is not a blank.
pub(super) fn use_tiles<'a>(
    faces: impl Iterator<Item = &'a Face>,
    least: &Rack,
    most: &Rack,
    active: Lit,
    sink: &mut dyn Sink,
) {
    sink.group("tile counts");
    let (mut holders, mut blanks) = (vec![Vec::new(); most.counts.len()], Vec::new());
    for face in faces {
        blanks.push(face.blank);
        for &(letter, reads) in &face.letters {
            match most.counts[usize::from(letter)] {
                0 => sink.implies(reads, face.blank),
                _ => holders[usize::from(letter)].push(sink.all_of([reads, !face.blank])),
            }
        }
    }
    let letters = holders.into_iter().zip(&least.counts).zip(&most.counts);
    for ((mut lits, &low), &high) in letters.chain([((blanks, &least.blanks), &most.blanks)]) {
        let certain = lits.extract_if(.., |lit| *lit == Lit::TRUE).count();
        sink.clause([Lit::constant(certain <= high)]);
        let (low, high) = (low.saturating_sub(certain), high.saturating_sub(certain));
        if active == Lit::TRUE || low <= 1 {
            sink.between(
                lits.into_iter().chain((low > 0).then_some(!active)),
                low,
                high,
            );
        } else {
            let terms = lits.into_iter().map(|lit| Unary::from_digits([lit]));
            let stand_in = Unary::from_digits(std::iter::repeat_n(!active, low));
            Unary::sum_between(
                sink,
                &terms.chain([stand_in]).collect::<Vec<_>>(),
                low,
                high,
            );
        }
    }
}

/// The literals that say "this word is here", as far as a rule cares.
pub(super) struct WordUses<'a> {
    problem: &'a Problem,
    /// The words whose uses are kept, or `None` for all.
    watched: Option<FxHashSet<&'a [Letter]>>,
    by_word: BTreeMap<&'a [Letter], Vec<Lit>>,
    familiar: Vec<Lit>,
    strange: Vec<Lit>,
}

impl<'a> WordUses<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let spellings = problem
            .required
            .iter()
            .chain(problem.named.values())
            .flatten()
            .map(Vec::as_slice);
        Self {
            watched: (!problem.hand.rules.distinct_words).then(|| spellings.collect()),
            ..Self::of_every_word(problem)
        }
    }

    pub(super) fn of_every_word(problem: &'a Problem) -> Self {
        Self {
            problem,
            watched: None,
            by_word: BTreeMap::new(),
            familiar: Vec::new(),
            strange: Vec::new(),
        }
    }

    /// The playable words that some rule cares about.
    pub(super) fn watched(&self) -> Vec<&'a [Letter]> {
        let is_watched = |word: &&[Letter]| {
            self.watched
                .as_ref()
                .is_none_or(|watched| watched.contains(word))
        };
        self.problem
            .words
            .iter()
            .filter(|word| self.problem.familiar.is_some() || is_watched(word))
            .collect()
    }

    pub(super) fn record(&mut self, word: &'a [Letter], used: Lit) {
        if self
            .watched
            .as_ref()
            .is_none_or(|watched| !watched.is_empty() && watched.contains(word))
        {
            self.by_word.entry(word).or_default().push(used);
        }
        if let Some(familiar) = &self.problem.familiar {
            if familiar.contains(word) {
                self.familiar.push(used)
            } else {
                self.strange.push(used)
            }
        }
    }

    /// The literals that say that one of these spellings is somewhere.
    pub(super) fn of(
        &self,
        spellings: impl IntoIterator<Item = impl AsRef<[Letter]>>,
    ) -> impl Iterator<Item = Lit> {
        spellings
            .into_iter()
            .filter_map(|spelling| self.by_word.get(spelling.as_ref()))
            .flatten()
            .copied()
    }

    /// Each required word is used: ∨ over its spellings and their uses.
    pub(super) fn require(&self, sink: &mut dyn Sink) {
        sink.group("house rules");
        self.problem
            .required
            .iter()
            .for_each(|spellings| sink.clause(self.of(spellings)));
    }

    /// The user's clauses. One that names a cell for which `on_cell` has no literal is left out.
    pub(super) fn obey_clauses(&self, on_cell: impl Fn(&Name) -> Option<Lit>, sink: &mut dyn Sink) {
        sink.group("own clauses");
        let words: BTreeMap<&Word, Lit> = self
            .problem
            .named
            .iter()
            .map(|(word, spellings)| (word, sink.any_of(self.of(spellings))))
            .collect();
        let literal = |name: &Name| {
            name.word()
                .map_or_else(|| on_cell(name), |word| Some(words[word]))
        };
        for clause in &self.problem.hand.clauses {
            let lits = clause
                .0
                .iter()
                .map(|condition| Some(literal(&condition.name)?.is(condition.holds)));
            lits.collect::<Option<Vec<Lit>>>()
                .into_iter()
                .for_each(|lits| sink.clause(lits));
        }
    }

    /// Under `distinct_words` each word is used at most once; and with familiar words, some is and at most one other.
    pub(super) fn restrict(&self, sink: &mut dyn Sink) {
        sink.group("house rules");
        if self.problem.hand.rules.distinct_words {
            let mut by_identity = BTreeMap::<Word, Vec<Lit>>::new();
            for (word, uses) in &self.by_word {
                by_identity
                    .entry(self.problem.identity(word))
                    .or_default()
                    .extend(uses);
            }
            by_identity
                .into_values()
                .for_each(|uses| sink.at_most_one(uses));
        }
        if self.problem.familiar.is_some() {
            sink.clause(self.familiar.iter().copied());
            sink.at_most_one(self.strange.iter().copied());
        }
    }
}

/// `first[i]` holds when `lits[i]` does and none before it does.
pub(super) fn first_of(lits: impl IntoIterator<Item = Lit>, sink: &mut dyn Sink) -> Vec<Lit> {
    let mut none_before = Lit::TRUE;
    let first = lits.into_iter().map(|lit| {
        let first = sink.all_of([none_before, lit]);
        none_before = sink.all_of([none_before, !lit]);
        first
    });
    first.collect()
}

/// Every `present` node is within `steps` edges of a root. `edges[v]` lists `(u, lit)`: u and v touch if `lit`.
///
/// reached(k, v) → reached(k − 1, v) ∨ ∨ᵤ (touch(u, v) ∧ reached(k − 1, u)), reached(0, v) = root(v),
/// and reached(k, v) → present(v).
pub(super) fn connect(
    present: &[Lit],
    roots: Vec<Lit>,
    edges: &[Vec<(usize, Lit)>],
    steps: usize,
    sink: &mut dyn Sink,
) -> Result<(), tilesat_runtime::Halted> {
    let mut reached = roots;
    for _ in 0..steps {
        sink.checkpoint()?;
        let next = edges.iter().enumerate().map(|(node, edges)| {
            let arrivals = edges
                .iter()
                .map(|&(from, touch)| sink.all_of([touch, reached[from]]));
            let arrivals: Vec<Lit> = arrivals.chain([reached[node]]).collect();
            let arrived = sink.any_of(arrivals);
            sink.all_of([arrived, present[node]])
        });
        reached = next.collect();
    }
    present
        .iter()
        .zip(reached)
        .for_each(|(&present, reached)| sink.implies(present, reached));
    Ok(())
}
