//! The stages in which native search lays out chosen words: those given to interlock, or the fewest that hold the tiles.

use rand_pcg::Pcg64Mcg;
use tilesat_cnf::Size;
use tilesat_model::Evidence;
use tilesat_prepare::bananagrams::{Problem, Room};
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::{Chooser, Layouter, Outcome};

use super::costs::cost_to_beat;
use super::verifying::verify_layout;
use crate::Work;
use crate::engine::{Progress, Refutation, Searcher, Stage, Turn};

pub(super) struct Interlocking<'a> {
    problem: &'a Problem,
    /// Made on first use, with the area that its layouts must stay below.
    layouter: Option<(Layouter<'a>, u64)>,
    rng: Pcg64Mcg,
    /// The steps owed to rebuilding, and to backtracking.
    credits: [i64; 2],
}

impl<'a> Interlocking<'a> {
    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            layouter: None,
            rng,
            credits: [0; 2],
        }
    }
}

impl Stage for Interlocking<'_> {
    fn name(&self) -> &'static str {
        "layout"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let (problem, session, tuning) = (self.problem, turn.session, &turn.session.options.tuning);
        let new = || {
            (
                Layouter::new(problem, &problem.words.iter().collect::<Vec<_>>()),
                u64::MAX,
            )
        };
        let ((layouter, area), limit) = (
            self.layouter.get_or_insert_with(new),
            cost_to_beat(problem, turn),
        );
        if std::mem::replace(area, limit) != limit {
            layouter.confine(Room::new(&problem.at_most(Some(limit - 1)), false));
        }
        for _ in 0..work.min(32 * tuning.longest_round) / tuning.slice + 1 {
            session.check()?;
            let eighth = work.min(tuning.slice) * tuning.steps_a_work / 8 + 1;
            let [rebuilding, backtracking] = &mut self.credits;
            (*rebuilding, *backtracking) = (
                (*rebuilding).min(0) + 7 * eighth,
                (*backtracking).min(0) + eighth,
            );
            let outcome = session.timed("layout", || {
                match layouter.rebuild(rebuilding, &mut self.rng, &|| session.stop.is_set()) {
                    Some(layout) => Outcome::Found(layout),
                    None => {
                        layouter.backtrack(backtracking, &mut self.rng, &|| session.stop.is_set())
                    }
                }
            });
            match outcome {
                Outcome::Paused => continue,
                Outcome::Found(layout) => {
                    turn.found(verify_layout(problem, &layout)?, Size::default())
                }
                Outcome::Refuted => {
                    turn.refuted(
                        limit,
                        Refutation::new(Evidence::Search, "every way of crossing the words fails"),
                        Size::default(),
                    );
                }
            }
            break;
        }
        Ok(Progress::Paused)
    }
}

/// Looks for a grid of as few words as are not refuted, and for one that is just better than the best.
pub(super) struct Choosing<'a> {
    problem: &'a Problem,
    choosers: [Option<Chooser<'a>>; 2],
    /// No more is to be learnt about so few words, though they may not be refuted.
    tried: u64,
    rng: Pcg64Mcg,
    credits: [i64; 2],
}

impl<'a> Choosing<'a> {
    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            choosers: [None, None],
            tried: 0,
            rng,
            credits: [0; 2],
        }
    }
}

impl Stage for Choosing<'_> {
    fn name(&self) -> &'static str {
        "choosing"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let (problem, session, tuning) = (self.problem, turn.session, &turn.session.options.tuning);
        let (fewest, limit) = (
            turn.incumbent.floor().max(self.tried + 1),
            cost_to_beat(problem, turn),
        );
        // Each tile is in at most two words, and each word has two tiles or more.
        let most = limit.saturating_sub(1).min(problem.size() as u64);
        if fewest > most {
            return Ok(Progress::Spent);
        }
        for (index, words) in [fewest, most]
            .into_iter()
            .enumerate()
            .take(1 + usize::from(fewest < most))
        {
            self.choosers[index].take_if(|chooser| chooser.most_words() as u64 != words);
            let chooser =
                self.choosers[index].get_or_insert_with(|| Chooser::new(problem, words as usize));
            turn.report(&format!("{words} words"));
            self.credits[index] = self.credits[index].min(0)
                + work.min(32 * tuning.longest_round) * tuning.steps_a_work / 2
                + 1;
            match session.timed("choosing", || {
                chooser.run(&mut self.credits[index], &mut self.rng, &|| {
                    session.stop.is_set()
                })
            }) {
                Outcome::Paused => continue,
                Outcome::Found(layout) => {
                    turn.found(verify_layout(problem, &layout)?, Size::default())
                }
                Outcome::Refuted if chooser.is_exhaustive() && !problem.narrowed => {
                    let refutation = Refutation::new(
                        Evidence::Search,
                        format!("no choice of up to {words} words has a layout"),
                    );
                    turn.refuted(
                        if words == problem.size() as u64 {
                            limit
                        } else {
                            words + 1
                        },
                        refutation,
                        Size::default(),
                    );
                }
                Outcome::Refuted => self.tried = self.tried.max(words),
            }
            break;
        }
        Ok(Progress::Paused)
    }
}
