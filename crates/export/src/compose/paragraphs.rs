//! Where paragraphs and items start and end, within a block and from one block to the next.

use super::lines::{Line, Piece};
use super::marks::{is_bullet, leading_mark};
use super::passage::Shape;
use super::words::{Lexicon, ends_in_hyphen, ends_sentence, starts_in_lower_case};
use crate::Role;
use crate::order::{Frame, Span, quantile};

/// In line heights: a line that starts so much later than the next is indented.
const INDENT: f64 = 0.5;
/// In line heights: a line with so much room to spare, after the next word too, was ended on purpose.
const ROOM: f64 = 2.0;
/// In bytes: a shorter text is a field or a heading, which has no stop and still ends where it does.
const SHORTEST_PROSE: usize = 40;

/// A paragraph or an item, as far as one block has it.
pub(super) struct Paragraph {
    pub shape: Shape,
    pub text: String,
    /// Whether its first line is indented or has an initial; `None` if that cannot be seen.
    pub is_indented: Option<bool>,
    /// Whether its last line is filled.
    pub is_filled: Option<bool>,
}

/// What lies between a paragraph and the block that may continue it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    /// The block is the next in the same column.
    Space,
    /// A new column or page, or a figure.
    Break,
}

/// The edges of a block's text.
#[derive(Clone, Copy)]
struct Measure {
    x: Span,
    line: f64,
}

/// The paragraphs and items of a piece of prose.
pub(super) fn paragraphs(piece: &Piece<'_>, lexicon: &mut Lexicon) -> Vec<Paragraph> {
    let (lines, measure) = (&piece.lines, Measure::of(piece));
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let previous = at.checked_sub(1).map(|at| &lines[at]);
        let open = paragraphs.last_mut();
        let is_in_list = open.as_ref().is_some_and(|it| matches!(it.shape, Shape::Item(_)));
        let item = item(line, previous, piece.role == Role::List || is_in_list);
        let starts =
            |previous: &Line<'_>| measure.is_some_and(|it| it.parts(previous, line, lines.get(at + 1), is_in_list));
        let is_filled = measure.and_then(|it| Some(it.room(line)? < ROOM * it.line));
        match open.filter(|_| item.is_none() && !line.has_initial && !previous.is_some_and(starts)) {
            Some(open) => {
                lexicon.append(&mut open.text, &line.text);
                open.is_filled = is_filled;
            }
            None => {
                let plain = match piece.role {
                    Role::List => Shape::Item(None),
                    Role::Quote => Shape::Quote,
                    _ => Shape::Paragraph,
                };
                let is_marked = item.is_some() || line.has_initial;
                let is_indented =
                    if is_marked { Some(true) } else { measure.and_then(|it| it.indents(line, lines.get(at + 1))) };
                let (shape, text) = item.unwrap_or((plain, &line.text));
                paragraphs.push(Paragraph { shape, text: text.to_owned(), is_indented, is_filled });
            }
        }
    }
    paragraphs
}

/// The item that a line starts, and its text without the bullet or number. Outside a list, only a bullet counts.
fn item<'a>(line: &'a Line<'_>, previous: Option<&Line<'_>>, is_in_list: bool) -> Option<(Shape, &'a str)> {
    let text = &*line.text;
    if let Some(rest) = text.strip_prefix(is_bullet) {
        return Some((Shape::Item(None), rest.trim_start()));
    }
    let may_start = line.frame.is_some() || previous.is_none_or(|it| it.text.ends_with(['.', ';', ':', '?', '!']));
    if !is_in_list || !may_start {
        return None;
    }
    let dashed = ["- ", "– ", "— ", "* ", "· "].iter().find_map(|dash| text.strip_prefix(dash));
    let numbered = || leading_mark(text).filter(|mark| mark.printed.ends_with(['.', ')', ']']));
    match dashed {
        Some(rest) => Some((Shape::Item(None), rest)),
        None => numbered().map(|mark| (Shape::Item(Some(mark.printed.to_owned())), mark.rest)),
    }
}

impl Measure {
    /// `None` for a single line, whose box says nothing of its column.
    fn of(piece: &Piece<'_>) -> Option<Self> {
        let spans = || piece.lines.iter().filter_map(|line| Some(line.frame?.x));
        let x = Span::new(quantile(spans().map(|it| it.start), 0.1)?, quantile(spans().map(|it| it.end), 0.8)?);
        Some(Self { x, line: piece.line_height().filter(|_| piece.lines.len() > 1)? })
    }

    fn room(self, line: &Line<'_>) -> Option<f64> {
        Some(self.x.end - line.frame?.x.end)
    }

    /// The next line is the measure where there is one, as the edge of a skewed page drifts.
    fn indents(self, line: &Line<'_>, next: Option<&Line<'_>>) -> Option<bool> {
        let edge = next.and_then(|next| next.frame).map_or(self.x.start, |it| it.x.start);
        Some(line.frame?.x.start - edge > INDENT * self.line)
    }

    /// Whether a paragraph ends between two lines.
    fn parts(self, previous: &Line<'_>, line: &Line<'_>, next: Option<&Line<'_>>, is_in_list: bool) -> bool {
        let (Some(above), Some(own)) = (previous.frame, line.frame) else { return false };
        let first_word = line.text.split(' ').next().map_or(0, str::len) as f64 / line.text.len() as f64;
        let word_width = (first_word * own.x.length()).min(2.0 * ROOM * self.line);
        let ends_short = self.x.end - above.x.end > word_width + ROOM * self.line;
        let is_indented = own.x.start - above.x.start > INDENT * self.line && self.indents(line, next) == Some(true);
        let is_spaced = own.y.start - above.y.end > self.line;
        ends_sentence(&previous.text)
            && !starts_in_lower_case(&line.text)
            && (ends_short || is_spaced || is_indented && !is_in_list)
    }
}

/// How a paragraph ended, as far as that bears on whether it goes on.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub frame: Frame,
    pub is_filled: Option<bool>,
}

impl Ending {
    /// Whether a block at `frame` on the same page is in another column.
    pub fn is_left_for(self, frame: Frame) -> bool {
        frame.y.start < self.frame.y.middle() && frame.x.start > self.frame.x.middle()
    }

    /// Whether `next` continues `text`. Where paragraphs are usually indented, one that is not may follow a full stop.
    pub fn goes_on(self, text: &str, next: &Paragraph, gap: Gap, are_indented: bool) -> bool {
        let (is_lower, is_break) = (starts_in_lower_case(&next.text), gap == Gap::Break);
        if next.is_indented == Some(true) && (!is_lower || matches!(next.shape, Shape::Item(_))) {
            false
        } else if ends_in_hyphen(text) {
            is_lower || is_break
        } else if text.len() < SHORTEST_PROSE {
            is_lower && is_break && !ends_sentence(text)
        } else if ends_sentence(text) {
            let runs_on = are_indented && self.is_filled == Some(true) && next.is_indented == Some(false);
            is_break && (is_lower || runs_on)
        } else {
            is_lower || is_break && (self.is_filled != Some(false) || text.ends_with(','))
        }
    }
}
