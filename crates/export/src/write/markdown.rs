//! CommonMark, with GitHub's footnotes and tables.

use super::numbering::{Named, Numbering, Stretch};
use super::{Blocks, Pages, Writer, each_passage};
use crate::compose::{Passage, Shape};
use std::io::{self, Write};

pub(super) struct Markdown<'a> {
    blocks: Blocks<'a>,
    numbering: Numbering,
}

impl<'a> Markdown<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { blocks: Blocks::new(out), numbering: Numbering::default() }
    }

    fn passage(&mut self, passage: &Passage) -> io::Result<()> {
        // A note between two items would end their list.
        if !matches!(passage.shape, Shape::Item(_)) {
            self.notes()?;
        }
        let block = match &passage.shape {
            Shape::Code => fenced("", &passage.text),
            Shape::Formula => fenced("formula", &passage.text),
            Shape::Paragraph => self.inline(passage),
            Shape::Heading(level) => format!("{} {}", "#".repeat(*level), self.inline(passage)),
            Shape::Item(number) => item(number.as_deref(), &self.inline(passage)),
            Shape::Quote => format!("> {}", self.inline(passage)),
            Shape::Verse => self.inline(passage).replace('\n', "\\\n"),
            Shape::Caption => self.caption(passage),
            Shape::Figure(inner) => {
                self.blocks.write("<!-- figure -->", false)?;
                self.blocks.write(&escaped(inner), false)?;
                self.caption(passage)
            }
            Shape::Table(rows) => {
                self.blocks.write(&table(rows), false)?;
                self.caption(passage)
            }
        };
        self.blocks.write(&block, matches!(passage.shape, Shape::Item(_)))
    }

    fn inline(&mut self, passage: &Passage) -> String {
        let (mut out, is_heading) = (String::new(), matches!(passage.shape, Shape::Heading(_)));
        for stretch in self.numbering.stretches(passage) {
            match stretch {
                // After a reference, these would make a link or a definition of it.
                Stretch::Text(text) if !out.is_empty() && text.starts_with(['(', ':']) => {
                    out += &format!("\\{}", escaped_within(&text));
                }
                Stretch::Text(text) if !out.is_empty() || is_heading => out += &escaped_within(&text),
                Stretch::Text(text) => out += &escaped(&text),
                Stretch::Reference(name) => {
                    // And before it, this would make an image.
                    if out.ends_with('!') {
                        out.insert(out.len() - 1, '\\');
                    }
                    out += &format!("[^{name}]");
                }
            }
        }
        out
    }

    fn caption(&mut self, passage: &Passage) -> String {
        let text = self.inline(passage);
        if text.is_empty() { text } else { format!("*{text}*") }
    }

    fn notes(&mut self) -> io::Result<()> {
        for Named { name, text } in self.numbering.waiting.drain(..) {
            self.blocks.write(format!("[^{name}]: {}", escaped(&text)).trim_end(), false)?;
        }
        Ok(())
    }
}

impl Writer for Markdown<'_> {
    fn document(&mut self, _name: &str, pages: &mut Pages<'_>) -> io::Result<()> {
        self.blocks.divide("---");
        each_passage(pages, |passage| self.passage(passage))?;
        self.notes()
    }
}

fn item(number: Option<&str>, text: &str) -> String {
    match number {
        Some(number) if number.starts_with(|c: char| c.is_ascii_digit()) && !number.ends_with(']') => {
            format!("{number} {text}")
        }
        Some(other) => format!("- {} {text}", escaped(other)),
        None => format!("- {text}"),
    }
}

fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}

/// The first row is the head, as Markdown has no table without one.
fn table(rows: &[Vec<String>]) -> String {
    let Some(head) = rows.first() else { return "<!-- table -->".to_owned() };
    let line =
        |row: &Vec<String>| format!("| {} |", row.iter().map(|it| escaped_within(it)).collect::<Vec<_>>().join(" | "));
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    lines.insert(1, format!("|{}", "---|".repeat(head.len())));
    lines.join("\n")
}

/// Text that starts a line, in which nothing is markup.
fn escaped(text: &str) -> String {
    escape(text, true)
}

fn escaped_within(text: &str) -> String {
    escape(text, false)
}

/// Escapes no more than could be taken for markup, so that the text can still be searched.
fn escape(text: &str, starts_line: bool) -> String {
    let mut out = String::with_capacity(text.len() + 8);
    // Where the line starts, while it has had nothing but digits.
    let mut line_start = starts_line.then_some(0);
    for (at, c) in text.char_indices() {
        let after = || &text[at + c.len_utf8()..];
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '$' | '#' => true,
            '_' => !(text[..at].ends_with(char::is_alphanumeric) && after().starts_with(char::is_alphanumeric)),
            '&' => after().trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#').starts_with(';'),
            '-' | '+' | '=' | ':' => line_start == Some(at),
            '.' | ')' => {
                line_start.is_some_and(|start| start < at) && !after().starts_with(|c: char| !c.is_whitespace())
            }
            _ => false,
        };
        if is_markup {
            out.push('\\');
        }
        out.push(c);
        line_start = if c == '\n' { Some(at + 1) } else { line_start.filter(|_| c.is_ascii_digit()) };
    }
    out
}
