//! The hOCR elements of an HTML file, which need not be well-formed.

use crate::error::quoted;
use crate::structure::points;
use crate::text::line_at;
use crate::words::Font;
use crate::xml::{MAX_DEPTH, too_deep};
use crate::{Error, Reading};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use indubi_layout::{Kind, Point, Rect};

/// The elements that have no end tag.
const VOID: [&[u8]; 9] = [b"area", b"base", b"br", b"col", b"hr", b"img", b"input", b"link", b"meta"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    Page,
    #[default]
    Area,
    Paragraph,
    /// A picture, a table or a rule.
    Float(Kind),
    Line,
    Word,
}

#[derive(Debug, Default)]
pub(super) struct Element {
    pub role: Role,
    pub id: String,
    pub rect: Option<Rect>,
    pub font: Font,
    pub image: Option<String>,
    /// The numbers of `poly` and `baseline` in pairs, if lines are read.
    pub outline: Vec<Point>,
    pub baseline: Vec<Point>,
    pub parts: Vec<Part>,
}

#[derive(Debug)]
pub(super) enum Part {
    Text { text: String, is_bold: bool },
    Element(Box<Element>),
}

impl Element {
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.parts.iter().filter_map(|part| if let Part::Element(child) = part { Some(&**child) } else { None })
    }

    /// Its own box, or else the one around its children.
    pub fn extent(&self) -> Option<Rect> {
        self.rect.or_else(|| self.children().filter_map(Self::extent).reduce(|all, rect| all.union(&rect)))
    }

    /// Whether it has an element of this role at any depth, even a blank one.
    pub fn holds(&self, role: Role) -> bool {
        self.children().any(|child| child.role == role || child.holds(role))
    }

    pub fn has_own_text(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Text { text, .. } if !text.trim().is_empty()))
    }
}

/// An HTML element that is open.
struct Tag {
    name: Vec<u8>,
    is_hocr: bool,
    /// Whether it holds readings that the OCR program weighed, and not the one that it chose.
    is_alternative: bool,
}

struct Builder {
    needs_lines: bool,
    tags: Vec<Tag>,
    /// Those of the tags that are hOCR's, under a root.
    open: Vec<Element>,
}

pub(super) struct Tree {
    /// Its children are the pages.
    pub root: Element,
    /// Whether the file ends before its body does.
    pub is_unfinished: bool,
}

pub(super) fn parse(text: &str, reading: &Reading) -> Result<Tree, Error> {
    let mut builder = Builder { needs_lines: reading.needs_lines(), tags: Vec::new(), open: vec![Element::default()] };
    for Ok(token) in Tokenizer::new_with_emitter(text, DefaultEmitter::<usize>::new_with_span()) {
        match token {
            Token::StartTag(tag) => {
                builder.start(&tag).map_err(|error| error.on_line(line_at(text, tag.span.start)))?
            }
            Token::EndTag(tag) => {
                if let Some(depth) = builder.tags.iter().rposition(|open| open.name == *tag.name) {
                    builder.close(depth);
                }
            }
            Token::String(string) => builder.text(&String::from_utf8_lossy(&string)),
            _ => {}
        }
    }
    if builder.open.len() > 1 {
        let cause = "the file ends inside a page, so it is truncated; run the OCR program again";
        return Err(Error::undecodable(cause).on_line(line_at(text, text.len())));
    }
    let is_unfinished = builder.tags.iter().any(|tag| tag.name == b"body");
    Ok(Tree { root: builder.open.pop().unwrap_or_default(), is_unfinished })
}

impl Builder {
    fn start(&mut self, tag: &StartTag<usize>) -> Result<(), Error> {
        let element = element(tag, self.needs_lines)?;
        // No page, line or word holds another, and no `p` does, so its end tag was left out.
        let is_flat = |role| matches!(role, Role::Page | Role::Line | Role::Word);
        let role = element.as_ref().map(|element| element.role).filter(|&role| is_flat(role));
        let mut roles = self.open.iter().skip(1).map(|open| open.role);
        let unclosed = self.tags.iter().position(|Tag { name, is_hocr, .. }| {
            let open = if *is_hocr { roles.next() } else { None };
            role.is_some() && open == role || name == b"p" && *tag.name == b"p"
        });
        self.close(unclosed.unwrap_or(self.tags.len()));
        if self.tags.len() == MAX_DEPTH {
            return Err(too_deep());
        }
        self.tags.push(Tag {
            name: tag.name.to_vec(),
            is_hocr: element.is_some(),
            is_alternative: is_alternative(tag),
        });
        self.open.extend(element);
        if tag.self_closing || VOID.contains(&tag.name.as_slice()) {
            self.close(self.tags.len() - 1);
            self.text(" ");
        }
        Ok(())
    }

    /// Closes the elements from `depth` inwards.
    fn close(&mut self, depth: usize) {
        for _ in self.tags.drain(depth..).filter(|tag| tag.is_hocr) {
            if let (Some(child), Some(parent)) = (self.open.pop(), self.open.last_mut()) {
                parent.parts.push(Part::Element(Box::new(child)));
            }
        }
    }

    fn text(&mut self, text: &str) {
        if self.tags.iter().any(|tag| tag.is_alternative) {
            return;
        }
        let is_bold = self.tags.iter().any(|tag| matches!(&*tag.name, b"b" | b"strong"));
        // Space between the characters of a word only lays out the markup.
        if let Some(open) = self.open.last_mut().filter(|open| open.role != Role::Word || !text.trim().is_empty()) {
            open.parts.push(Part::Text { text: text.to_owned(), is_bold });
        }
    }
}

/// The standard puts alternatives in `del`. Tesseract's `lstm_choice_mode` gives them the class of a chosen character,
/// and only their ids tell them apart.
fn is_alternative(tag: &StartTag<usize>) -> bool {
    let id = tag.attributes.get("id".as_bytes()).map_or(&[][..], |id| id.as_slice());
    *tag.name == b"del" || *tag.name == b"span" && (id.starts_with(b"choice_") || id.starts_with(b"lstm_choices_"))
}

fn element(tag: &StartTag<usize>, needs_lines: bool) -> Result<Option<Element>, Error> {
    let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value));
    let Some(role) =
        attribute("class").and_then(|classes| classes.split_whitespace().find_map(|class| role(class, &tag.name)))
    else {
        return Ok(None);
    };
    let mut element = Element { role, id: attribute("id").unwrap_or_default().into_owned(), ..Element::default() };
    // kraken parts the properties with commas.
    let title = attribute("title").unwrap_or_default();
    let properties =
        title.split(';').flat_map(|part| part.splitn(if part.trim_start().starts_with("bbox") { 2 } else { 1 }, ','));
    for (key, value) in properties.filter_map(|property| property.trim().split_once(char::is_whitespace)) {
        match key {
            "bbox" => element.rect = Some(bbox(value)?),
            "image" | "file" => element.image = Some(value.trim().trim_matches(['"', '\'']).to_owned()),
            "poly" if needs_lines => element.outline = points(value),
            "baseline" if needs_lines => element.baseline = points(value),
            "x_fsize" => element.font.size = value.trim().parse().ok(),
            "x_font" => element.font.bold = Some(value.to_lowercase().contains("bold")),
            _ => {}
        }
    }
    Ok(Some(element))
}

fn role(class: &str, tag: &[u8]) -> Option<Role> {
    Some(match class {
        "ocr_page" => Role::Page,
        "ocr_par" => Role::Paragraph,
        "ocr_line" | "ocrx_line" => Role::Line,
        "ocrx_word" | "ocr_word" => Role::Word,
        "ocr_photo" | "ocr_image" => Role::Float(Kind::Image),
        "ocr_linedrawing" => Role::Float(Kind::Graphic),
        "ocr_table" => Role::Float(Kind::Table),
        "ocr_separator" => Role::Float(Kind::HorLine),
        "ocr_noise" => Role::Float(Kind::Unknown),
        // The standard has these for areas, and Tesseract for lines.
        "ocr_header" | "ocr_footer" | "ocr_caption" | "ocr_textfloat" | "ocr_pageno" if tag == b"span" => Role::Line,
        "ocr_header" | "ocr_footer" | "ocr_caption" | "ocr_textfloat" | "ocr_pageno" => Role::Area,
        "ocr_carea" | "ocr_column" | "ocrx_block" | "ocr_float" => Role::Area,
        _ => return None,
    })
}

fn bbox(value: &str) -> Result<Rect, Error> {
    let numbers: Option<Vec<f64>> = value.split_whitespace().map(|number| number.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x0, y0, x1, y1]) => Ok(Rect::new(x0, y0, x1, y1)?),
        _ => Err(Error::invalid(format!("the bbox {} is not four numbers; give x0 y0 x1 y1", quoted(value)))),
    }
}
