//! All that `tilesat` and `tilesat-core` export at commit 493b261. It must compile and pass, unchanged, for ever.
//!
//! Most of it is checked by the compiler alone. What the calls do is tested in `library` and `released.rs`.

mod data;
mod signatures;
mod traits;

/// Imports every exported name from one crate.
macro_rules! import_everything {
    ($library:ident) => {
        #[allow(unused_imports, reason = "that the names exist is the test")]
        use $library::{
            Answer, Cancel, Cell, Error, ErrorKind, Event, Evidence, FalseClause, Game, Grid,
            GridFault, Hand, Hint, InputError, Instance, Measure, Move, Objective, Options,
            Outcome, Play, PlayFault, Query, Reply, Result, Solution, Solver, Spawn, Statistics,
            Tile, Violation, Words, count,
            formulas::{
                Certificate, Certification, ENCODINGS, Encoding, Formula, Group, Joined, Request,
                Strength, Written, certify, certify_with, compile, decode, encode, encode_as, join,
                join_with, solve_with_certificate, solve_with_proof, split, split_with,
            },
            generate::{Boards, Hands, boards, hands},
            input::{Claim, FORMAT_VERSION, Lines, Reader, Source, files_of_list},
            output::{abandon_unfinished, write_file},
            pictures::{PictureFormat, describe, on_one_line, render, render_claim, worksheet},
            read_instance,
            reductions::{Element, Problem, Witness, embed, lift, reduce_3sat, reduce_x3c},
            solve, solve_all, verify, verify_solution,
        };
    };
}

mod from_the_core {
    import_everything!(tilesat_core);
}

mod from_the_command {
    import_everything!(tilesat);
}

#[test]
fn both_crates_share_their_types() -> tilesat::Result<()> {
    let game = tilesat_core::Game::new([[4, 4]]).reach(tilesat::Measure::Tile, 8);
    let answer: tilesat_core::Answer = tilesat::solve(&game.build()?, &Default::default())?;
    assert_eq!(answer.verdict(), tilesat::Outcome::Yes);
    Ok(())
}
