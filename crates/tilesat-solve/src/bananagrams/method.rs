//! The ways of working on a hand, and the rules that each supports.

use std::sync::Arc;

use rand_pcg::Pcg64Mcg;
use tilesat_encode::bananagrams::Recipe;
use tilesat_model::{HandRule, Objective};
use tilesat_prepare::bananagrams::Problem;
use tilesat_search::bananagrams::filling::FillBox;
use tilesat_search::bananagrams::{Exhaustive, Layouter, SlotFiller};

use super::box_by_box::BoxByBox;
use super::cases::ClauseCases;
use super::choosing::Choosing;
use super::filling::BoxFilling;
use super::formula::OneFormula;
use super::growth::Growth;
use super::interlocking::Interlocking;
use super::outward::{OutwardSearch, SharedSearch};
use super::samples::Samples;
use super::slots::SlotFilling;
use super::streams::RandomStream;
use super::word_sets::WordSets;
use crate::engine::{CubeQueue, Stage};
use crate::session::Session;
use crate::tuning::Work;

/// One way of working on a hand. It stands aside for any rule that it does not [list](Self::rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HandMethod {
    /// The solver fills small shapes, one after another.
    Shapes,
    /// The same, after picking one way to obey the user's clauses.
    ShapesUnderClauses,
    /// The solver counts letters, which can only refute.
    Counting,
    /// The solver links tiles without the rules about positions, which can only refute.
    LinksToRefute,
    /// Counting with the crossings that search finds, and a layout of each model's words.
    Crossings,
    /// The solver takes the complete formula.
    CompleteFormula,
    /// The solver takes that formula for each of the largest boxes within an area.
    BoxByBox,
    /// The solver takes that formula over samples of the words.
    WordSamples,
    /// Search lays out the words to interlock.
    Interlocking,
    /// Search chooses few words, and lays them out.
    Choosing,
    /// Search fills a box cell by cell.
    Filling,
    /// Search fills the slots of a shape.
    Slots,
    /// Search builds outwards from one word, in dives and exhaustively.
    Exhaustive,
}

/// What the lanes that work on one problem share.
#[derive(Default)]
pub(super) struct SharedByLanes<'a> {
    formula_cubes: Arc<CubeQueue>,
    search: SharedSearch<'a>,
}

/// Where a method is to work.
pub(super) struct LaneSetting<'s, 'a> {
    pub problem: &'a Problem,
    pub session: &'a Session,
    pub shared: &'s SharedByLanes<'a>,
    pub lane: usize,
    /// The work after which to say that the complete formula is too large, if it is.
    pub notice_after: Option<Work>,
}

impl HandMethod {
    /// Every method, in the order of their turns.
    pub const ALL: [Self; 13] = [
        Self::Shapes,
        Self::ShapesUnderClauses,
        Self::Counting,
        Self::LinksToRefute,
        Self::Crossings,
        Self::CompleteFormula,
        Self::BoxByBox,
        Self::WordSamples,
        Self::Interlocking,
        Self::Choosing,
        Self::Slots,
        Self::Filling,
        Self::Exhaustive,
    ];

    /// The rules that it supports.
    pub fn rules(self) -> &'static [HandRule] {
        match self {
            Self::Shapes => Growth::RULES,
            Self::ShapesUnderClauses => ClauseCases::RULES,
            Self::Counting => Recipe::Counting {}.rules(),
            Self::LinksToRefute => Recipe::LINKS.rules(),
            Self::Crossings => Recipe::Crossings {}.rules(),
            Self::CompleteFormula | Self::WordSamples => Recipe::CELLS.rules(),
            Self::BoxByBox => BoxByBox::RULES,
            Self::Interlocking | Self::Choosing => Layouter::RULES,
            Self::Filling => FillBox::RULES,
            Self::Slots => SlotFiller::RULES,
            Self::Exhaustive => Exhaustive::RULES,
        }
    }

    /// Whether it knows the problem's rules, and has something to offer on a problem of this kind
    /// and size.
    pub fn applies_to(self, problem: &Problem, session: &Session) -> bool {
        if !problem.has_only(self.rules()) {
            return false;
        }

        let hand = &problem.hand;
        // A shape is drawn around a spelling of each required word.
        let can_draw_shapes = problem.size() - problem.may_dump() >= 2
            && problem
                .required
                .iter()
                .all(|spellings| !spellings.is_empty());
        match self {
            Self::Shapes => can_draw_shapes,
            Self::ShapesUnderClauses => can_draw_shapes && !hand.clauses.is_empty(),
            Self::Counting => problem.every_tile_is_in_a_word() && !problem.narrowed,
            Self::LinksToRefute => !Recipe::links_give_solutions(problem) && !problem.narrowed,
            Self::Crossings => WordSets::suits(problem, session.tuning()),
            Self::CompleteFormula => true,
            Self::BoxByBox => BoxByBox::suits(problem),
            // A sample of the words is of no use where all of them, or very special ones, are
            // needed.
            Self::WordSamples => !hand.interlock && !problem.is_dense(),
            Self::Interlocking => hand.interlock && Layouter::applies_to(problem),
            Self::Choosing => {
                hand.minimize == Some(Objective::Words)
                    && !hand.interlock
                    && Layouter::applies_to(problem)
            }
            Self::Filling => BoxFilling::suits(problem),
            Self::Slots => SlotFiller::applies_to(problem),
            Self::Exhaustive => Exhaustive::applies_to(problem),
        }
    }

    /// Whether it is made for what the hand minimises. Such a method follows the best solution by
    /// itself, and so can go on from one bound to the next.
    pub(super) fn is_minimiser(self, problem: &Problem) -> bool {
        match self {
            Self::Interlocking => !problem.hand.leaves_words_out(),
            Self::Choosing => true,
            Self::Filling => problem.hand.minimize == Some(Objective::Area),
            _ => false,
        }
    }

    /// Its stage, for a problem that it [applies to](Self::applies_to).
    pub(super) fn stage<'s>(self, setting: &LaneSetting<'s, '_>) -> Box<dyn Stage + 's> {
        let &LaneSetting {
            problem,
            session,
            shared,
            lane,
            notice_after,
        } = setting;
        let rng = |stream: RandomStream| stream.rng_of_lane(lane, session);

        match self {
            Self::Shapes => Box::new(Growth::new(
                problem,
                session.tuning(),
                rng(RandomStream::Shapes),
            )),
            Self::ShapesUnderClauses => {
                Box::new(ClauseCases::new(problem, rng(RandomStream::Shapes)))
            }
            Self::Counting => Box::new(OneFormula::new(problem, Recipe::Counting {})),
            Self::LinksToRefute => Box::new(OneFormula::new(problem, Recipe::LINKS)),
            Self::Crossings => Box::new(WordSets::new(problem, rng(RandomStream::Crossings))),
            Self::CompleteFormula => Box::new(OneFormula::complete(
                problem,
                &shared.formula_cubes,
                notice_after,
            )),
            Self::BoxByBox => Box::new(BoxByBox::new(problem)),
            Self::WordSamples => Box::new(Samples::new(problem, rng(RandomStream::Samples))),
            Self::Filling if !self.is_minimiser(problem) => {
                Box::new(BoxFilling::new(problem, rng(RandomStream::Boxes)))
            }
            Self::Interlocking | Self::Choosing | Self::Filling => {
                self.minimising_stage(problem, rng(RandomStream::Layouts))
            }
            Self::Slots => Box::new(SlotFilling::new(problem, rng(RandomStream::Slots))),
            Self::Exhaustive => Box::new(OutwardSearch::new(
                problem,
                &shared.search,
                rng(RandomStream::Dives),
            )),
        }
    }

    fn minimising_stage(self, problem: &Problem, rng: Pcg64Mcg) -> Box<dyn Stage + '_> {
        match self {
            Self::Interlocking => Box::new(Interlocking::new(problem, rng)),
            Self::Choosing => Box::new(Choosing::new(problem, rng)),
            _ => Box::new(BoxFilling::new(problem, rng)),
        }
    }
}

/// The stage of the method that is made for what the hand minimises, if one applies.
pub(super) fn minimiser<'a>(
    problem: &'a Problem,
    session: &Session,
) -> Option<Box<dyn Stage + 'a>> {
    let method = HandMethod::ALL
        .into_iter()
        .find(|method| method.is_minimiser(problem) && method.applies_to(problem, session))?;
    Some(method.minimising_stage(problem, RandomStream::Minimiser.rng(session)))
}
