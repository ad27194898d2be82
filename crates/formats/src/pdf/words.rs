//! Glyphs into words, and words into frames.

use super::{block, moved, rect_of};
use crate::raw::default_id;
use hayro_interpret::DrawMode;
use hayro_interpret::font::{Glyph, GlyphRun, OutlineGlyph};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::kurbo::{Affine, Line, ParamCurve, Point, Rect, Vec2};
use indubi_layout::{Block, Kind};
use std::collections::HashMap;

/// Glyphs are measured in thousandths of the font size.
const EM: f64 = 1000.0;
/// The narrowest space between words, in ems.
const SPACE: f64 = 0.14;

struct Word {
    text: String,
    /// Quarter turns, clockwise, from the usual direction of writing.
    turns: u8,
    /// On the page turned back by `turns`.
    rect: Rect,
    baseline: f64,
    size: f64,
    bold: Option<bool>,
}

#[derive(Default)]
pub(super) struct Words {
    words: Vec<Word>,
    /// Whether the last word may go on.
    is_open: bool,
    /// What the outlines seen so far say of their weight.
    weights: HashMap<u128, Option<bool>>,
}

/// Makes text that has been turned so many quarters run to the right again.
fn turned_back(turns: u8) -> Affine {
    let (cos, sin) = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][usize::from(turns)];
    Affine::new([cos, -sin, sin, cos, 0.0, 0.0])
}

impl Words {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether no word is further than an eighth of the page from its edge.
    pub fn keep_to_margins(&self, page: Rect) -> bool {
        let inner = page.inflate(-page.width() / 8.0, -page.height() / 8.0);
        !self.words.iter().any(|word| inner.contains(turned_back(word.turns).inverse() * word.rect.center()))
    }

    pub fn add(&mut self, run: &GlyphRun, to_page: Affine, mode: &DrawMode, clip: Rect) {
        // Invisible text is the OCR of a scan, and its font says nothing of the print.
        let bold = if matches!(mode, DrawMode::Invisible) { None } else { self.is_bold(run) };
        let em = em(run);
        for glyph in run.glyphs() {
            let place = to_page * glyph.transform();
            let [a, b, ..] = place.as_coeffs();
            let turns = (Vec2::new(a, b).angle() / std::f64::consts::FRAC_PI_2).round().rem_euclid(4.0) as u8;
            let body = Rect::new(0.0, -0.2 * em, advance(glyph).unwrap_or(0.5 * em), 0.75 * em);
            let (shown, text) = (place.transform_rect_bbox(body), text(glyph));
            if text.trim().is_empty() || !clip.contains(shown.center()) {
                self.is_open = false;
                continue;
            }
            let size = em * place.determinant().abs() / a.hypot(b);
            let rect = turned_back(turns).transform_rect_bbox(shown.intersect(clip));
            let baseline = (turned_back(turns) * place * Point::ORIGIN).y;
            self.push(Word { text, turns, rect, baseline, size, bold });
        }
    }

    fn push(&mut self, letter: Word) {
        let continues = |word: &&mut Word| {
            let size = word.size.max(letter.size);
            // An accent steps back over its letter, and a drop capital is no part of a line.
            (word.turns == letter.turns && size < 1.8 * word.size.min(letter.size))
                && (-0.8 * size..SPACE * size).contains(&(letter.rect.x0 - word.rect.x1))
                && (letter.baseline - word.baseline).abs() < 0.5 * size
        };
        match self.words.last_mut().filter(|_| self.is_open).filter(continues) {
            Some(word) => {
                word.text.push_str(&letter.text);
                (word.rect, word.size) = (word.rect.union(letter.rect), word.size.max(letter.size));
                word.bold = word.bold.or(letter.bold);
            }
            None => self.words.push(letter),
        }
        self.is_open = true;
    }

    /// Whether a run is bold, by the name of its font or else by the stems of its letters: not all fonts tell a name.
    fn is_bold(&mut self, run: &GlyphRun) -> Option<bool> {
        let outlines = run.glyphs().iter().filter_map(|glyph| match &**glyph {
            Glyph::Outline(outline) => Some((outline, text(glyph))),
            Glyph::Type3(_) => None,
        });
        let font = outlines.clone().next()?.0.font_data();
        if let Some(name) = font.as_ref().and_then(|font| font.postscript_name.as_ref()) {
            let name = name.to_ascii_lowercase();
            if ["bold", "black", "heavy", "demi"].iter().any(|weight| name.contains(weight)) {
                return Some(true);
            }
        }
        let votes = outlines.filter_map(|(glyph, text)| {
            *self.weights.entry(glyph.identifier().cache_key()).or_insert_with(|| has_bold_stem(glyph, &text))
        });
        let (bold, all) = votes.take(9).fold((0, 0), |(bold, all), vote| (bold + usize::from(vote), all + 1));
        if all > 0 { Some(2 * bold > all) } else { font.map(|_| false) }
    }

    /// The frames of the text in each direction, with the `others` among them, from the top of the page down.
    pub fn frames(mut self, others: Vec<Block>) -> Vec<Block> {
        // Text is drawn twice to outline, shadow or embolden it.
        self.words.sort_by(|a, b| {
            let key = |word: &Word| (word.turns, (word.baseline / 4.0) as i64);
            (&a.text, key(a)).cmp(&(&b.text, key(b))).then(a.rect.x0.total_cmp(&b.rect.x0))
        });
        self.words.dedup_by(|a, b| a.text == b.text && a.rect.intersect(b.rect).area() > 0.7 * a.rect.area());
        let mut placed: Vec<(Rect, Block)> = others.iter().map(|other| (rect_of(other), other.clone())).collect();
        for turns in (0..4).filter(|&turns| self.words.iter().any(|word| word.turns == turns)) {
            let words = self.words.iter().filter(|word| word.turns == turns).filter_map(|word| {
                let block = block(word.rect, Kind::Text)?.with_text(&word.text);
                let block = block.with_font_size((word.size * 100.0).round() / 100.0);
                Some(word.bold.into_iter().fold(block, Block::with_bold))
            });
            let rules = others.iter().filter(|other| matches!(other.kind(), Kind::HorLine | Kind::VerLine));
            let rules = rules.filter_map(|rule| {
                let rect = turned_back(turns).transform_rect_bbox(rect_of(rule));
                block(rect, if rect.width() > rect.height() { Kind::HorLine } else { Kind::VerLine })
            });
            let frames = indubi_segment::frames(words.chain(rules).collect());
            let frames = frames.into_iter().filter(|frame| frame.kind() == Kind::Text);
            placed
                .extend(frames.map(|frame| (turned_back(turns).inverse().transform_rect_bbox(rect_of(&frame)), frame)));
        }
        annex_labels(&mut placed);
        placed.sort_by(|a, b| a.0.y0.total_cmp(&b.0.y0).then(a.0.x0.total_cmp(&b.0.x0)));
        placed.iter().enumerate().filter_map(|(at, (rect, block))| moved(block, default_id(at), *rect)).collect()
    }
}

/// Makes the few words that are strewn over a graphic its text. Text that a drawing merely surrounds stays apart.
fn annex_labels(placed: &mut Vec<(Rect, Block)>) {
    let graphics: Vec<_> = placed.extract_if(.., |(_, block)| block.kind() == Kind::Graphic).collect();
    for (area, graphic) in graphics {
        let is_label = |(rect, block): &(Rect, Block)| block.kind() == Kind::Text && area.contains(rect.center());
        let covered: f64 = placed.iter().filter(|item| is_label(item)).map(|(rect, _)| rect.area()).sum();
        let labels: Vec<_> = placed.extract_if(.., |item| covered < 0.15 * area.area() && is_label(item)).collect();
        let text: Vec<&str> = labels.iter().map(|(_, label)| label.text()).collect();
        placed.push((labels.iter().fold(area, |area, (rect, _)| area.union(*rect)), graphic.with_text(text.join(" "))));
    }
}

fn advance(glyph: &Glyph) -> Option<f64> {
    match glyph {
        Glyph::Outline(glyph) => glyph.advance_width(),
        Glyph::Type3(glyph) => glyph.advance_width(),
    }
    .map(f64::from)
}

/// The font size in glyph units. A Type 3 font has units of its own, so there it is guessed from the letters' widths.
fn em(run: &GlyphRun) -> f64 {
    let widths =
        run.glyphs().iter().filter(|glyph| matches!(***glyph, Glyph::Type3(_))).filter_map(|glyph| advance(glyph));
    let mean = widths.sum::<f64>() / run.glyphs().len() as f64;
    if mean > 0.0 && !(0.15 * EM..1.5 * EM).contains(&mean) { 2.0 * mean } else { EM }
}

fn text(glyph: &Glyph) -> String {
    const LIGATURES: [&str; 5] = ["ff", "fi", "fl", "ffi", "ffl"];
    match glyph.as_unicode() {
        Some(BfString::Char(letter @ 'ﬀ'..='ﬄ')) => LIGATURES[letter as usize - 'ﬀ' as usize].to_owned(),
        Some(BfString::Char(letter)) if !letter.is_control() || letter.is_whitespace() => letter.into(),
        Some(BfString::String(letters)) => letters,
        _ => char::REPLACEMENT_CHARACTER.into(),
    }
}

/// Whether the first upright stroke of a letter is as thick as in bold type. Unknown for a letter without one.
fn has_bold_stem(glyph: &OutlineGlyph, text: &str) -> Option<bool> {
    // Times and Helvetica have stems of 84 and, in bold, 140; capitals are a little heavier.
    let (height, least) = match text {
        "h" | "i" | "l" | "m" | "n" | "r" | "t" | "u" => (230.0, 104.0),
        "B" | "D" | "E" | "F" | "H" | "I" | "L" | "P" | "R" | "T" => (230.0, 120.0),
        _ => return None,
    };
    let cut = Line::new((-EM, height), (2.0 * EM, height));
    let outline = glyph.outline();
    let mut edges: Vec<f64> =
        outline.segments().flat_map(|part| part.intersect_line(cut)).map(|hit| cut.eval(hit.line_t).x).collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup_by(|a, b| *a - *b < 1.0);
    Some(edges.get(1)? - edges[0] > least)
}
