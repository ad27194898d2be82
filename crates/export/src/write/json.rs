//! A line of JSON for each page, with its blocks in reading order and their text as it was read.

use super::{Pages, Writer};
use crate::page::Kept;
use crate::{OrderedPage, Role};
use indubi_layout::{Block, Folio};
use serde::Serialize;
use std::borrow::Cow;
use std::io::{self, Write};

pub(super) struct Json<'a>(pub &'a mut dyn Write);

#[derive(Serialize)]
struct PageRecord<'a> {
    source: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    document: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    page_number: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    class: Option<&'a str>,
    width: f64,
    height: f64,
    blocks: Vec<BlockRecord<'a>>,
}

#[derive(Serialize)]
struct BlockRecord<'a> {
    id: &'a str,
    label: &'a str,
    text: Cow<'a, str>,
    r#box: [f64; 4],
    kind: &'static str,
    role: &'static str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    links: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Self>,
}

impl Writer for Json<'_> {
    fn document(&mut self, _name: &str, pages: &mut Pages<'_>) -> io::Result<()> {
        for page in pages {
            let mut line = serde_json::to_vec(&PageRecord::of(&page))?;
            line.push(b'\n');
            self.0.write_all(&line)?;
        }
        Ok(())
    }
}

impl<'a> PageRecord<'a> {
    fn of(ordered: &'a OrderedPage) -> Self {
        let page = &ordered.page;
        Self {
            source: page.name(),
            document: page.folio().map(Folio::document),
            page_number: ordered.number(),
            class: page.class().name(),
            width: page.width(),
            height: page.height(),
            blocks: ordered.blocks().map(BlockRecord::with_lines).collect(),
        }
    }
}

impl<'a> BlockRecord<'a> {
    fn of(block: &'a Block, role: Role) -> Self {
        let rect = block.rect();
        Self {
            id: block.id(),
            label: block.label().name().unwrap_or_default(),
            text: block.text().into(),
            r#box: [rect.x0(), rect.y0(), rect.x1(), rect.y1()],
            kind: block.kind().name(),
            role: role.name(),
            links: block.links(),
            lines: Vec::new(),
        }
    }

    fn with_lines(kept: Kept<'a>) -> Self {
        let mut record = Self::of(kept.block, kept.role);
        record.lines = kept.lines().map(|(line, role)| Self::of(line, role)).collect();
        if kept.has_text_in_lines() && (record.text.is_empty() || kept.has_dropped_lines()) {
            record.text = kept.lines().map(|(line, _)| line.text()).collect::<Vec<_>>().join(" ").into();
        }
        record
    }
}
