//! ALTO, versions 1 to 4. A label is the `LABEL` of the tag that the `TAGREFS` of a block, or of one around it, names.

mod lines;
mod order;
mod read;
mod relabel;
mod write;

pub(crate) use read::read;
pub(crate) use relabel::relabel;
pub use write::to_alto;

/// What a tag is the type of. eScriptorium tells by its `DESCRIPTION`, and one name may be a type of both.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Level {
    Block,
    Line,
}

impl Level {
    /// What the id of a new tag starts with.
    fn prefix(self) -> &'static str {
        if self == Self::Block { "BT" } else { "LT" }
    }

    fn description(self) -> &'static str {
        if self == Self::Block { "block type" } else { "line type" }
    }

    /// A tag's attributes as eScriptorium writes them.
    fn tag_attributes(self, id: &str, label: &str) -> String {
        let label = crate::xml::write::escape(label);
        format!(r#"ID="{id}" LABEL="{label}" DESCRIPTION="{} {label}""#, self.description())
    }
}
