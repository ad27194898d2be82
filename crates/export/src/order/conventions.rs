//! How a collection is read where layouts alone do not settle it, and the settings that say so in a model.

use super::direction::Direction;
use crate::{Error, Role};
use std::collections::BTreeMap;

const DIRECTION: &str = "order_direction";
const COLUMNS: &str = "order_columns";
/// A label follows, or the kind of blocks without one.
const PLACE_OF: &str = "order_of_";

/// How the pages of a collection are read. The default suits most, and [`learn`](Self::learn) finds others.
///
/// ```
/// use indubi_export::Conventions;
/// use indubi_layout::{Block, Page, Rect};
///
/// let note = Block::new("note", Rect::new(10.0, 120.0, 80.0, 150.0)?).with_label("marginalia");
/// let text = Block::new("text", Rect::new(100.0, 100.0, 500.0, 700.0)?);
/// let page = Page::new("page", Some((600.0, 840.0)), vec![note, text])?;
/// assert_eq!(Conventions::default().order(&page), [0, 1]);
/// assert_eq!(Conventions::from_settings([("order_of_marginalia", "after_text")])?.order(&page), [1, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    pub(crate) direction: Direction,
    pub(super) columns: Columns,
    /// Where they differ from what the roles suggest.
    pub(super) places: BTreeMap<String, Place>,
}

/// When blocks side by side are columns, each to be read to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Columns {
    /// Wherever a gutter runs between them.
    Always,
    /// Unless they look like the rows of a form or a list.
    #[default]
    UnlessTabular,
    /// Only until a gap runs across them all.
    UntilGap,
    /// Never: the page is read row by row.
    Never,
}

/// Where the blocks of a label are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    First,
    /// Before the text if they are above it, after it and its notes if they are below, and else where they stand.
    Edge,
    InText,
    /// Next to the block that they are beside or in, on the side where they stand.
    Beside,
    BeforeNeighbour,
    AfterNeighbour,
    /// After the text, unless some of it lies under them.
    Foot,
    AfterText,
    Last,
}

/// The values of a setting, with their names.
pub(super) trait Choice: Copy + PartialEq + 'static {
    const NAMED: &[(Self, &str)];

    fn all() -> impl Iterator<Item = Self> {
        Self::NAMED.iter().map(|&(choice, _)| choice)
    }

    fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(choice, _)| *choice == self).map_or("", |&(_, name)| name)
    }

    fn parse(setting: &str, value: &str) -> Result<Self, Error> {
        Self::all().find(|choice| choice.name().eq_ignore_ascii_case(value)).ok_or_else(|| Error::Setting {
            name: setting.to_owned(),
            value: value.to_owned(),
            known: Self::all().map(Self::name).collect(),
        })
    }
}

impl Choice for Direction {
    const NAMED: &[(Self, &str)] = &[
        (Self::LeftToRight, "left_to_right"),
        (Self::RightToLeft, "right_to_left"),
        (Self::VerticalLeftwards, "vertical_leftwards"),
        (Self::VerticalRightwards, "vertical_rightwards"),
    ];
}

impl Choice for Columns {
    const NAMED: &[(Self, &str)] = &[
        (Self::Always, "always"),
        (Self::UnlessTabular, "unless_tabular"),
        (Self::UntilGap, "until_gap"),
        (Self::Never, "never"),
    ];
}

impl Choice for Place {
    const NAMED: &[(Self, &str)] = &[
        (Self::InText, "in_text"),
        (Self::Edge, "edge"),
        (Self::Foot, "foot"),
        (Self::AfterText, "after_text"),
        (Self::Beside, "beside"),
        (Self::BeforeNeighbour, "before_neighbour"),
        (Self::AfterNeighbour, "after_neighbour"),
        (Self::First, "first"),
        (Self::Last, "last"),
    ];
}

impl Place {
    pub(super) fn usual_for(role: Role) -> Self {
        match role {
            Role::Footnote | Role::FootnoteContinued => Self::Foot,
            Role::Marginalia => Self::Beside,
            Role::DropCapital => Self::BeforeNeighbour,
            _ if role.is_furniture() => Self::Edge,
            _ => Self::InText,
        }
    }
}

impl Conventions {
    /// Those that a model's settings give, as names and values. Settings about anything else are passed over.
    pub fn from_settings<'a>(settings: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, Error> {
        let mut conventions = Self::default();
        for (name, value) in settings {
            if name == DIRECTION {
                conventions.direction = Choice::parse(name, value)?;
            } else if name == COLUMNS {
                conventions.columns = Choice::parse(name, value)?;
            } else if let Some(label) = name.strip_prefix(PLACE_OF) {
                conventions.places.insert(label.to_owned(), Choice::parse(name, value)?);
            }
        }
        Ok(conventions)
    }

    /// The names and values of the settings in which they differ from the default.
    pub fn settings(&self) -> Vec<(String, &'static str)> {
        let mut settings = Vec::new();
        if self.direction != Direction::default() {
            settings.push((DIRECTION.to_owned(), self.direction.name()));
        }
        if self.columns != Columns::default() {
            settings.push((COLUMNS.to_owned(), self.columns.name()));
        }
        settings.extend(self.places.iter().map(|(label, place)| (format!("{PLACE_OF}{label}"), place.name())));
        settings
    }
}
