//! Reading instances and answers from text, as the command does.
//!
//! ```
//! use tilesat::input::{Reader, Source};
//!
//! let reader = Reader::default().field("target", Source::flag("--target", "8"));
//! let options = tilesat::Options::default();
//! let game = reader.instance(Some(&Source::new("board.txt", "2 2\n4 0\n")), &options)?;
//! assert_eq!(tilesat::solve(&game, &options)?.verdict(), tilesat::Outcome::Yes);
//! # Ok::<(), tilesat::Error>(())
//! ```

use std::path::PathBuf;
use std::sync::Arc;

/// The table of fields, from which the command makes its flags. It may change in any release.
#[doc(hidden)]
pub use tilesat_formats::fields;
pub use tilesat_formats::{FORMAT_VERSION, Lines, Source, files_of_list};
use tilesat_formats::{Override, WordCache, read_claim};
use tilesat_model::{Puzzle, StatedAnswer};
use tilesat_verify::{VerifiedGrid, Violation, verify_claim};

use crate::answer::Subject;
use crate::real_game::{real_game, verified_strategy};
use crate::{Answer, Error, Instance, Options, Outcome, Result, Solution, Words};

/// Reads instances, and each word list that they name only once. Threads may share it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    overrides: Vec<Override>,
    cache: Arc<WordCache>,
}

impl Reader {
    /// A reader that gives `words`, in place of the built-in list, to every hand that names no
    /// list.
    pub fn with_words(words: &Words) -> Self {
        Self {
            overrides: Vec::new(),
            cache: WordCache::falling_back_on(words.list.clone()).into(),
        }
    }

    /// Puts `value`, which is JSON or as a person would type it, in place of a field of every
    /// instance.
    pub fn field(mut self, key: &'static str, value: Source) -> Self {
        self.overrides.push(Override { key, value });
        self
    }

    /// A reader that shares this one's word lists, and has none of its fields.
    pub fn without_fields(&self) -> Self {
        Self {
            overrides: Vec::new(),
            cache: self.cache.clone(),
        }
    }

    /// Reads the JSON instance or typed board in `source`; with none, the fields are the whole
    /// instance.
    ///
    /// The time counts against [started](Options::start) options, but reading is not cut short.
    pub fn instance(&self, source: Option<&Source>, options: &Options) -> Result<Instance> {
        let read = || Instance::read(source, &self.overrides, &self.cache);
        Ok(options.unobserved_session().timed("read", read)?)
    }

    /// The words that the fields give: the list, with `allow`, and less `forbid` and the words that
    /// are too short.
    pub fn words(&self) -> Result<Words> {
        // A hand with no tiles has the whole list.
        let reader = self.clone().field("tiles", Source::flag("--tiles", ""));
        let instance = Instance::read(None, &reader.overrides, &reader.cache)?;

        match instance.puzzle {
            Puzzle::Bananagrams(hand) => Ok(Words::allowed_in(&hand)),
            Puzzle::Game2048(_) => unreachable!("tiles make a hand"),
        }
    }

    /// The files of the word lists that have been read.
    pub fn word_files(&self) -> Vec<PathBuf> {
        self.cache.files()
    }
}

/// An answer as somebody gave it. Nothing in it has been checked.
#[derive(Clone, Debug)]
pub struct Claim(pub(crate) StatedAnswer);

impl Claim {
    /// Reads JSON, a typed grid or move string, or the text that the command prints.
    pub fn read(source: &Source, instance: &Instance) -> Result<Self> {
        Ok(Self(read_claim(source, &instance.puzzle)?))
    }

    /// The verdict that it gives.
    pub fn verdict(&self) -> Outcome {
        self.0.verdict
    }

    /// Its grid or moves.
    pub fn solution(&self) -> Option<&Solution> {
        self.0.solution.as_ref()
    }

    /// The value that it gives.
    pub fn value(&self) -> Option<u128> {
        self.0.value
    }

    /// Whether it says that it is optimal.
    pub fn optimal(&self) -> Option<bool> {
        self.0.optimal
    }

    /// Every rule that it breaks, where [`verify`](Self::verify) gives only the first.
    pub fn faults(&self, instance: &Instance) -> Vec<Violation> {
        if let (Puzzle::Bananagrams(hand), Some(Solution::Grid(grid))) =
            (&instance.puzzle, self.solution())
            && let Err(faults) = VerifiedGrid::judge(hand, grid.clone())
        {
            return faults.into_iter().map(Violation::from).collect();
        }
        let error = self.verify(instance).err();
        error.iter().filter_map(Error::violation).cloned().collect()
    }

    /// Checks it as [`verify`](crate::verify) does.
    pub fn verify(&self, instance: &Instance) -> Result<Answer> {
        if let Some(game) = real_game(instance) {
            return Ok(Subject::of(instance).strategy_answer(&verified_strategy(game, &self.0)?));
        }

        let verified = verify_claim(&instance.puzzle, &self.0)?;
        Ok(Subject::of(instance).verified(&verified))
    }
}
