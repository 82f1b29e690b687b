//! The library's main calls.

use std::ops::ControlFlow;
use std::path::Path;

use tilesat_formats::Instance;
use tilesat_model::Solution;
use tilesat_solve::{Count, Wanted};

use crate::answer::{Answer, Subject};
use crate::error::Result;
use crate::input::{Claim, Reader, Source};
use crate::options::Options;
use crate::real_game::real_game;
use crate::run::EngineRun;

/// Reads an instance file, and any word list that it names.
pub fn read_instance(path: impl AsRef<Path>) -> Result<Instance> {
    let source = Source::read(path.as_ref())?;
    Reader::default().instance(Some(&source), &Options::default())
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
    let run = EngineRun::new(instance, options);
    if let Some(game) = real_game(instance)
        && !options.wants_certificate()
    {
        return run.solve_real_game(game);
    }

    let (answer, _) = list(&run, Wanted::Count(1))?;
    Ok(answer)
}

/// Hands each distinct solution to `found`, until it breaks off. The answer returned has their
/// [count](Answer::count).
///
/// Grids are distinct up to translation and transposition. For 2048 the solutions are the shortest
/// wins.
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
    let run = EngineRun::new(instance, options);
    let mut pass_on = |solution| found(run.subject.verified(&solution)).is_continue();
    let (answer, count) = list(&run, Wanted::Each(&mut pass_on))?;
    Ok(answer.with_count(count))
}

/// Counts the solutions that [`solve_all`] would list, but stops at `at_most` if that is given.
pub fn count(instance: &Instance, at_most: Option<u64>, options: &Options) -> Result<Answer> {
    let wanted = Wanted::Count(at_most.unwrap_or(u64::MAX));
    let (answer, count) = list(&EngineRun::new(instance, options), wanted)?;
    Ok(answer.with_count(count))
}

/// Solves, lists the solutions that are `wanted`, and proves the result if the options name a
/// folder for that.
fn list(run: &EngineRun, wanted: Wanted) -> Result<(Answer, Count)> {
    #[cfg(feature = "system")]
    if let Some(folder) = &run.options.proof_folder {
        return crate::formulas::list_with_proof(run, wanted, folder);
    }

    run.list(wanted)
}

/// Checks an answer (JSON, or a typed grid or move string) by the rules alone.
///
/// A broken rule is an error of the kind [`Invalid`](crate::ErrorKind::Invalid), as is an answer
/// with no solution in it. The answer returned claims only what was checked, and so never that it
/// is optimal.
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
    let source = Source::new("the answer", answer);
    Claim::read(&source, instance)?.verify(instance)
}

/// Checks a grid or a line of play by the rules alone. An error holds the
/// [rule](crate::Error::violation) that it breaks.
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
    let verified = tilesat_verify::verify(&instance.puzzle, solution)?;
    Ok(Subject::of(instance).verified(&verified))
}
