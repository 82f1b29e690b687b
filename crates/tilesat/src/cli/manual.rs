//! Shell completions and the man page, both made from the definitions of the flags.

use std::io::{self, Write};
use std::path::Path;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::exit::Exit;
use crate::Result;
use crate::output::write_file;

pub const COMPLETIONS_EXAMPLE: &str = "\
Example:
  tilesat completions bash > ~/.local/share/bash-completion/completions/tilesat";

pub const MAN_EXAMPLE: &str = "\
Example:
  tilesat man > ~/.local/share/man/man1/tilesat.1";

pub fn print_completions(mut cli: Command, shell: Shell) -> Result<Exit> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "tilesat", &mut script);

    write_file(Path::new("-"), |out| out.write_all(&script))?;
    Ok(Exit::SUCCESS)
}

/// Prints one page for all commands, so that there is one file to install.
pub fn print_man_page(cli: Command) -> Result<Exit> {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();

    write_file(Path::new("-"), |out| {
        let page = Man::new(cli.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        write_sections(&cli, cli.get_name(), out)
    })?;
    Ok(Exit::SUCCESS)
}

/// Writes a section for `command`, and one for each command below it.
fn write_sections(command: &Command, full_name: &str, out: &mut dyn Write) -> io::Result<()> {
    let page = Man::new(command.clone());
    let mut sections = Vec::new();
    page.render_synopsis_section(&mut sections)?;
    page.render_description_section(&mut sections)?;
    page.render_options_section(&mut sections)?;

    // What would be the sections (.SH) of a page of its own become subsections (.SS).
    let subsections = String::from_utf8_lossy(&sections).replace(".SH ", ".SS ");
    writeln!(out, ".SH \"{}\"", full_name.to_uppercase())?;
    out.write_all(subsections.as_bytes())?;

    if let Some(examples) = command.get_after_help() {
        // Between .nf and .fi, lines are kept as they are.
        let lines = escape_for_roff(&examples.to_string());
        writeln!(out, ".PP\n.nf\n{lines}\n.fi")?;
    }

    for subcommand in command.get_subcommands() {
        let name = format!("{full_name} {}", subcommand.get_name());
        write_sections(subcommand, &name, out)?;
    }
    Ok(())
}

/// Keeps backslashes, quotes and hyphens as they are typed, so that an example can be copied.
fn escape_for_roff(text: &str) -> String {
    text.replace('\\', "\\e")
        .replace('\'', "\\(aq")
        .replace('-', "\\-")
}
