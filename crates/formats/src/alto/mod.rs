//! ALTO, versions 1 to 4. A label is the `LABEL` of the tag that a block's `TAGREFS` names.

mod read;

pub(crate) use read::read;
