//! Writing the files of a certificate.

use std::io::{self, BufWriter, Write};

use tilesat_cnf::clausal::{Format, as_text};
use tilesat_cnf::{Cnf, Size, dimacs};
use tilesat_formats::Instance;
use tilesat_model::Grid;
use tilesat_prepare::bananagrams::Weights;
use tilesat_runtime::Failure;

use crate::claim::Thesis;
use crate::export::Header;
use crate::files::Draft;
use crate::large_file::LargeFile;
use crate::manifest::{Manifest, RefutedFormula, TreeKind};
use crate::names::{FILLINGS, FORMULA, INSTANCE_FILE, MANIFEST_FILE, TREE};
use crate::questions::Question;

/// A certificate that is being written. The caller settles each of its
/// [questions](Self::questions), and then [finishes](Self::finish) it.
pub struct CertificateWriter<'a> {
    instance: &'a Instance,
    thesis: &'a Thesis,
    draft: &'a dyn Draft,
    manifest: Manifest,
}

impl<'a> CertificateWriter<'a> {
    /// The instance must be in its [stored form](crate::export::stored_form).
    pub fn new(
        instance: &'a Instance,
        word_list_sha256: Option<String>,
        thesis: &'a Thesis,
        draft: &'a dyn Draft,
    ) -> Self {
        let mut manifest = Manifest::new(thesis.assertion(), word_list_sha256);
        if let Thesis::Count(solutions) = thesis {
            manifest.count = Some(solutions.len());
        }

        Self {
            instance,
            thesis,
            draft,
            manifest,
        }
    }

    /// What the claim comes down to.
    pub fn questions(&self) -> Vec<Question> {
        self.thesis.questions(&self.instance.puzzle)
    }

    /// The hash of the full word list.
    pub fn word_list_sha256(&self) -> Option<String> {
        self.manifest.word_list_sha256.clone()
    }

    /// Says that a question is settled [box by box](Question::by_boxes).
    pub fn split_into_boxes(&mut self, question: &Question) {
        self.manifest.by_boxes.insert(question.name.clone());
    }

    /// Settles a question by a one-line argument, which may rest on `weights`.
    pub fn add_argument(&mut self, question: &Question, reason: String, weights: Option<&Weights>) {
        let name = &question.name;
        self.manifest.arguments.insert(name.clone(), reason);
        if let Some(weights) = weights {
            self.manifest.weights.insert(name.clone(), weights.clone());
        }
    }

    /// Starts the file for a binary proof.
    pub fn start_proof(&self, question: &Question, format: Format) -> io::Result<LargeFile> {
        let name = format!("{}.{}", question.name, format.extension());
        LargeFile::create(self.draft, name)
    }

    /// Finishes the proof of a formula of this size. A small one is spelt out as text.
    pub fn keep_proof(&self, proof: LargeFile, format: Format, size: Size) -> Result<(), Failure> {
        proof.keep(self.draft, |binary| Ok(as_text(&binary, format, size)?))
    }

    /// Removes a proof or a tree that came to nothing.
    pub fn discard(&self, file: LargeFile) -> io::Result<()> {
        file.discard(self.draft)
    }

    /// Settles a question by the formula that its proof refutes, which may leave out `fillings`.
    pub fn add_formula(
        &mut self,
        question: &Question,
        header: &Header,
        formula: &Cnf,
        fillings: &[Grid],
    ) -> io::Result<()> {
        let name = &question.name;
        self.manifest.formulas.push(RefutedFormula {
            name: name.clone(),
            encoding: header.encoding.clone(),
            fillings: (!fillings.is_empty()).then_some(fillings.len()),
        });

        let mut header = header.clone();
        header.complete &= question.known.is_empty() && fillings.is_empty();
        let mut file = BufWriter::new(self.draft.create(&format!("{name}.{FORMULA}"))?);
        header.write(&mut file)?;
        dimacs::write(file, formula, &[])?;

        if fillings.is_empty() {
            return Ok(());
        }
        let mut file = BufWriter::new(self.draft.create(&format!("{name}.{FILLINGS}"))?);
        for grid in fillings {
            let tiles = grid.tiles.iter();
            let cells: Vec<_> = tiles.map(|(cell, tile)| (cell, &tile.symbol)).collect();
            writeln!(file, "{}", serde_json::to_string(&cells)?)?;
        }
        file.flush()
    }

    /// Starts the file for a tree that numbers the symbols in this order.
    pub fn start_tree(&self, question: &Question, symbols: &[String]) -> io::Result<LargeFile> {
        let mut file = LargeFile::create(self.draft, format!("{}.{TREE}", question.name))?;
        writeln!(file, "{}", serde_json::to_string(symbols)?)?;
        Ok(file)
    }

    /// Settles a question by a tree.
    pub fn add_tree(
        &mut self,
        question: &Question,
        kind: TreeKind,
        tree: LargeFile,
    ) -> io::Result<()> {
        self.manifest.trees.insert(question.name.clone(), kind);
        tree.keep(self.draft, Ok)
    }

    /// Writes the files that say what is claimed.
    pub fn finish(self) -> io::Result<()> {
        let write = |name: &str, text: String| {
            let mut file = self.draft.create(name)?;
            file.write_all((text + "\n").as_bytes())
        };

        if let Some((name, text)) = self.thesis.file() {
            write(name, text)?;
        }
        write(INSTANCE_FILE, self.instance.to_json())?;
        write(MANIFEST_FILE, self.manifest.into_json()?)
    }
}
