//! A block or a line as the labels file has it.

use indubi_layout::{Block, Error, Kind, Label, Page, Point, Rect};
use serde::{Deserialize, Serialize};

/// Edges that differ by less than this share are the same, as a file's numbers may be scaled when they are read.
const SLACK: f64 = 1e-9;

/// The box and the kind are kept so that labels outlive a change in how the page is cut into blocks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedBlock {
    id: String,
    label: String,
    kind: String,
    #[serde(rename = "box")]
    edges: [f64; 4],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    holds: Option<Box<Content>>,
}

/// All else that a block has, for one that its page's file does not.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Content {
    #[serde(skip_serializing_if = "String::is_empty")]
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    font_size: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bold: Option<bool>,
    /// The name and the value of each of the user's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    columns: Vec<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    outline: Vec<[f64; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    baseline: Vec<[f64; 2]>,
    /// Without their labels, which the page's record has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<SavedBlock>,
}

impl SavedBlock {
    /// Enough to know the block again, and its label.
    pub fn of(block: &Block) -> Self {
        Self {
            id: block.id().to_owned(),
            label: block.label().as_str().to_owned(),
            kind: block.kind().name().to_owned(),
            edges: edges(block.rect()),
            holds: None,
        }
    }

    /// Enough to make the block again, but for its links.
    pub fn whole(block: &Block) -> Self {
        let pairs = |points: &[Point]| points.iter().map(|point| [point.x(), point.y()]).collect();
        let content = Content {
            text: block.text().to_owned(),
            font_size: block.font_size(),
            bold: block.bold(),
            columns: block.extras().map(|(name, value)| [name.to_owned(), value.to_owned()]).collect(),
            order: block.order(),
            outline: pairs(block.outline()),
            baseline: pairs(block.baseline()),
            lines: block.lines().iter().map(|line| Self::whole(line).with_label(&Label::Empty)).collect(),
        };
        Self { holds: Some(content.into()), ..Self::of(block) }
    }

    pub fn with_label(self, label: &Label) -> Self {
        Self { label: label.as_str().to_owned(), ..self }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn label(&self) -> Label {
        Label::from(&*self.label)
    }

    pub fn rect(&self) -> Result<Rect, Error> {
        let [x0, y0, x1, y1] = self.edges;
        Rect::new(x0, y0, x1, y1)
    }

    /// Whether this block has its id and its box.
    pub fn is(&self, block: &Block) -> bool {
        let is_near = |(saved, own): (f64, f64)| (saved - own).abs() <= SLACK * saved.abs();
        self.id == block.id() && self.edges.into_iter().zip(edges(block.rect())).all(is_near)
    }

    pub fn block(&self) -> Result<Block, Error> {
        let kind = Kind::ALL.iter().copied().find(|kind| kind.name() == self.kind).unwrap_or_default();
        let block = Block::new(&self.id, self.rect()?).with_kind(kind).with_label(self.label());
        match &self.holds {
            Some(content) => content.fill(block),
            None => Ok(block),
        }
    }
}

impl Content {
    fn fill(&self, mut block: Block) -> Result<Block, Error> {
        let points = |pairs: &[[f64; 2]]| pairs.iter().map(|&[x, y]| Point::new(x, y)).collect();
        block = self.font_size.into_iter().fold(block, Block::with_font_size);
        block = self.bold.into_iter().fold(block, Block::with_bold);
        block = self.order.into_iter().fold(block, Block::with_order);
        for [name, value] in &self.columns {
            block = block.with_extra(name.as_str().into(), value);
        }
        let lines = self.lines.iter().map(SavedBlock::block).collect::<Result<_, _>>()?;
        let block = block.with_outline(points(&self.outline)).with_baseline(points(&self.baseline));
        Ok(block.with_text(&self.text).with_lines(lines))
    }
}

pub(super) fn page_of(blocks: &[SavedBlock], size: (f64, f64)) -> Result<Page, Error> {
    Page::new("", Some(size), blocks.iter().map(SavedBlock::block).collect::<Result<_, _>>()?)
}

fn edges(rect: Rect) -> [f64; 4] {
    [rect.x0(), rect.y0(), rect.x1(), rect.y1()]
}
