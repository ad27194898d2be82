//! Plain text: a line for each paragraph, with its notes after it.

use super::numbering::{Named, Numbering, Stretch};
use super::{Blocks, Pages, Writer, each_passage};
use crate::compose::{Passage, Shape};
use std::io::{self, Write};

pub(super) struct Text<'a> {
    blocks: Blocks<'a>,
    numbering: Numbering,
}

impl<'a> Text<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { blocks: Blocks::new(out), numbering: Numbering::default() }
    }

    fn passage(&mut self, passage: &Passage) -> io::Result<()> {
        if !matches!(passage.shape, Shape::Item(_)) {
            self.notes()?;
        }
        let stretch = |stretch| match stretch {
            Stretch::Text(text) => text,
            Stretch::Reference(name) => format!("[{name}]"),
        };
        let text: String = self.numbering.stretches(passage).into_iter().map(stretch).collect();
        match &passage.shape {
            Shape::Item(number) => {
                return self.blocks.write(&format!("{} {text}", number.as_deref().unwrap_or("•")), true);
            }
            Shape::Figure(inner) => self.blocks.write(inner, false)?,
            Shape::Table(rows) => {
                self.blocks.write(&rows.iter().map(|row| row.join("\t")).collect::<Vec<_>>().join("\n"), false)?;
            }
            _ => {}
        }
        self.blocks.write(&text, false)
    }

    fn notes(&mut self) -> io::Result<()> {
        let notes = self.numbering.waiting.drain(..).map(|Named { name, text }| format!("[{name}] {text}"));
        self.blocks.write(&notes.collect::<Vec<_>>().join("\n"), false)
    }
}

impl Writer for Text<'_> {
    fn document(&mut self, _name: &str, pages: &mut Pages<'_>) -> io::Result<()> {
        self.blocks.divide("\u{c}");
        self.numbering = Numbering::default();
        each_passage(pages, |passage| self.passage(passage))?;
        self.notes()
    }
}
