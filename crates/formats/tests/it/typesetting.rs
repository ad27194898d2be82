//! PDF pages with any text, in type whose letters are all half an em wide.

use crate::pdf::pdf;
use indubi_formats::{Lines, Reading, Source};
use indubi_layout::{Block, Kind, Page};

/// The page that `content` draws, with its lines. Its strings may hold any characters, for the fonts `/F` and `/Bold`.
pub fn typeset(content: &str) -> Page {
    source(content).with_reading(Reading::structured().with_lines(Lines::Kept)).pages().unwrap().remove(0)
}

pub fn source(content: &str) -> Source {
    let mut others: Vec<char> = content.chars().filter(|letter| !letter.is_ascii()).collect();
    others.sort();
    others.dedup();
    let encoded = |letter: char| others.binary_search(&letter).map_or(letter.into(), |at| format!("\\{:o}", 128 + at));
    let names: String = others.iter().map(|&letter| format!("/uni{:04X}", u32::from(letter))).collect();
    let width =
        |letter: &char| if matches!(letter, '\u{300}'..='\u{36f}' | '\u{5b0}'..='\u{5bd}') { "0 " } else { "500 " };
    let widths = "500 ".repeat(96) + &others.iter().map(width).collect::<String>();
    let font = |name: &str| {
        format!(
            "<< /Type /Font /Subtype /Type1 /BaseFont /{name} /FirstChar 32 /LastChar {} /Widths [{widths}] \
             /Encoding << /BaseEncoding /WinAnsiEncoding /Differences [128 {names}] >> >>",
            127 + others.len()
        )
    };
    let fonts = format!("/Resources << /Font << /F {} /Bold {} >> >>", font("Helvetica"), font("Helvetica-Bold"));
    Source::from_bytes("a.pdf", pdf(&[(&fonts, &content.chars().map(encoded).collect::<String>())], ""))
}

/// Text in 10 points, with its baseline `y` from the top.
pub fn at(x: f64, y: f64, text: &str) -> String {
    sized(10.0, x, y, text)
}

pub fn sized(size: f64, x: f64, y: f64, text: &str) -> String {
    let text = text.replace('(', "\\(").replace(')', "\\)");
    format!("BT /F {size} Tf {x} {} Td ({text}) Tj ET ", 800.0 - y)
}

/// Lines 12 points apart. A leading space indents by half an em.
pub fn column(x: f64, y: f64, lines: &[&str]) -> String {
    lines.iter().zip(0..).map(|(line, number)| at(x, y + 12.0 * f64::from(number), line)).collect()
}

/// A line of 60 letters that opens and ends with these.
pub fn full(opening: &str, closing: &str) -> String {
    let room = 60 - opening.chars().count() - closing.chars().count();
    format!("{opening}{}x {closing}", &" and so on".repeat(6)[..room - 2])
}

pub fn rule(x0: f64, y0: f64, x1: f64, y1: f64) -> String {
    format!("0.5 w {x0} {} m {x1} {} l S ", 800.0 - y0, 800.0 - y1)
}

pub fn texts(blocks: &[Block]) -> Vec<&str> {
    blocks.iter().filter(|block| !matches!(block.kind(), Kind::HorLine | Kind::VerLine)).map(Block::text).collect()
}
