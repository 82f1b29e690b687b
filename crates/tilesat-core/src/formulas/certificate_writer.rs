//! Writes the files of a certificate, and checks them. `tilesat-proof` defines what they hold.

use std::io::{self, BufWriter, Write};

use tilesat_cnf::clausal::Format;
use tilesat_cnf::{Cnf, dimacs};
use tilesat_formats::{Instance, write_claim};
use tilesat_model::{Puzzle, StatedAnswer};
use tilesat_proof::export::Header;
use tilesat_proof::{
    ANSWER_FILE, Assertion, Certification, Files, INSTANCE_FILE, MANIFEST_FILE, Manifest, Question,
    RefutedFormula, certify, questions,
};
use tilesat_runtime::Failure;
use tilesat_solve::{Report, Session};
use tilesat_verify::Verified;

/// Starts the file of this name, in a folder or in memory.
pub(super) type CreateFile<'a> = &'a dyn Fn(&str) -> io::Result<Box<dyn Write>>;

/// A certificate that is being written. The caller settles each of its
/// [questions](Self::questions), by an argument or by a formula and its proof, and then
/// [finishes](Self::finish) it.
pub(super) struct CertificateWriter<'a> {
    instance: &'a Instance,
    /// The solution that is claimed to be optimal. With none, the claim is that there is none.
    best: Option<&'a Verified>,
    create: CreateFile<'a>,
    pub manifest: Manifest,
}

impl<'a> CertificateWriter<'a> {
    pub fn new(
        instance: &'a Instance,
        word_list_sha256: Option<String>,
        best: Option<&'a Verified>,
        create: CreateFile<'a>,
    ) -> Self {
        let claim = match best {
            Some(_) => Assertion::Optimal,
            None => Assertion::No,
        };
        Self {
            instance,
            best,
            create,
            manifest: Manifest::new(claim, word_list_sha256),
        }
    }

    /// The puzzles that must have no solution for the claim to hold.
    pub fn questions(&self) -> Vec<Question> {
        questions(&self.instance.puzzle, self.best)
    }

    /// Settles a question by a one-line argument.
    pub fn add_argument(&mut self, question: &Question, reason: String) {
        self.manifest.arguments.insert(question.name.into(), reason);
    }

    /// Starts the file for the proof of a question.
    pub fn create_proof(&self, question: &Question, format: Format) -> io::Result<Box<dyn Write>> {
        (self.create)(&format!("{}.{}", question.name, format.extension()))
    }

    /// Settles a question by the formula that its proof refutes.
    pub fn add_formula(
        &mut self,
        question: &Question,
        header: &Header,
        formula: &Cnf,
    ) -> io::Result<()> {
        self.manifest.formulas.push(RefutedFormula {
            name: question.name.into(),
            encoding: header.encoding.clone(),
        });

        let mut file = BufWriter::new((self.create)(&format!("{}.cnf", question.name))?);
        header.write(&mut file)?;
        dimacs::write(file, formula, &[])
    }

    /// Writes the files that say what is claimed.
    pub fn finish(self) -> io::Result<()> {
        if let Some(best) = self.best {
            let answer = optimal_answer(&self.instance.puzzle, best);
            self.write_json(ANSWER_FILE, write_claim(&answer))?;
        }
        self.write_json(INSTANCE_FILE, self.instance.to_json())?;
        self.write_json(MANIFEST_FILE, serde_json::to_string_pretty(&self.manifest)?)
    }

    fn write_json(&self, name: &str, json: String) -> io::Result<()> {
        let mut file = (self.create)(name)?;
        file.write_all((json + "\n").as_bytes())
    }
}

fn optimal_answer(puzzle: &Puzzle, best: &Verified) -> StatedAnswer {
    let opening = match puzzle {
        Puzzle::Game2048(game) => game.opening_spawns as usize,
        Puzzle::Bananagrams(_) => 0,
    };
    StatedAnswer {
        value: best.value(),
        optimal: Some(true),
        opening,
        ..best.to_solution().into()
    }
}

/// Checks a new certificate, just as `tilesat certify` will.
pub(super) fn check_new_certificate(files: &dyn Files, session: &Session) -> Result<(), Failure> {
    session.report(Report::Progress {
        stage: "proof",
        detail: "checking",
    });
    let is_stopped = || session.stop.is_set();
    let certification = session.timed("certify", || certify(files, None, &is_stopped));

    match certification.map_err(io::Error::other)? {
        Certification::Valid(_) => Ok(()),
        Certification::Partial(_) => Err(Failure::Stopped),
        Certification::Invalid(reason) => {
            // The files are in a temporary folder, whose name would tell the user nothing.
            let reason = reason.replace(&files.place(""), "");
            Err(Failure::SolverFailed(format!(
                "the solver's proof is not valid: {reason}"
            )))
        }
    }
}
