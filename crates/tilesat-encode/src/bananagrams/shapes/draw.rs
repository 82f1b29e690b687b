//! Drawing a random shape that suits a rack, and a sample of words for each of its slots.
//!
//! No word is placed here: of a required word, a shape knows only the length, for which it
//! *reserves* a slot.

use rand::Rng;
use tilesat_prepare::bananagrams::{Letter, Span};

use super::fill::{ShapeFormula, WordSlot};
use super::partial::PartialShape;
use super::spec::ShapeSpec;

impl<'w> ShapeSpec<'_, 'w> {
    /// A random shape with up to `offer` words for each slot, all of which pass `usable`. There is
    /// none if drawing comes to a dead end.
    pub fn draw(
        &self,
        offer: usize,
        usable: impl Fn(&[Letter]) -> bool,
        rng: &mut impl Rng,
    ) -> Option<ShapeFormula<'w>> {
        let mut shape = PartialShape::new(self, rng);
        let mut reserved = 0;
        while !shape.is_finished() {
            if let Some(word) = self.required.get(reserved)
                && let Some(slot) = shape.next_reserved_slot(word.len(), rng)
            {
                shape.add(slot);
                reserved += 1;
            } else {
                shape.add(shape.next_free_slot(rng)?);
            }
        }

        let mut slots = Vec::new();
        for span in shape.spans() {
            let words = self.words_for(span, offer, &usable, rng);
            slots.push(WordSlot { span, words });
        }

        let formula = ShapeFormula {
            open: shape.cells().collect(),
            slots,
            required: self.required.to_vec(),
            least: self.least.clone(),
            most: self.most.clone(),
        };
        let is_usable = reserved == self.required.len() && formula.is_plausible();
        is_usable.then_some(formula)
    }

    /// A sample of the words that agree with the tiles on `span`, and every required word that
    /// does.
    fn words_for(
        &self,
        span: Span,
        offer: usize,
        usable: impl Fn(&[Letter]) -> bool,
        rng: &mut impl Rng,
    ) -> Vec<&'w [Letter]> {
        let mut known = Vec::new();
        for (position, cell) in span.cells().enumerate() {
            if let Some(letter) = self.layout.letter(cell) {
                known.push((position, letter));
            }
        }
        let agrees = |word: &[Letter]| {
            known
                .iter()
                .all(|&(position, letter)| word[position] == letter)
        };

        let is_offered =
            |word: &[Letter]| agrees(word) && usable(word) && !self.required.contains(&word);
        let mut words = self.words.sample(span.length, offer, rng, is_offered);
        for &word in self.required {
            if word.len() == span.length && agrees(word) {
                words.push(word);
            }
        }
        words
    }
}
