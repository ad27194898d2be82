//! How much of the pages' structure a model or a description needs to have read.

use crate::{DESCRIPTION, Model};
use indubi_formats::{Lines, Reading};
use indubi_layout::{Describer, Description};

/// The columns of a block table that are the user's own to a description without structure.
const ROLES: [&str; 5] = ["document", "page_number", "parent", "links", "order"];

pub(super) fn for_description(reading: Reading, description: Description) -> Reading {
    match description.has_structure() {
        true => with_lines(reading.with_structure(), true),
        false => ROLES.into_iter().fold(reading, Reading::with_own_column),
    }
}

pub(super) fn for_model(reading: Reading, model: &Model) -> Reading {
    let (description, reading) = (model.description(), for_rules(reading, model));
    match Describer::for_model(model.program()) {
        Ok(describer) if description.has_structure() => with_lines(reading.with_structure(), describer.reads_lines()),
        _ => for_description(reading, description),
    }
}

/// What these rules need to mean what they did: their unit, and the columns that they read as the user's own.
pub(super) fn for_rules(reading: Reading, model: &Model) -> Reading {
    let reading = if model.has_lines_as_blocks() { reading.with_lines(Lines::AsBlocks) } else { reading };
    let Ok(describer) = Describer::for_model(model.program()) else { return reading };
    let has_no_roles = model.program().setting(DESCRIPTION).is_some() && !describer.description().has_structure();
    let own = ROLES.into_iter().filter(|column| has_no_roles || describer.reads_column(column));
    own.fold(reading, Reading::with_own_column)
}

/// Lines that were asked for stay as they were asked for.
fn with_lines(reading: Reading, are_needed: bool) -> Reading {
    if are_needed && reading.lines() == Lines::Skipped { reading.with_lines(Lines::Kept) } else { reading }
}
