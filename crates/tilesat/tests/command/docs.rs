//! Runs every `console` block of the README and the manual, and compares what it prints with what
//! the page shows. A page's commands share one fresh folder.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Run, Sandbox, TILESAT, has_python_module, is_installed, repository};

/// Where one of these is absent, a page is run only up to the first command that names it.
const OPTIONAL_PROGRAMS: [&str; 9] = [
    "depqbf",
    "rc2.py",
    "cadical",
    "minisat",
    "picosat",
    "cryptominisat5",
    "z3",
    "parallel",
    "rate",
];

/// In the output that a page shows, this stands for any text.
const WILDCARD: &str = "...";

/// A command on a page, and the output shown under it.
struct Example {
    line: usize,
    command: String,
    output: String,
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    let mut is_in_block = false;
    for (line, text) in (1..).zip(page.lines()) {
        if text.starts_with("```") {
            is_in_block = text == "```console";
            continue;
        }
        if !is_in_block {
            continue;
        }

        if let Some(command) = text.strip_prefix("$ ") {
            examples.push(Example {
                line,
                command: command.into(),
                output: String::new(),
            });
        } else if let Some(example) = examples.last_mut() {
            if example.command.ends_with('\\') {
                example.command += &format!("\n{text}");
            } else {
                example.output += &format!("{text}\n");
            }
        }
    }
    examples
}

/// The text with no spaces at the ends of its lines, and a line break on both sides of each line.
fn normalised(text: &str) -> String {
    let mut normalised = String::from("\n");
    for line in text.trim_end().lines() {
        normalised += line.trim_end();
        normalised += "\n";
    }
    normalised
}

/// Whether `printed` is `shown`. A wildcard alone on a line stands for any lines, or none.
fn matches(shown: &str, printed: &str) -> bool {
    let shown = normalised(shown).replace("\n...\n", "...\n");
    let printed = normalised(printed);

    let parts: Vec<&str> = shown.split(WILDCARD).collect();
    let [first, middle @ .., last] = parts.as_slice() else {
        return shown == printed;
    };
    let Some(mut rest) = printed.strip_prefix(first) else {
        return false;
    };
    for part in middle {
        let Some((_, after)) = rest.split_once(part) else {
            return false;
        };
        rest = after;
    }
    rest.ends_with(last)
}

/// Something that the command needs, and that is not installed.
fn missing_tool(command: &str) -> Option<&'static str> {
    for program in OPTIONAL_PROGRAMS {
        let is_named = command.split([' ', '\'', '"']).any(|word| word == program);
        if is_named && !is_installed(program) {
            return Some(program);
        }
    }
    if command.contains("count_models") && !has_python_module("pyganak") {
        return Some("pyganak");
    }
    None
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

/// What a command prints on both streams, with `tilesat` on the `PATH`.
fn output_of(sandbox: &Sandbox, command: &str) -> String {
    let folder = Path::new(TILESAT).parent().unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());

    let mut shell = sandbox.program("sh");
    shell.args(["-c", &format!("exec 2>&1\n{command}")]);
    shell.env("PATH", path);
    Run::of(&mut shell, b"").stdout
}

/// Returns the number of commands that were run, or a report of the first whose output differs.
fn run_page(page: &Path) -> Result<usize, String> {
    let sandbox = Sandbox::new();
    for folder in ["fixtures", "scripts"] {
        copy_folder(&repository().join(folder), &sandbox.path(folder));
    }

    let mut commands_run = 0;
    for Example {
        line,
        command,
        output,
    } in examples(&fs::read_to_string(page).unwrap())
    {
        let place = format!("{}:{line}", page.file_name().unwrap().display());
        if let Some(tool) = missing_tool(&command) {
            eprintln!("{place}: skipped from here on, since {tool} is not installed");
            break;
        }

        let printed = output_of(&sandbox, &command);
        if !matches(&output, &printed) {
            return Err(format!(
                "{place}: $ {command}\n--- shown\n{output}--- printed\n{printed}"
            ));
        }
        commands_run += 1;
    }
    Ok(commands_run)
}

fn pages() -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(repository().join("docs")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() && path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }

    // The README shows a whole grid, which is the one that the default backend finds.
    if cfg!(feature = "cadical") {
        pages.push(repository().join("README.md"));
    }
    pages
}

#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    let mut commands_run = 0;
    let mut failures = Vec::new();
    for page in pages() {
        match run_page(&page) {
            Ok(count) => commands_run += count,
            Err(failure) => failures.push(failure),
        }
    }

    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(commands_run > 10);
}

#[test]
fn dots_match_anything() {
    for (shown, printed) in [
        ("a\n...\nd\n", "a\nb\nc\nd\n"),
        ("a\n...\nd\n", "a\nd\n"),
        ("a ... c\n", "a b c \n"),
        ("", ""),
        ("...\n", "a\n"),
        ("...\nb\n", "b\n"),
    ] {
        assert!(matches(shown, printed), "{shown:?}, {printed:?}");
    }
}

#[test]
fn all_but_the_dots_must_agree() {
    for (shown, printed) in [("a\n", "a\nb\n"), ("", "a\n"), ("a\n...\nd\n", "a\nb\n")] {
        assert!(!matches(shown, printed), "{shown:?}, {printed:?}");
    }
}
