//! Correcting how a page is cut into blocks. No edit loses text, but for removing a block.

mod cut;
mod parts;
mod restore;
#[cfg(test)]
mod tests;

use cut::Cut;
use indubi::layout::{Block, Kind, Label, Link, Page, Rect};
use parts::{Ids, bounds, boxed, centre, holding, holds, lines_with_text};
pub(super) use restore::restored;
use serde::Deserialize;
use std::collections::{BTreeSet, HashMap};

/// Left, top, right and bottom, in the page's unit.
type Edges = [f64; 4];

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Edit {
    Merge {
        ids: Vec<String>,
    },
    Split {
        id: String,
        cut: Cut,
    },
    /// The new block takes the lines that lie in it.
    Draw {
        edges: Edges,
    },
    /// The block takes the lines that it comes to hold, and those that it leaves become a block of their own.
    Resize {
        id: String,
        edges: Edges,
    },
    Remove {
        ids: Vec<String>,
    },
    /// Says what the blocks are made of.
    Recast {
        ids: Vec<String>,
        kind: String,
    },
}

pub(super) struct Reshaped {
    pub page: Page,
    /// Those of the blocks that came of the edit.
    pub ids: Vec<String>,
}

/// The blocks of a page while they are edited.
struct Draft {
    blocks: Vec<Block>,
    ids: Ids,
    /// For each block that has gone into another, the id of that.
    heirs: HashMap<String, String>,
}

/// Lines that were taken from their blocks.
struct Taken {
    lines: Vec<Block>,
    /// The blocks that had no others.
    emptied: Vec<Block>,
}

/// The cause and the remedy.
type Refusal = String;

impl Edit {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Merge { .. } => "Merge blocks",
            Self::Split { .. } => "Split a block",
            Self::Draw { .. } => "Draw a block",
            Self::Resize { .. } => "Resize a block",
            Self::Remove { .. } => "Remove blocks",
            Self::Recast { .. } => "Change what blocks are made of",
        }
    }

    pub fn apply(&self, page: &Page) -> Result<Reshaped, Refusal> {
        let mut draft = Draft { blocks: page.blocks().to_vec(), ids: Ids::of(page), heirs: HashMap::new() };
        let ids = match self {
            Self::Merge { ids } => draft.merge(ids)?,
            Self::Split { id, cut } => draft.split(id, *cut)?,
            Self::Draw { edges } => draft.draw(rect(*edges)?),
            Self::Resize { id, edges } => draft.resize(id, rect(*edges)?)?,
            Self::Remove { ids } => draft.take(ids).map(|_| Vec::new())?,
            Self::Recast { ids, kind } => draft.recast(ids, kind)?,
        };
        let links = draft.links_of(page);
        let page = page.clone().with_revised_blocks(draft.blocks).map_err(|error| error.to_string())?;
        // The parts of a block share its place, so the places are counted anew.
        let order = page.reading_order();
        Ok(Reshaped { page: page.with_links(links).with_reading_order(order), ids })
    }
}

impl Draft {
    fn merge(&mut self, ids: &[String]) -> Result<Vec<String>, Refusal> {
        let at = ids.iter().filter_map(|id| self.position(id).ok()).min().unwrap_or(0);
        let mut parts = self.take(ids)?;
        cut::sort_as_read(&mut parts);
        let largest = parts.iter().max_by(|a, b| a.rect().area().total_cmp(&b.rect().area()));
        let largest = largest.filter(|_| parts.len() > 1).ok_or("select two blocks or more to merge them")?;

        let has_lines = parts.iter().any(|part| !part.lines().is_empty());
        let lines = parts.iter().filter(|_| has_lines).flat_map(|part| self.ids.lines_of(part)).collect();
        let texts: Vec<&str> = parts.iter().map(Block::text).filter(|text| !text.is_empty()).collect();
        let merged = boxed(largest.clone(), bounds(&parts).unwrap_or(largest.rect()));
        // ALTO and PAGE have no place for the text of a picture.
        let gains_text = largest.text().is_empty() && !texts.is_empty() && largest.kind() != Kind::Text;
        let merged = if gains_text { merged.with_kind(Kind::Mixed) } else { merged };
        let merged = self.succeed(merged.with_text(texts.join("\n")).with_lines(lines), &parts);
        let id = merged.id().to_owned();
        self.blocks.insert(at, merged);
        Ok(vec![id])
    }

    fn split(&mut self, id: &str, cut: Cut) -> Result<Vec<String>, Refusal> {
        let at = self.position(id)?;
        let [first, second] = cut.block(&self.blocks[at], &mut self.ids).ok_or("cut within the block to split it")?;
        let second = second.with_id(&self.ids.fresh(id));
        let ids = vec![id.to_owned(), second.id().to_owned()];
        self.blocks.splice(at..=at, [first, second]);
        Ok(ids)
    }

    fn draw(&mut self, rect: Rect) -> Vec<String> {
        let id = self.ids.fresh("drawn");
        let Taken { lines, emptied } = self.take_lines(|line| holds(rect, line));
        let drawn = self.succeed(holding(Block::new(&id, rect), lines), &emptied);
        self.blocks.push(drawn);
        vec![id]
    }

    fn resize(&mut self, id: &str, rect: Rect) -> Result<Vec<String>, Refusal> {
        let at = self.position(id)?;
        let old = self.blocks.remove(at);
        let is_left = |line: &Block| holds(old.rect(), line) && !holds(rect, line);
        let (left, kept): (Vec<Block>, Vec<Block>) = lines_with_text(&old).into_iter().partition(is_left);
        let Taken { lines: gained, emptied } = self.take_lines(|line| holds(rect, line) && !holds(old.rect(), line));
        self.heirs.extend(emptied.iter().map(|gone| (gone.id().to_owned(), id.to_owned())));
        let mut resized = boxed(old.clone(), rect);
        if !(left.is_empty() && gained.is_empty()) {
            let mut lines = if old.lines().is_empty() { self.ids.lines_of(&old) } else { kept };
            // Lines that were gained above its own are read first.
            let is_above = |line: &Block| centre(line.rect())[1] < old.rect().y0();
            let (above, below): (Vec<Block>, Vec<Block>) = gained.into_iter().partition(is_above);
            lines.splice(..0, above);
            resized = holding(resized, [lines, below].concat());
        }
        let rest = bounds(&left).map(|rect| holding(boxed(old.clone(), rect), left));
        let rest = rest.map(|rest| rest.with_id(&self.ids.fresh(id)).with_label(Label::Unjudged));
        let at = at.min(self.blocks.len());
        self.blocks.splice(at..at, [resized].into_iter().chain(rest));
        Ok(vec![id.to_owned()])
    }

    fn recast(&mut self, ids: &[String], kind: &str) -> Result<Vec<String>, Refusal> {
        let known = Kind::ALL.iter().find(|known| known.name() == kind);
        let kind = *known.ok_or_else(|| format!("no block is made of `{kind}`; choose another kind"))?;
        for id in ids {
            let at = self.position(id)?;
            self.blocks[at] = self.blocks[at].clone().with_kind(kind);
        }
        Ok(ids.to_vec())
    }

    /// Gives a block the label, the place in the reading order and the links of those that it replaces.
    fn succeed(&mut self, heir: Block, replaced: &[Block]) -> Block {
        self.heirs.extend(replaced.iter().map(|gone| (gone.id().to_owned(), heir.id().to_owned())));
        let heir = heir.with_label(common_label(replaced));
        replaced.iter().filter_map(Block::order).min().into_iter().fold(heir, Block::with_order)
    }

    /// The links of the page as it was, between the blocks as they are.
    fn links_of(&self, old: &Page) -> BTreeSet<Link> {
        let positions: HashMap<&str, usize> = self.blocks.iter().map(Block::id).zip(0..).collect();
        let position = |at: usize| {
            let id = old.blocks()[at].id();
            positions.get(self.heirs.get(id).map_or(id, String::as_str)).copied()
        };
        let links = old.links().into_iter().filter_map(|it| Some(Link::new(position(it.from())?, position(it.to())?)));
        links.filter(|link| link.from() != link.to()).collect()
    }

    fn position(&self, id: &str) -> Result<usize, Refusal> {
        let position = self.blocks.iter().position(|block| block.id() == id);
        position.ok_or_else(|| format!("the block `{id}` was changed elsewhere; look at the page again"))
    }

    fn take(&mut self, ids: &[String]) -> Result<Vec<Block>, Refusal> {
        ids.iter().try_for_each(|id| self.position(id).map(drop))?;
        Ok(self.blocks.extract_if(.., |block| ids.iter().any(|id| id == block.id())).collect())
    }

    /// Takes lines from their blocks. Each of those shrinks to the lines that it keeps, and goes if there are none.
    fn take_lines(&mut self, is_taken: impl Fn(&Block) -> bool) -> Taken {
        let mut taken = Taken { lines: Vec::new(), emptied: Vec::new() };
        self.blocks.retain_mut(|block| {
            if !block.lines().iter().any(&is_taken) {
                return true;
            }
            let (lost, kept): (Vec<Block>, Vec<Block>) = lines_with_text(block).into_iter().partition(&is_taken);
            taken.lines.extend(lost);
            let Some(rect) = bounds(&kept) else {
                taken.emptied.push(block.clone());
                return false;
            };
            *block = holding(boxed(block.clone(), rect), kept);
            true
        });
        taken
    }
}

fn rect([x0, y0, x1, y1]: Edges) -> Result<Rect, Refusal> {
    Rect::new(x0, y0, x1, y1).map_err(|error| error.to_string())
}

/// The label on which all that have one agree, or else none of them.
fn common_label(parts: &[Block]) -> Label {
    let mut judged = parts.iter().map(Block::label).filter(|label| **label != Label::Unjudged);
    let first = judged.next().filter(|first| judged.all(|label| label == *first));
    first.cloned().unwrap_or(Label::Unjudged)
}
