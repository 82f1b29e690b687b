//! Familiar words: which are preferred, and `--vocabulary familiar`, which allows no others.

use crate::support::Sandbox;
use crate::support::exit::{INVALID, NO, SUCCESS, YES};

#[test]
fn better_words_come_first_and_the_verdict_stays() {
    // The other anagrams are obscene, obscure or merely ordinary.
    for (hand, best_word) in [
        ("--tiles hist --box 1x4 --forbid this,hits", "hist"),
        ("--tiles ikn", "ink"),
        ("--tiles aqt", "qat"),
        ("--tiles cmu --box 1x3", "cum"),
    ] {
        for seed in 0..3 {
            let flags = format!("--minimize words --seed {seed} --forbid kin,sith,tish");
            Sandbox::new()
                .run(&format!("solve {hand} {flags}"))
                .exits(YES)
                .prints(&format!("words: {best_word}"));
        }
    }
}

#[test]
fn an_unfamiliar_word_is_marked() {
    Sandbox::new()
        .run("solve --tiles aqt")
        .exits(YES)
        .prints("qat (unfamiliar)");
}

#[test]
fn the_familiar_vocabulary_has_no_obscure_or_obscene_words() {
    let run = |command: &str| Sandbox::new().run(&format!("{command} --vocabulary familiar"));

    run("solve --tiles aqt").exits(NO);
    run("solve --tiles cmu --box 1x3").exits(NO);
    run("verify qat").exits(INVALID);
}

#[test]
fn a_preferred_word_is_familiar() {
    let sandbox = Sandbox::new();
    sandbox.write("own.txt", "qat\n");

    sandbox
        .run("solve --tiles aqt --vocabulary familiar --prefer own.txt")
        .exits(YES);
}

#[test]
fn a_certificate_is_about_its_own_vocabulary() {
    let sandbox = Sandbox::new();
    sandbox
        .run("solve --tiles aqt --words qat,cat --vocabulary familiar --proof why")
        .exits(NO);

    sandbox
        .run("certify why --tiles aqt --words qat,cat")
        .exits(INVALID);
}

#[test]
fn a_generated_hand_is_unique_in_its_vocabulary() {
    let sandbox = Sandbox::new();
    let hand = sandbox
        .run("generate hand --unique --vocabulary familiar --tiles 8")
        .exits(SUCCESS)
        .prints("familiar");

    let run = sandbox.run_with_input("solve - --count --json", hand.stdout);
    assert_eq!(run.exits(YES).json()["count"], 1);
}
