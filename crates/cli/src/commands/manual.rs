//! The shell completions and the manual, both made from the definition of the arguments.

use crate::cli::{Cli, Context};
use clap::CommandFactory;
use clap_mangen::Man;

#[derive(Debug, clap::Args)]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

#[derive(Debug, clap::Args)]
pub struct Manual {}

impl Completions {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        // The generator panics if a write fails, as one to a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "indubi", &mut script);
        Ok(context.out.write_all(&script)?)
    }
}

impl Manual {
    /// One page, with a section for each command.
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let indubi = Cli::command().disable_help_subcommand(true);
        let page = Man::new(indubi.clone());
        page.render_title(context.out)?;
        page.render_name_section(context.out)?;
        page.render_synopsis_section(context.out)?;
        page.render_options_section(context.out)?;
        for command in indubi.get_subcommands() {
            let name = format!("indubi {}", command.get_name());
            let section = Man::new(command.clone().bin_name(&name).disable_help_flag(true));
            let mut text = Vec::new();
            section.render_synopsis_section(&mut text)?;
            section.render_description_section(&mut text)?;
            section.render_options_section(&mut text)?;
            let text = String::from_utf8(text)?.replace(".SH SYNOPSIS\n", "").replace(".SH ", ".SS ");
            write!(context.out, ".SH \"{}\"\n{text}", name.to_uppercase())?;
        }
        Ok(page.render_extra_section(context.out)?)
    }
}
