//! Runs every `console` block of the README and the manual. A page's commands share one fresh folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Run, Sandbox, TILESAT, is_installed, repository};

/// A page whose commands name one of these is run only as far as that, where the program is absent.
const OPTIONAL_PROGRAMS: [&str; 8] = [
    "rc2.py",
    "cadical",
    "minisat",
    "picosat",
    "cryptominisat5",
    "z3",
    "parallel",
    "rate",
];

struct Example {
    line: usize,
    command: String,
    output: String,
}

fn examples(page: &str) -> Vec<Example> {
    let (mut examples, mut in_block) = (Vec::<Example>::new(), false);
    for (line, text) in (1..).zip(page.lines()) {
        if text.starts_with("```") {
            in_block = text == "```console";
        } else if let (true, Some(command)) = (in_block, text.strip_prefix("$ ")) {
            examples.push(Example {
                line,
                command: command.into(),
                output: String::new(),
            });
        } else if let (true, Some(example)) = (in_block, examples.last_mut()) {
            if example.command.ends_with('\\') {
                example.command += &format!("\n{text}");
            } else {
                example.output += &format!("{text}\n");
            }
        }
    }
    examples
}

/// Whether `actual` is `shown`, in which `...` stands for anything, and alone on a line for any lines or none.
fn matches(shown: &str, actual: &str) -> bool {
    let tidy = |text: &str| {
        text.trim_end()
            .lines()
            .map(|line| format!("\n{}", line.trim_end()))
            .collect::<String>()
            + "\n"
    };
    let (shown, actual) = (tidy(shown).replace("\n...\n", "...\n"), tidy(actual));
    let mut parts = shown.split("...").collect::<Vec<_>>().into_iter();
    let Some(rest) = actual.strip_prefix(parts.next().unwrap()) else {
        return false;
    };
    let Some(last) = parts.next_back() else {
        return rest.is_empty();
    };
    parts
        .try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))
        .is_some_and(|rest| rest.ends_with(last))
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

/// The number of commands run, and the first whose output differs.
fn run_page(page: &Path) -> (usize, Option<String>) {
    let sandbox = Sandbox::new();
    ["fixtures", "scripts"]
        .iter()
        .for_each(|name| copy_folder(&repository().join(name), &sandbox.path(name)));
    let path = format!(
        "{}:{}",
        Path::new(TILESAT).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let examples = examples(&fs::read_to_string(page).unwrap());
    for (
        done,
        Example {
            line,
            command,
            output,
        },
    ) in examples.iter().enumerate()
    {
        let place = format!("{}:{line}", page.file_name().unwrap().display());
        let is_named = |program: &str| command.split([' ', '\'', '"']).any(|word| word == program);
        if let Some(absent) = OPTIONAL_PROGRAMS
            .iter()
            .find(|program| is_named(program) && !is_installed(program))
        {
            eprintln!("{place}: skipped from here on, since {absent} is not installed");
            return (done, None);
        }
        let imports = || {
            Run::of(
                sandbox
                    .program("sh")
                    .args(["-c", "python3 -c 'import pyganak'"]),
                b"",
            )
            .code
                == 0
        };
        if command.contains("count_models") && !imports() {
            eprintln!("{place}: skipped from here on, since pyganak is not installed");
            return (done, None);
        }
        let run = Run::of(
            sandbox
                .program("sh")
                .args(["-c", &format!("exec 2>&1\n{command}")])
                .env("PATH", &path),
            b"",
        );
        if !matches(output, &run.stdout) {
            return (
                done,
                Some(format!(
                    "{place}: $ {command}\n--- shown\n{output}--- printed\n{}",
                    run.stdout
                )),
            );
        }
    }
    (examples.len(), None)
}

#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    let pages = fs::read_dir(repository().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let is_page = |path: &PathBuf| {
        path.is_file() && path.extension().is_some_and(|extension| extension == "md")
    };
    // The README shows a whole grid, which is the default backend's.
    let readme = cfg!(feature = "cadical").then(|| repository().join("README.md"));
    let results: Vec<_> = pages
        .chain(readme)
        .filter(is_page)
        .map(|page| run_page(&page))
        .collect();
    let failures: Vec<_> = results
        .iter()
        .filter_map(|result| result.1.as_deref())
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(results.iter().map(|result| result.0).sum::<usize>() > 10);
}

#[test]
fn dots_match_anything_and_all_else_must_agree() {
    assert!(
        matches("a\n...\nd\n", "a\nb\nc\nd\n")
            && matches("a\n...\nd\n", "a\nd\n")
            && matches("a ... c\n", "a b c \n")
    );
    assert!(matches("", "") && matches("...\n", "a\n") && matches("...\nb\n", "b\n"));
    assert!(!matches("a\n", "a\nb\n") && !matches("", "a\n") && !matches("a\n...\nd\n", "a\nb\n"));
}
