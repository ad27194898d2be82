use crate::cli::Context;
use anyhow::Context as _;
use indubi::formats::{to_alto, write_atomically};
use indubi::layout::Label;
use std::fs;
use std::path::PathBuf;

const LABELLED: usize = 30;
const NEW: usize = 100;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder for the letters; it is made if it is missing
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let files = indubi_samples::letters(LABELLED + NEW, 1997).into_iter().enumerate().map(|(at, page)| {
            let (part, page) = match at < LABELLED {
                true => ("labelled", page),
                false => ("new", page.with_labels(|_, _| Label::Empty)),
            };
            (self.folder.join(part).join(format!("letter{:03}.xml", at + 1)), to_alto(&page.with_class(Label::Empty)))
        });
        let files: Vec<(PathBuf, String)> = files.collect();
        let is_users = |(path, text): &&(PathBuf, String)| fs::read(path).is_ok_and(|old| old != text.as_bytes());
        if let Some((path, _)) = files.iter().find(is_users) {
            anyhow::bail!("{}: it is not the demo's letter, and would be lost; name another folder", path.display());
        }
        for (path, text) in files.iter().filter(|(path, _)| !path.exists()) {
            let folder = path.parent().unwrap_or(&self.folder);
            fs::create_dir_all(folder).with_context(|| format!("{}: the folder cannot be made", folder.display()))?;
            write_atomically(path, |out| out.write_all(text.as_bytes()))?;
        }

        let path = |name: &str| {
            let path = self.folder.join(name).to_string_lossy().into_owned();
            shlex::try_quote(&path).map_or_else(|_| path.clone(), Into::into)
        };
        let [labelled, new, model, done] = ["labelled", "new", "letters.rules", "done"].map(path);
        let first = path(&format!("new/letter{:03}.xml", LABELLED + 1));
        Ok(write!(
            context.out,
            "\
Wrote generated business letters as ALTO: {LABELLED} with labels in {labelled}, and {NEW} without in {new}.

Learn rules, and read them:
    indubi learn {labelled} -o {model}
    cat {model}
Label a new letter, and ask why:
    indubi apply {model} {first}
    indubi explain {model} {first}
Find out how well it does on letters that it has not learned from:
    indubi evaluate {labelled}
Save all the new letters with their labels, and list the five most worth checking:
    indubi apply {model} {new} --write {done} --least-certain 5
"
        )?)
    }
}
