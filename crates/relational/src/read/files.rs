use super::{Background, Labelled, aleph, folder_of, popper};
use crate::bias::Bias;
use crate::{Error, Skipped};
use std::path::{Path, PathBuf};

/// Where the parts of a task are.
#[derive(Clone, Debug)]
pub(crate) struct Files {
    pub background: PathBuf,
    /// Popper's `exs.pl`, or Aleph's positive examples.
    pub examples: PathBuf,
    is_popper: bool,
}

impl Files {
    pub fn recognises(path: &Path) -> bool {
        popper::locate(path).is_some() || aleph::recognises(path)
    }

    pub fn locate(path: &Path) -> Result<Self, Error> {
        if let Some(folder) = popper::locate(path) {
            // A folder of test examples may rely on the background above it.
            let (own, above) = (folder.join("bk.pl"), folder.join("../bk.pl"));
            let background = if !own.exists() && above.exists() { above } else { own };
            return Ok(Self { background, examples: folder.join("exs.pl"), is_popper: true });
        }
        if !aleph::recognises(path) && !aleph::is_examples(path) {
            path.metadata().map_err(Error::io(path))?;
            let problem = "this is no task; give Aleph's STEM.b, or a folder with Popper's bk.pl and exs.pl";
            return Err(Error::invalid(path, problem));
        }
        aleph::locate(path).map(|(background, examples)| Self { background, examples, is_popper: false })
    }

    pub fn test_set(&self) -> Option<Self> {
        let folder = folder_of(&self.examples);
        if self.is_popper {
            return Self::locate(&folder.join("test")).ok().filter(|files| files.examples.is_file());
        }
        let examples = folder.join("test.f");
        let is_other = examples.is_file() && !self.examples.ends_with("test.f");
        is_other.then(|| Self { examples, ..self.clone() })
    }

    pub fn read(&self, skipped: &mut Skipped) -> Result<(Background, Vec<Labelled>), Error> {
        let examples = if self.is_popper { popper::examples } else { aleph::examples }(&self.examples, skipped)?;
        if examples.is_empty() {
            let form = if self.is_popper { "pos(f(a))" } else { "f(a)" };
            return Err(Error::invalid(&self.examples, format!("there is no example; write each as in `{form}.`")));
        }
        Ok((Background::read(&self.background, skipped)?, examples))
    }

    pub fn bias(
        &self,
        background: &mut Background,
        examples: &[Labelled],
        skipped: &mut Skipped,
    ) -> Result<Bias, Error> {
        match self.is_popper {
            true => popper::bias(&self.background.with_file_name("bias.pl"), background, examples, skipped),
            false => Ok(aleph::bias(background, examples, skipped)),
        }
    }

    pub fn folds(&self, atoms: impl Iterator<Item = String>) -> Result<Option<Vec<usize>>, Error> {
        if self.is_popper { Ok(None) } else { aleph::folds(&self.examples, atoms) }
    }
}
