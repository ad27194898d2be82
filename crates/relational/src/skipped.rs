use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// What a task's files hold that plays no part in learning, by reason. `Display` gives a line for each reason.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Skipped(BTreeMap<String, BTreeSet<String>>);

impl Skipped {
    pub(crate) fn add(&mut self, thing: impl ToString, reason: impl Into<String>) {
        self.0.entry(reason.into()).or_default().insert(thing.to_string());
    }

    /// Whether everything was used.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each thing that was skipped, with the reason.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().flat_map(|(reason, things)| things.iter().map(move |thing| (thing.as_str(), reason.as_str())))
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 30;
        for (at, (reason, things)) in self.0.iter().enumerate() {
            let shown: Vec<&str> = things.iter().take(SHOWN).map(String::as_str).collect();
            write!(f, "{}skipped {}", if at == 0 { "" } else { "\n" }, shown.join(", "))?;
            if things.len() > SHOWN {
                write!(f, " and {} more", things.len() - SHOWN)?;
            }
            write!(f, ": {reason}")?;
        }
        Ok(())
    }
}
