//! The settings in which a model keeps how its pages are read.

use crate::{Error, Model};
use indubi_export::Conventions;
use std::path::Path;

impl Model {
    /// How pages without a reading order of their own are read.
    pub fn conventions(&self) -> Result<Conventions, Error> {
        let settings: Vec<_> = self.program.settings().iter().map(|(name, value)| (name, value.text())).collect();
        Conventions::from_settings(settings.iter().map(|(name, value)| (&***name, &**value)))
            .map_err(|error| Error::unusable(Path::new(&*self.file), error.to_string()))
    }

    /// Adds the settings of these conventions. One that it has already, as from a model that it started from, stays.
    pub(crate) fn with_conventions(mut self, conventions: &Conventions) -> Self {
        for (name, value) in conventions.settings() {
            if self.program.setting(&name).is_none() {
                self.program.set(name, value);
            }
        }
        self.changed()
    }
}
