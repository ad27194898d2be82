//! Saved labels whose page is no longer where it was.

use super::collection::Collection;
use crate::Error;
use serde::Serialize;
use std::collections::HashMap;

#[derive(Clone, Serialize)]
pub(super) struct Stray {
    /// As the labels file has it.
    pub name: String,
    /// The one page without saved labels whose file has the same name, in whatever subfolder.
    pub found: Option<String>,
}

pub(super) fn find(collection: &Collection) -> Result<Vec<Stray>, Error> {
    let names = collection.strays()?;
    let mut namesakes: HashMap<&str, Vec<&str>> = names.iter().map(|name| (last_part(name), Vec::new())).collect();
    for name in collection.unrecorded() {
        namesakes.get_mut(last_part(name)).into_iter().for_each(|all| all.push(name));
    }
    let mut claims: HashMap<&str, usize> = HashMap::new();
    names.iter().for_each(|name| *claims.entry(last_part(name)).or_default() += 1);
    let stray = |name: &String| {
        let found = match namesakes[last_part(name)][..] {
            [only] if claims[last_part(name)] == 1 => Some(only.to_owned()),
            _ => None,
        };
        Stray { name: name.clone(), found }
    };
    Ok(names.iter().map(stray).collect())
}

/// A page's name without its folders. What follows a `#` may have slashes of its own.
fn last_part(name: &str) -> &str {
    let file = name.split('#').next().unwrap_or(name);
    &name[file.rfind('/').map_or(0, |slash| slash + 1)..]
}
