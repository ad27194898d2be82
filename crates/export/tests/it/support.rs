use indubi_export::{Exporter, Format};
use indubi_layout::{Block, Folio, Page, Rect};

/// A block whose id is its text.
pub fn block(text: &str, [x0, y0, x1, y1]: [u32; 4]) -> Block {
    Block::new(text, Rect::new(x0.into(), y0.into(), x1.into(), y1.into()).unwrap()).with_text(text)
}

pub fn page(blocks: impl Into<Vec<Block>>) -> Page {
    Page::new("page", Some((1000.0, 1400.0)), blocks.into()).unwrap()
}

/// A page of the document `book` with these labels and texts, one under the other.
pub fn column(number: u32, blocks: &[(&str, &str)]) -> Page {
    let placed = |(&(label, text), at): (&(&str, &str), u32)| {
        let rect = block("", [100, 100 * at, 900, 100 * at + 80]).rect();
        Block::new(format!("b{at}"), rect).with_text(text).with_label(label)
    };
    let blocks: Vec<Block> = blocks.iter().zip(1..).map(placed).collect();
    page(blocks).with_name(format!("p{number}")).with_folio(Folio::new("book", number))
}

/// A block at `top` with lines as a typewriter sets them: 10 wide for each character, leading spaces too, and 20 high.
pub fn typed(top: u32, texts: &[&str]) -> Block {
    let line = |(text, at): (&&str, u32)| {
        let width = |text: &str| 10 * text.chars().count() as u32;
        let (left, right) = (100 + width(text) - width(text.trim_start()), 100 + width(text));
        let rect = block("", [left, top + 22 * at, right, top + 22 * at + 20]).rect();
        Block::new(format!("l{top}.{at}"), rect).with_text(text.trim_start())
    };
    let lines: Vec<Block> = texts.iter().zip(0..).map(line).collect();
    let rect = lines.iter().map(Block::rect).reduce(|a, b| a.union(&b)).unwrap();
    Block::new(format!("b{top}"), rect).with_text(texts.join(" ")).with_lines(lines)
}

pub fn write(exporter: &Exporter, pages: impl IntoIterator<Item = Page>) -> String {
    let mut out = Vec::new();
    exporter.write(pages.into_iter().map(|page| exporter.order(page)), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

pub fn export(format: Format, pages: impl IntoIterator<Item = Page>) -> String {
    write(&Exporter::new(format), pages)
}

/// The lines of the Markdown that are not blank.
pub fn markdown(pages: impl IntoIterator<Item = Page>) -> Vec<String> {
    export(Format::Markdown, pages).lines().filter(|line| !line.is_empty()).map(String::from).collect()
}
