//! Warns when a file's name promises a format that the file does not hold.
//!
//! The file is written all the same, since a name may be anything and scripts rely on that. The
//! command and the Python package share this module; it is no part of the library's interface.

use std::path::Path;

/// What tilesat wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrittenFormat {
    /// A DIMACS formula.
    Cnf,
    /// A MaxSAT formula.
    Wcnf,
    /// A quantified formula.
    Qdimacs,
    /// A picture.
    Svg,
    /// A page.
    Html,
    /// A crossword.
    Ipuz,
}

/// Each format, and the endings that promise it.
const FORMATS: &[(&str, &[&str])] = &[
    ("DIMACS CNF", &["cnf", "dimacs"]),
    ("WCNF", &["wcnf"]),
    ("JSON", &["json", "jsonl", "ndjson"]),
    ("SVG", &["svg"]),
    ("HTML", &["html", "htm"]),
    // Formulas and proofs.
    ("OPB", &["opb", "pb", "pbo", "pbs"]),
    ("WBO", &["wbo"]),
    ("AIGER", &["aig", "aag", "aiger"]),
    ("QDIMACS", &["qdimacs", "qcnf", "qbf"]),
    ("DQDIMACS", &["dqdimacs"]),
    ("SDIMACS", &["sdimacs"]),
    ("QCIR", &["qcir"]),
    ("iCNF", &["icnf", "inccnf"]),
    ("GCNF", &["gcnf"]),
    ("MCNF", &["mcnf"]),
    ("KNF", &["knf"]),
    ("CNF with XOR clauses", &["xcnf", "xnf"]),
    ("ANF", &["anf"]),
    ("DNF", &["dnf"]),
    ("NNF", &["nnf", "ddnnf"]),
    ("a decision diagram", &["bdd", "sdd", "dddmp"]),
    ("SMT-LIB", &["smt", "smt2", "smtlib"]),
    ("BTOR", &["btor", "btor2"]),
    ("SMV", &["smv"]),
    ("TPTP", &["tptp"]),
    ("BLIF", &["blif"]),
    ("BENCH", &["bench"]),
    ("PLA", &["pla"]),
    ("Verilog", &["v", "sv"]),
    ("a linear or logic program", &["lp", "mps", "asp", "aspif"]),
    ("MiniZinc", &["mzn", "fzn", "dzn"]),
    ("XCSP", &["xcsp", "xcsp3"]),
    ("WCSP", &["wcsp"]),
    ("UAI", &["uai"]),
    ("PDDL", &["pddl"]),
    ("a single proof", &["drat", "drup", "lrat", "frat", "pbp"]),
    // Pictures, documents and data.
    ("PNG", &["png"]),
    ("JPEG", &["jpg", "jpeg"]),
    ("GIF", &["gif"]),
    ("WebP", &["webp"]),
    ("a bitmap", &["bmp", "tif", "tiff"]),
    ("SVGZ", &["svgz"]),
    ("PDF", &["pdf"]),
    ("PostScript", &["ps", "eps"]),
    ("TeX", &["tex"]),
    ("Graphviz", &["dot", "gv"]),
    ("ipuz", &["ipuz"]),
    ("another crossword format", &["puz", "jpz"]),
    (
        "an office document",
        &["doc", "docx", "odt", "xls", "xlsx", "ods"],
    ),
    ("CSV", &["csv", "tsv"]),
    ("XML", &["xml"]),
    ("YAML", &["yaml", "yml"]),
    ("TOML", &["toml"]),
    // Archives and packing.
    ("gzip", &["gz", "gzip"]),
    ("xz", &["xz"]),
    ("bzip2", &["bz2", "bzip2"]),
    ("Zstandard", &["zst", "zstd"]),
    ("LZMA", &["lzma", "lz"]),
    ("LZ4", &["lz4"]),
    ("Brotli", &["br"]),
    ("an archive", &["zip", "7z", "rar", "tar", "tgz", "txz"]),
];

impl WrittenFormat {
    /// Logs a warning if the name of `path` promises something else.
    pub fn warn_if_misnamed(self, path: &Path) {
        if let Some(notice) = self.misnamed(path) {
            log::warn!("{notice}");
        }
    }

    /// What to tell the user if the name of `path` promises something else.
    pub fn misnamed(self, path: &Path) -> Option<String> {
        let mut ending = ending_of(path)?;

        // A formula is really packed if its name says so, and then the ending before counts.
        let is_formula = matches!(self, Self::Cnf | Self::Wcnf | Self::Qdimacs);
        if is_formula && matches!(ending.as_str(), "gz" | "xz") {
            ending = ending_of(&path.with_extension(""))?;
        }

        let (promised, _) = FORMATS
            .iter()
            .find(|(_, endings)| endings.contains(&ending.as_str()))?;
        if *promised == self.name() {
            return None;
        }

        Some(format!(
            "{}: the ending .{ending} promises {promised}, but what was written is {}; {}",
            path.display(),
            self.name(),
            self.advice()
        ))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Cnf => "DIMACS CNF",
            Self::Wcnf => "WCNF",
            Self::Qdimacs => "QDIMACS",
            Self::Svg => "SVG",
            Self::Html => "HTML",
            Self::Ipuz => "ipuz",
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Cnf => "name it .cnf, .cnf.gz or .cnf.xz",
            Self::Wcnf => "name it .wcnf, .wcnf.gz or .wcnf.xz",
            Self::Qdimacs => "name it .qdimacs, .qdimacs.gz or .qdimacs.xz",
            Self::Svg => "name it .svg",
            Self::Html => "name it .html",
            Self::Ipuz => "name it .ipuz",
        }
    }
}

fn ending_of(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}
