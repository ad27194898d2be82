//! What a page's file says beside its blocks. No rule reads it.

/// What a page's boxes are measured in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Pixels of a scan, or a unit that the file does not name.
    #[default]
    Pixel,
    /// A PDF's, of which 72 make an inch.
    Point,
    /// ALTO's `mm10`.
    TenthOfMillimetre,
    /// ALTO's `inch1200`.
    Inch1200,
    /// Hundredths of the page's width and height.
    Percent,
}

impl Unit {
    /// How many make an inch, if it is a length.
    pub fn per_inch(self) -> Option<f64> {
        match self {
            Self::Point => Some(72.0),
            Self::TenthOfMillimetre => Some(254.0),
            Self::Inch1200 => Some(1200.0),
            Self::Pixel | Self::Percent => None,
        }
    }
}

/// Something that a file holds and a [`Page`](crate::Page) does not, so that a conversion loses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// The lines within blocks.
    Lines,
    /// The order in which blocks are read.
    ReadingOrder,
    /// The polygons of which only the boxes are kept.
    Outlines,
    /// The boxes of the words within lines that are kept.
    Words,
    /// What kind of link each is.
    LinkTypes,
}

/// Something that the user should be told of how a page was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    part: String,
    text: &'static str,
}

impl Notice {
    /// The first part of the page that it is about, such as a region; empty for the page as a whole.
    pub fn part(&self) -> &str {
        &self.part
    }

    /// What happened, in words that hold for every page where it does.
    pub fn text(&self) -> &'static str {
        self.text
    }
}

/// A page's unit, the details that its file has, and its reader's notices.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    unit: Unit,
    details: Vec<Detail>,
    notices: Vec<Notice>,
}

impl Provenance {
    /// Sets the unit.
    pub fn set_unit(&mut self, unit: Unit) {
        self.unit = unit;
    }

    /// Records a detail if the file has it.
    pub fn add_detail(&mut self, detail: Detail, is_there: bool) {
        if is_there && !self.has(detail) {
            self.details.push(detail);
        }
    }

    /// Adds a notice, unless an earlier part of the page has the same.
    pub fn add_notice(&mut self, part: impl Into<String>, text: &'static str) {
        if self.notices.iter().all(|notice| notice.text != text) {
            self.notices.push(Notice { part: part.into(), text });
        }
    }

    /// What the boxes are measured in.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// Whether the file has this detail.
    pub fn has(&self, detail: Detail) -> bool {
        self.details.contains(&detail)
    }

    /// The reader's notices.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }
}
