use super::{Background, Labelled, aleph, folder_of, popper};
use crate::bias::Bias;
use crate::{Error, Skipped};
use std::path::{Path, PathBuf};

/// Where the parts of a task are.
#[derive(Clone, Debug)]
pub(crate) struct Files {
    pub background: PathBuf,
    /// Popper's `exs.pl`, Aleph's positive examples, or the background again if it holds them.
    pub examples: PathBuf,
    layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Popper,
    Aleph,
    /// That of Aleph's pack for SWI-Prolog.
    OneFile,
}

impl Files {
    pub fn recognises(path: &Path) -> bool {
        popper::locate(path).is_some() || aleph::recognises(path) || aleph::is_one_file(path)
    }

    pub fn locate(path: &Path) -> Result<Self, Error> {
        if let Some(folder) = popper::locate(path) {
            // A folder of test examples may rely on the background above it.
            let (own, above) = (folder.join("bk.pl"), folder.join("../bk.pl"));
            let background = if !own.exists() && above.exists() { above } else { own };
            return Ok(Self { background, examples: folder.join("exs.pl"), layout: Layout::Popper });
        }
        if aleph::is_one_file(path) {
            return Ok(Self { background: path.to_owned(), examples: path.to_owned(), layout: Layout::OneFile });
        }
        if !aleph::recognises(path) && !aleph::is_examples(path) {
            path.metadata().map_err(Error::io(path))?;
            let problem = "this is no task; give Aleph's STEM.b, or a folder with Popper's bk.pl and exs.pl";
            return Err(Error::invalid(path, problem));
        }
        aleph::locate(path).map(|(background, examples)| Self { background, examples, layout: Layout::Aleph })
    }

    pub fn test_set(&self) -> Option<Self> {
        let folder = folder_of(&self.examples);
        if self.layout == Layout::Popper {
            return Self::locate(&folder.join("test")).ok().filter(|files| files.examples.is_file());
        }
        let examples = folder.join("test.f");
        let is_other = self.layout == Layout::Aleph && examples.is_file() && !self.examples.ends_with("test.f");
        is_other.then(|| Self { examples, ..self.clone() })
    }

    pub fn read(&self, skipped: &mut Skipped) -> Result<(Background, Vec<Labelled>), Error> {
        let mut background = Background::read(&self.background, skipped)?;
        let mut examples = std::mem::take(&mut background.examples);
        examples.extend(match self.layout {
            Layout::Popper => popper::examples(&self.examples, &background.operators, skipped)?,
            Layout::Aleph => aleph::examples(&self.examples, &background.operators, skipped)?,
            Layout::OneFile => Vec::new(),
        });
        if examples.is_empty() {
            let form = if self.layout == Layout::Popper { "pos(f(a))" } else { "f(a)" };
            return Err(Error::invalid(&self.examples, format!("there is no example; write each as in `{form}.`")));
        }
        Ok((background, examples))
    }

    pub fn bias(
        &self,
        background: &mut Background,
        examples: &[Labelled],
        skipped: &mut Skipped,
    ) -> Result<Bias, Error> {
        match self.layout == Layout::Popper {
            true => popper::bias(&self.background.with_file_name("bias.pl"), background, examples, skipped),
            false => Ok(aleph::bias(background, examples, skipped)),
        }
    }

    pub fn folds(&self, atoms: impl Iterator<Item = String>) -> Result<Option<Vec<usize>>, Error> {
        if self.layout == Layout::Aleph { aleph::folds(&self.examples, atoms) } else { Ok(None) }
    }
}
