//! What the labels file says of one page, and how that is laid over the page as its own file has it.

use super::block::{SavedBlock, page_of};
use indubi_formats::{Lines, Reading};
use indubi_layout::{Block, Label, Link, Page, Revision};
use indubi_segment::carry_labels;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// A block stands for a saved one whose id or box it has lost, if they share so much of the area that they cover.
const LEAST_SHARED: f64 = 0.5;

const CHANGED: &str =
    "its blocks have changed since it was labelled, and some are no longer judged; check it in the studio";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub class: String,
    size: (f64, f64),
    blocks: Vec<SavedBlock>,
    /// Whether `blocks` take the place of the file's. Each then has all that it holds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub replaces_blocks: bool,
    /// Whether a person has said that no block has a label, which a file cannot.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_no_labels: bool,
    /// All lines with their labels, if those are not the file's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<SavedBlock>>,
    /// The ids at both ends of each link, if the links are not the file's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    links: Option<Vec<[String; 2]>>,
}

impl Record {
    /// The class, the labels, and whatever else is revised.
    pub fn whole(page: &Page) -> Self {
        let replaces_blocks = page.has_revision(Revision::Blocks);
        // Blocks that replace the file's bring their lines and links with them.
        let has_lines = page.has_revision(Revision::LineLabels) || replaces_blocks && page.has_line_labels();
        let has_links = page.has_revision(Revision::Links) || replaces_blocks && page.has_links();
        let ends = |link: Link| [link.from(), link.to()].map(|at| page.blocks()[at].id().to_owned());
        let block = if replaces_blocks { SavedBlock::whole } else { SavedBlock::of };
        Self {
            class: page.class().as_str().to_owned(),
            size: (page.width(), page.height()),
            blocks: page.blocks().iter().map(block).collect(),
            replaces_blocks,
            has_no_labels: page.is_labelled() && page.blocks().iter().all(|it| it.label().name().is_none()),
            lines: has_lines.then(|| page.lines().map(SavedBlock::of).collect()),
            links: has_links.then(|| page.links().into_iter().map(ends).collect()),
        }
    }

    /// Takes the class and the labels of a page that may have been read without its lines and links, and keeps all else.
    pub fn relabelled(self, page: &Page) -> Self {
        let class = page.class().as_str().to_owned();
        if !self.replaces_blocks {
            let blocks = page.blocks().iter().map(SavedBlock::of).collect();
            return Self { class, size: (page.width(), page.height()), blocks, ..self };
        }
        let labels: HashMap<&str, &Label> = page.blocks().iter().map(|block| (block.id(), block.label())).collect();
        let relabelled =
            |block: SavedBlock| labels.get(block.id()).copied().into_iter().fold(block, SavedBlock::with_label);
        Self { class, blocks: self.blocks.into_iter().map(relabelled).collect(), ..self }
    }

    /// Whether the first format can hold it.
    pub fn has_only_labels(&self) -> bool {
        !self.replaces_blocks && !self.has_no_labels && self.lines.is_none() && self.links.is_none()
    }

    pub fn check(&self) -> Result<(), indubi_layout::Error> {
        page_of(&self.blocks, self.size)?;
        page_of(self.lines.as_deref().unwrap_or_default(), self.size).map(drop)
    }

    /// `page` was read from its file in this way.
    pub fn apply(&self, page: Page, reading: &Reading) -> Page {
        let page = page.with_class(&*self.class).with_revision(Revision::Labels);
        let page = if self.has_no_labels { page.with_revision(Revision::AbsentLabels) } else { page };
        if !self.replaces_blocks {
            return self.with_links(self.with_line_labels(self.with_labels(page, reading)), reading);
        }
        let keeps_lines = reading.lines() != Lines::Skipped;
        let blocks = self.blocks.iter().flat_map(SavedBlock::block);
        let blocks = blocks.map(|block| if keeps_lines { block } else { block.with_lines(Vec::new()) });
        // The blocks were checked when the file was opened.
        let page = page.clone().with_revised_blocks(blocks.collect()).unwrap_or(page);
        let page = if reading.has_structure() { page } else { page.with_reading_order([]) };
        reading.in_its_unit(self.with_links(self.with_line_labels(page), reading))
    }

    fn with_labels(&self, page: Page, reading: &Reading) -> Page {
        // Lines are read as blocks on request, and so are a table's rows of lines by the first descriptions.
        let saved = self.blocks.iter().chain(self.lines.iter().flatten());
        if let Some(labels) = exact_labels(saved, page.blocks().iter()) {
            return page.with_labels(|at, _| labels[at].clone());
        }
        let labels = self.carried(&self.blocks, page.blocks(), &page).unwrap_or_default();
        let mut provenance = page.provenance().clone();
        if reading.lines() != Lines::AsBlocks && labels.contains(&Label::Unjudged) {
            provenance.add_notice("", CHANGED);
        }
        page.with_labels(|at, _| labels.get(at).cloned().unwrap_or(Label::Unjudged)).with_provenance(provenance)
    }

    fn with_line_labels(&self, page: Page) -> Page {
        if page.lines().next().is_none() {
            return page;
        }
        let labels = match &self.lines {
            Some(lines) => exact_labels(lines.iter(), page.lines())
                .or_else(|| self.carried(lines, &page.lines().cloned().collect::<Vec<_>>(), &page)),
            // The first studio took a table's rows of lines for blocks.
            None => exact_labels(self.blocks.iter(), page.lines()),
        };
        let Some(labels) = labels else { return page };
        page.with_line_labels(|at, _| labels[at].clone()).with_revision(Revision::LineLabels)
    }

    fn with_links(&self, page: Page, reading: &Reading) -> Page {
        let Some(links) = self.links.as_ref().filter(|_| reading.has_structure()) else { return page };
        let saved: HashMap<&str, &SavedBlock> = self.blocks.iter().map(|block| (block.id(), block)).collect();
        let own: HashMap<&str, usize> = page.blocks().iter().map(Block::id).zip(0..).collect();
        let position = |id: &String| {
            let saved = saved.get(&**id)?;
            own.get(&**id).copied().filter(|&at| saved.is(&page.blocks()[at])).or_else(|| stand_in(saved, &page))
        };
        let link = |[from, to]: &[String; 2]| Some(Link::new(position(from)?, position(to)?));
        let links: Vec<Link> = links.iter().filter_map(link).filter(|link| link.from() != link.to()).collect();
        page.with_links(links).with_revision(Revision::Links)
    }

    /// The label that each of some blocks or lines of a page takes from the saved ones by overlap. One that lies where
    /// none was saved is not judged.
    fn carried(&self, saved: &[SavedBlock], own: &[Block], page: &Page) -> Option<Vec<Label>> {
        let own = Page::new("", Some((page.width(), page.height())), own.to_vec()).ok()?;
        let saved = page_of(saved, self.size).ok()?;
        let labelled = carry_labels(&saved, own.clone());
        let covered = carry_labels(&saved.with_labels(|_, _| "covered".into()), own);
        let label = |(labelled, covered): (&Block, &Block)| match covered.label().name() {
            Some(_) => labelled.label().clone(),
            None => Label::Unjudged,
        };
        Some(labelled.blocks().iter().zip(covered.blocks()).map(label).collect())
    }
}

/// The saved label of each of `own`, if each is saved with its id and its box.
fn exact_labels<'a>(
    saved: impl Iterator<Item = &'a SavedBlock>,
    own: impl Iterator<Item = &'a Block>,
) -> Option<Vec<Label>> {
    let by_id: HashMap<&str, &SavedBlock> = saved.map(|block| (block.id(), block)).collect();
    own.map(|block| by_id.get(block.id()).filter(|saved| saved.is(block)).map(|saved| saved.label())).collect()
}

/// The position of the block that covers most nearly what a saved one did.
fn stand_in(saved: &SavedBlock, page: &Page) -> Option<usize> {
    let old = saved.rect().ok()?;
    let shared = |block: &Block| {
        let both = old.overlap(&block.rect());
        both / (old.area() + block.rect().area() - both)
    };
    let near = page.blocks().iter().map(shared).enumerate().filter(|(_, shared)| *shared >= LEAST_SHARED);
    near.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
}
