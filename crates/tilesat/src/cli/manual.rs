//! Shell completions and the man page, both made from the definitions of the flags.

use std::io::Write;
use std::path::Path;

use clap::CommandFactory;
use clap_mangen::Man;

use super::{Cli, Exit};
use crate::Result;
use crate::output::write_file;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  tilesat completions bash > ~/.local/share/bash-completion/completions/tilesat"
    )]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  tilesat man > ~/.local/share/man/man1/tilesat.1")]
    Man,
}

pub fn run(command: &Command) -> Result<Exit> {
    write_file(Path::new("-"), |out| {
        match command {
            Command::Completions { shell } => {
                // The generator panics if a write fails, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "tilesat", &mut script);
                out.write_all(&script)?;
            }
            Command::Man => write_man_page(out)?,
        }
        Ok(Exit::SUCCESS)
    })
}

/// One page for all commands, so that there is one file to install.
fn write_man_page(out: &mut dyn Write) -> std::io::Result<()> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let page = Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    write_command(&cli, "", out)
}

fn write_command(
    command: &clap::Command,
    parents: &str,
    out: &mut dyn Write,
) -> std::io::Result<()> {
    let name = format!("{parents}{}", command.get_name());
    let (page, mut sections) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut sections)?;
    page.render_description_section(&mut sections)?;
    page.render_options_section(&mut sections)?;
    writeln!(out, ".SH \"{}\"", name.to_uppercase())?;
    out.write_all(
        String::from_utf8_lossy(&sections)
            .replace(".SH ", ".SS ")
            .as_bytes(),
    )?;
    if let Some(examples) = command.get_after_help() {
        let lines = examples
            .to_string()
            .replace('\\', "\\e")
            .replace('\'', "\\(aq")
            .replace('-', "\\-");
        writeln!(out, ".PP\n.nf\n{lines}\n.fi")?;
    }
    command
        .get_subcommands()
        .try_for_each(|child| write_command(child, &format!("{name} "), out))
}
