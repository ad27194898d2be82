//! A page while it is being typeset.

use crate::dice::Dice;
use indubi_layout::{Block, Kind, Page, Rect};

pub(crate) const A4: (i32, i32) = (595, 842);

/// Where a piece goes: the x of its left edge, middle or right edge, and the y of its top.
#[derive(Clone, Copy)]
pub(crate) enum Spot {
    Left(i32, i32),
    Centre(i32, i32),
    Right(i32, i32),
}

/// A block in the making.
#[derive(Clone, Default)]
pub(crate) struct Piece {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub kind: Kind,
    pub text: String,
    pub size: i32,
    pub bold: bool,
    pub label: &'static str,
}

impl Piece {
    /// Text at `size` points, in a box that just holds its lines.
    pub fn text(text: impl Into<String>, size: i32) -> Self {
        let text = text.into();
        let width = text.lines().map(|line| text_width(line, size)).max().unwrap_or(0);
        let height = (text.lines().count() as i32 - 1) * leading(size) + size;
        Self { width, height, text, size, ..Self::default() }
    }

    pub fn shape(kind: Kind, width: i32, height: i32) -> Self {
        Self { width, height, kind, ..Self::default() }
    }

    pub fn rule(width: i32) -> Self {
        Self::shape(Kind::HorLine, width, 1)
    }

    pub fn bold(self) -> Self {
        Self { bold: true, width: self.width * 11 / 10, ..self }
    }

    pub fn label(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    pub fn at(self, x: i32, y: i32) -> Self {
        Self { x, y, ..self }
    }

    pub fn on(self, spot: Spot) -> Self {
        let (x, y) = match spot {
            Spot::Left(x, y) => (x, y),
            Spot::Centre(x, y) => (x - self.width / 2, y),
            Spot::Right(x, y) => (x - self.width, y),
        };
        self.at(x, y)
    }

    pub fn moved(self, across: i32, down: i32) -> Self {
        Self { x: self.x + across, y: self.y + down, ..self }
    }

    pub fn right(&self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(&self) -> i32 {
        self.y + self.height
    }

    /// Whether less than `gap` parts it from `other`.
    pub fn near(&self, other: &Self, gap: i32) -> bool {
        let across = self.x.max(other.x) - self.right().min(other.right());
        let down = self.y.max(other.y) - self.bottom().min(other.bottom());
        across < gap && down < gap
    }

    fn into_block(self, number: usize) -> Block {
        let [x0, y0, x1, y1] = [self.x, self.y, self.right(), self.bottom()].map(f64::from);
        let rect = Rect::new(x0, y0, x1, y1).expect("no piece has a negative size");
        let block = Block::new(format!("b{number}"), rect).with_kind(self.kind).with_label(self.label);
        match self.kind {
            Kind::Text => block.with_text(self.text).with_font_size(self.size.into()).with_bold(self.bold),
            _ => block,
        }
    }
}

pub(crate) struct Draft {
    pub size: (i32, i32),
    pub pieces: Vec<Piece>,
}

impl Draft {
    pub fn a4() -> Self {
        Self { size: A4, pieces: Vec::new() }
    }

    /// Adds a piece and gives its bottom edge, for the next one to follow.
    pub fn put(&mut self, piece: Piece) -> i32 {
        let bottom = piece.bottom();
        self.pieces.push(piece);
        bottom
    }

    /// Whether `piece` would keep clear of all others.
    pub fn has_room(&self, piece: &Piece) -> bool {
        !self.pieces.iter().any(|other| other.near(piece, 6))
    }

    /// Shuffles before it numbers, so that neither a block's place in the list nor its id tells what it is.
    pub fn into_page(mut self, name: String, dice: &mut Dice) -> Page {
        dice.shuffle(&mut self.pieces);
        let blocks = self.pieces.into_iter().zip(1..).map(|(piece, number)| piece.into_block(number)).collect();
        let size = (self.size.0.into(), self.size.1.into());
        Page::new(name, Some(size), blocks).expect("ids are distinct and blocks are within the limit")
    }
}

/// The distance from one line to the next.
pub(crate) fn leading(size: i32) -> i32 {
    size * 13 / 10
}

/// Breaks `text` into lines no wider than `width`.
pub(crate) fn wrap(text: &str, size: i32, width: i32) -> String {
    let mut lines = String::with_capacity(text.len());
    let mut used = 0;
    for word in text.split(' ') {
        used += advance(" ") + advance(word);
        if lines.is_empty() {
            used = advance(word);
        } else if used * size > width * 100 {
            lines.push('\n');
            used = advance(word);
        } else {
            lines.push(' ');
        }
        lines.push_str(word);
    }
    lines
}

fn text_width(line: &str, size: i32) -> i32 {
    (advance(line) * size + 99) / 100
}

/// Roughly the width in a common sans-serif face, in hundredths of the font size.
fn advance(text: &str) -> i32 {
    let of = |letter| match letter {
        'i' | 'j' | 'l' | '\'' => 23,
        ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | '/' => 28,
        'r' | '-' | '(' | ')' => 34,
        'm' | 'w' | 'M' | 'W' => 83,
        'A'..='Z' | '&' => 70,
        _ => 55,
    };
    text.chars().map(of).sum()
}
