//! From what a QBF solver says about the game against an opponent to an answer.
//!
//! Its "false" is taken on trust, like any refutation. Its "true" comes with a first move at most,
//! and a `yes` needs a whole strategy. So search finds one, and the answer says that.

use tilesat_cnf::dimacs::QbfReport;
use tilesat_cnf::{Assignment, Lit};
use tilesat_encode::VariableMap;
use tilesat_model::{Game, Move};
use tilesat_proof::export::FormulaFile;
use tilesat_solve::{RealVerdict, solve_real_game};

use super::decoding::{answer_to_refutation, to_answer, unknown};
use crate::answer::Subject;
use crate::{Answer, Error, Options, Result};

pub(super) fn answer_to_qbf_report(
    file: &FormulaFile,
    game: &Game,
    report: QbfReport,
) -> Result<Answer> {
    let literals = match report {
        QbfReport::True(literals) => literals,
        QbfReport::False => return Ok(answer_to_refutation(file)),
        QbfReport::Unknown => return Ok(to_answer(file, &unknown("the solver gave up"))),
    };

    if let Some(edit) = file.edit() {
        return Ok(to_answer(
            file,
            &unknown(format!("{edit}, so its truth shows nothing")),
        ));
    }

    let verdict = solve_real_game(game, &Options::default().session())?;
    let mut answer = match verdict {
        RealVerdict::Best(_) => Subject::of(&file.header.instance).real_answer(verdict),
        RealVerdict::No { reason, .. } => {
            return Err(Error::solver_failed(format!(
                "it calls the formula true, but {reason}"
            )));
        }
        RealVerdict::Bounded { limit, .. } | RealVerdict::Unknown(limit) => {
            let reason = format!(
                "the solver calls the formula true, but no strategy was found to verify: {limit}"
            );
            return Ok(to_answer(file, &unknown(reason)));
        }
    };

    let chances = &mut answer.claim.chances;
    let mut source = "the verdict is";
    if let Some(first) = first_move(file, game, &literals) {
        if !chances
            .by_move
            .iter()
            .flatten()
            .any(|&option| option == (first, 1.0))
        {
            let letter = first.letter();
            return Err(Error::solver_failed(format!(
                "its first move, {letter}, does not force a win"
            )));
        }
        chances.best_move = Some(first);
        source = "the verdict and the move are";
    }

    answer.claim.reason = Some(format!(
        "{source} the QBF solver's; search found the strategy, which the verifier played against every spawn"
    ));
    Ok(answer)
}

/// The first move, if one is played and the solver gave both its bits.
fn first_move(file: &FormulaFile, game: &Game, literals: &[Lit]) -> Option<Move> {
    let Some(VariableMap::Game2048(map)) = &file.header.map else {
        return None;
    };

    let is_given = |bit: &Lit| literals.contains(bit) || literals.contains(&!*bit);
    if game.opening_spawns > 0 || !map.choices().get(..2)?.iter().flatten().all(is_given) {
        return None;
    }

    let model: Assignment = literals.iter().copied().collect();
    map.play(&model, game.board.columns).moves.first().copied()
}
