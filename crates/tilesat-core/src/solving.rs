//! The library's main calls.

use std::ops::ControlFlow;
use std::path::Path;

use tilesat_solve::Wanted;

use crate::answer::Subject;
use crate::input::{Claim, Reader, Source};
use crate::run::{Run, counted};
use crate::{Answer, Instance, Options, Result, Solution};

/// Reads an instance file, and any word list that it names.
pub fn read_instance(path: impl AsRef<Path>) -> Result<Instance> {
    Reader::default().instance(Some(&Source::read(path.as_ref())?), &Options::default())
}

/// Decides an instance. Reaching a limit is not an error: it gives the verdict `unknown`.
///
/// ```
/// use tilesat::{Instance, Options, Outcome};
///
/// let hand = Instance::from_json("hand", r#"{"tiles": "catq", "words": ["cat", "at"]}"#)?;
/// assert_eq!(tilesat::solve(&hand, &Options::default())?.verdict(), Outcome::No);
/// # Ok::<(), tilesat::Error>(())
/// ```
pub fn solve(instance: &Instance, options: &Options) -> Result<Answer> {
    Ok(Run::new(instance, options).solve(Wanted::Count(1))?.0)
}

/// Hands each distinct solution to `found`, until it breaks off. The answer returned has their [count](Answer::count).
///
/// Grids are distinct up to translation and transposition. For 2048 the solutions are the shortest wins.
///
/// ```
/// use std::ops::ControlFlow;
/// use tilesat::{Instance, Options};
///
/// let hand = Instance::from_json("hand", r#"{"tiles": "cat", "words": ["cat", "act"]}"#)?;
/// let answer = tilesat::solve_all(&hand, &Options::default(), |_| ControlFlow::Continue(()))?;
/// assert_eq!((answer.count(), answer.exact()), (Some(2), Some(true)));
/// # Ok::<(), tilesat::Error>(())
/// ```
pub fn solve_all(
    instance: &Instance,
    options: &Options,
    mut found: impl FnMut(Answer) -> ControlFlow<()>,
) -> Result<Answer> {
    let run = Run::new(instance, options);
    run.solve(Wanted::Each(&mut |solution| {
        found(run.subject.verified(&solution)).is_continue()
    }))
    .map(counted)
}

/// Counts the solutions that [`solve_all`] would list, but stops at `at_most` if that is given.
pub fn count(instance: &Instance, at_most: Option<u64>, options: &Options) -> Result<Answer> {
    Run::new(instance, options)
        .solve(Wanted::Count(at_most.unwrap_or(u64::MAX)))
        .map(counted)
}

/// Checks an answer (JSON, or a typed grid or move string) by the rules alone.
///
/// A broken rule is an error of the kind [`Invalid`](crate::ErrorKind::Invalid), as is an answer with no solution in it. The answer
/// returned claims only what was checked, and so never that it is optimal.
///
/// ```
/// use tilesat::{ErrorKind, Instance};
///
/// let game = Instance::from_json("game", r#"{"board": [[2, 2, 4]], "target": 8}"#)?;
/// assert!(tilesat::verify(&game, "left left").is_ok());
/// let error = tilesat::verify(&game, "LU").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Invalid);
/// assert_eq!(error.to_string(), "move 2 (U) changes nothing");
/// # Ok::<(), tilesat::Error>(())
/// ```
pub fn verify(instance: &Instance, answer: &str) -> Result<Answer> {
    Claim::read(&Source::new("the answer", answer), instance)?.verify(instance)
}

/// Checks a grid or a line of play by the rules alone. An error holds the [rule](crate::Error::violation) that it breaks.
///
/// ```
/// use tilesat::{Game, Measure, Move, Play, PlayFault, Solution, Violation};
///
/// let game = Game::new([[2, 2, 4]]).reach(Measure::Tile, 8).build()?;
/// let play = Play { moves: vec![Move::Left, Move::Up], spawns: Vec::new() };
/// let error = tilesat::verify_solution(&game, Solution::Play(play)).unwrap_err();
/// assert!(matches!(error.violation(), Some(Violation::Play(PlayFault::NothingMoves { index: 1, .. }))));
/// # Ok::<(), tilesat::Error>(())
/// ```
pub fn verify_solution(instance: &Instance, solution: Solution) -> Result<Answer> {
    Ok(Subject::of(instance).verified(&tilesat_verify::verify(&instance.puzzle, solution)?))
}
