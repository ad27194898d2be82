use crate::{Point, Rect};
use std::sync::Arc;

/// What a block is made of, as opposed to what it means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Printed or written text.
    #[default]
    Text,
    /// A photograph.
    Image,
    /// A drawing, chart or ornament.
    Graphic,
    /// A table.
    Table,
    /// A horizontal rule.
    HorLine,
    /// A vertical rule.
    VerLine,
    /// Several of the above.
    Mixed,
    /// The source does not say.
    Unknown,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Image,
        Self::Graphic,
        Self::Table,
        Self::HorLine,
        Self::VerLine,
        Self::Mixed,
        Self::Unknown,
    ];

    /// Its spelling in the block table and in rules.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Image => "image",
            Self::Graphic => "graphic",
            Self::Table => "table",
            Self::HorLine => "hor_line",
            Self::VerLine => "ver_line",
            Self::Mixed => "mixed",
            Self::Unknown => "unknown",
        }
    }
}

/// A block's label or a page's class.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Label {
    /// No label. Beside labelled blocks or pages, it means "none of these".
    #[default]
    Empty,
    /// Not judged, written `?`: it teaches nothing.
    Unjudged,
    /// A label by name.
    Named(String),
}

impl Label {
    /// As the block table writes it: the name, `?` or nothing.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Empty => "",
            Self::Unjudged => "?",
            Self::Named(name) => name,
        }
    }

    /// The name, if it has one.
    #[inline]
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Named(name) => Some(name),
            _ => None,
        }
    }
}

impl From<&str> for Label {
    /// Reads the block table's spelling; space around it does not count.
    fn from(text: &str) -> Self {
        match text.trim() {
            "" => Self::Empty,
            "?" => Self::Unjudged,
            name => Self::Named(name.to_owned()),
        }
    }
}

/// A region of a page, or a line within one.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    id: String,
    rect: Rect,
    kind: Kind,
    text: String,
    label: Label,
    font_size: Option<f64>,
    bold: Option<bool>,
    extras: Vec<(Arc<str>, String)>,
    order: Option<u32>,
    /// Never empty, so that equal blocks compare so.
    parts: Option<Box<Parts>>,
}

/// What most blocks lack, kept apart so that they stay small.
#[derive(Clone, Debug, Default, PartialEq)]
struct Parts {
    lines: Vec<Block>,
    links: Vec<String>,
    outline: Vec<Point>,
    baseline: Vec<Point>,
}

impl Block {
    /// An unlabelled text block without text.
    pub fn new(id: impl Into<String>, rect: Rect) -> Self {
        Self {
            id: id.into(),
            rect,
            kind: Kind::Text,
            text: String::new(),
            label: Label::Empty,
            font_size: None,
            bold: None,
            extras: Vec::new(),
            order: None,
            parts: None,
        }
    }

    /// Sets its id.
    pub fn with_id(self, id: &str) -> Self {
        Self { id: id.into(), ..self }
    }

    /// Sets its box.
    pub fn with_rect(self, rect: Rect) -> Self {
        Self { rect, ..self }
    }

    /// Sets what it is made of.
    #[inline]
    pub fn with_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Sets its text. Line breaks count as spaces, so that all formats describe a block alike.
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Sets its label.
    pub fn with_label(self, label: impl Into<Label>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Sets the size of most of its text, in points. A size that is not positive and finite counts as unknown.
    pub fn with_font_size(self, points: f64) -> Self {
        Self { font_size: (points.is_finite() && points > 0.0).then_some(points), ..self }
    }

    /// Says whether most of its text is bold.
    pub fn with_bold(self, bold: bool) -> Self {
        Self { bold: Some(bold), ..self }
    }

    /// Adds a descriptor of the user's own. A value that `f64` parses is a number, and any other a symbol.
    pub fn with_extra(mut self, name: Arc<str>, value: impl Into<String>) -> Self {
        self.extras.push((name, value.into()));
        self
    }

    /// Sets its lines, in the order in which they are read. Their ids must differ from all others on the page.
    pub fn with_lines(mut self, lines: Vec<Self>) -> Self {
        self.change_parts(lines.is_empty(), |parts| parts.lines = lines);
        self
    }

    /// Sets the ids of the blocks that it links to, as a question does to its answers.
    pub fn with_links(mut self, ids: Vec<String>) -> Self {
        self.set_links(ids);
        self
    }

    /// Sets its place in the page's reading order. Places need not be consecutive.
    pub fn with_order(self, place: u32) -> Self {
        Self { order: Some(place), ..self }
    }

    /// Sets the polygon that its box lies around.
    pub fn with_outline(mut self, outline: Vec<Point>) -> Self {
        self.change_parts(outline.is_empty(), |parts| parts.outline = outline);
        self
    }

    /// Sets the path on which a line's letters stand.
    pub fn with_baseline(mut self, baseline: Vec<Point>) -> Self {
        self.change_parts(baseline.is_empty(), |parts| parts.baseline = baseline);
        self
    }

    /// Its id, unique on its page.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its box, in the page's unit.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// What it is made of.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its text; empty if unknown.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its label.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// The size of most of its text in points, where the source has it.
    pub fn font_size(&self) -> Option<f64> {
        self.font_size
    }

    /// Whether most of its text is bold, where the source has it.
    pub fn bold(&self) -> Option<bool> {
        self.bold
    }

    /// The user's own descriptors, as names and values.
    pub fn extras(&self) -> impl Iterator<Item = (&str, &str)> {
        self.extras.iter().map(|(name, value)| (&**name, value.as_str()))
    }

    /// Its lines, if they were read.
    pub fn lines(&self) -> &[Self] {
        self.parts.as_ref().map_or(&[], |parts| &parts.lines)
    }

    /// The ids of the blocks that it links to.
    pub fn links(&self) -> &[String] {
        self.parts.as_ref().map_or(&[], |parts| &parts.links)
    }

    /// Its place in the page's reading order, if it has one.
    pub fn order(&self) -> Option<u32> {
        self.order
    }

    /// Its polygon; empty if it is just its box, or was not read.
    pub fn outline(&self) -> &[Point] {
        self.parts.as_ref().map_or(&[], |parts| &parts.outline)
    }

    /// A line's baseline; empty if unknown.
    pub fn baseline(&self) -> &[Point] {
        self.parts.as_ref().map_or(&[], |parts| &parts.baseline)
    }

    fn change_parts(&mut self, is_emptied: bool, change: impl FnOnce(&mut Parts)) {
        if self.parts.is_some() || !is_emptied {
            change(self.parts.get_or_insert_default());
            self.parts.take_if(|parts| **parts == Parts::default());
        }
    }

    pub(crate) fn lines_mut(&mut self) -> &mut [Self] {
        self.parts.as_mut().map_or(&mut [], |parts| &mut parts.lines)
    }

    pub(crate) fn set_links(&mut self, ids: Vec<String>) {
        self.change_parts(ids.is_empty(), |parts| parts.links = ids);
    }

    pub(crate) fn set_order(&mut self, place: Option<u32>) {
        self.order = place;
    }

    pub(crate) fn clear_columns(&mut self, is_ignored: &mut dyn FnMut(&str) -> bool) {
        if is_ignored("text") {
            self.text.clear();
        }
        self.font_size.take_if(|_| is_ignored("font_size"));
        self.bold.take_if(|_| is_ignored("bold"));
        self.extras.retain(|(name, _)| !is_ignored(name));
        self.lines_mut().iter_mut().for_each(|line| line.clear_columns(is_ignored));
    }

    pub(crate) fn set_label(&mut self, label: Label) {
        self.label = label;
    }
}
