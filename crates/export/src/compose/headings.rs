//! Tells headings by their type where the labels do not, and gives each its level.

use super::lines::Piece;
use super::words::{ends_in_hyphen, starts_in_lower_case};
use crate::Role;
use std::collections::BTreeMap;

const DEEPEST: usize = 6;
/// Level 1 is the title's.
const FIRST_SECTION: usize = 2;
/// Sizes within this ratio are the same.
const SAME_SIZE: f64 = 1.04;
/// Type that is so much larger than the text's marks a heading, though it is not bold.
const LARGER: f64 = 1.15;
/// In characters: no heading is told by its looks that is longer.
const LONGEST: usize = 200;
/// In characters: a longer text that ends in a colon leads in to a quotation or a list.
const LONGEST_WITH_COLON: usize = 60;
/// Fewer capitals are an abbreviation.
const FEWEST_CAPITALS: usize = 6;

/// The headings of a document so far.
#[derive(Default)]
pub(super) struct Outline {
    /// Those whose sections have not ended, from the outermost.
    open: Vec<Style>,
    /// How many bytes of running text are set in each type.
    types: BTreeMap<Type, usize>,
    body: Option<Type>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Type {
    half_points: u32,
    is_bold: bool,
}

#[derive(Clone, Copy)]
struct Style {
    level: usize,
    /// How many parts its number has: two for "3.1".
    depth: Option<usize>,
    size: Option<f64>,
}

impl Type {
    fn of(piece: &Piece<'_>) -> Option<Self> {
        let first_line = piece.lines.first().map(|line| line.source).filter(|line| line.font_size().is_some());
        let source = if piece.role.is_heading() { first_line.unwrap_or(piece.block) } else { piece.block };
        Some(Self { half_points: (2.0 * source.font_size()?).round() as u32, is_bold: source.bold() == Some(true) })
    }

    fn size(self) -> f64 {
        f64::from(self.half_points)
    }
}

impl Outline {
    /// Takes note of a page's running text, and makes headings of the short pieces that stand out from it.
    pub fn mark_headings(&mut self, pieces: &mut [Piece<'_>]) {
        for piece in pieces.iter().filter(|piece| piece.role.is_running_text()) {
            if let Some(own) = Type::of(piece) {
                *self.types.entry(own).or_default() += piece.texts().map(str::len).sum::<usize>();
            }
        }
        self.body = self.types.iter().max_by_key(|&(_, bytes)| bytes).map(|(&own, _)| own);
        for piece in pieces.iter_mut().filter(|piece| piece.role == Role::Body) {
            if (self.stands_out(piece) || self.is_worded_as_heading(piece)) && reads_as_heading(piece) {
                piece.role = Role::Heading;
            }
        }
    }

    fn stands_out(&self, piece: &Piece<'_>) -> bool {
        let (Some(own), Some(body)) = (Type::of(piece), self.body) else { return false };
        own.size() >= LARGER * body.size() || own.is_bold && !body.is_bold && own.size() * SAME_SIZE >= body.size()
    }

    /// Whether a piece in the text's own type is in capitals, or has a number that no list would have: "IV." or "2.1".
    fn is_worded_as_heading(&self, piece: &Piece<'_>) -> bool {
        let (Some(own), Some(body)) = (Type::of(piece), self.body) else { return false };
        let first = piece.texts().next().unwrap_or_default();
        let letters = || piece.texts().flat_map(str::chars).filter(|c| c.is_alphabetic());
        let is_in_capitals = letters().count() >= FEWEST_CAPITALS && letters().all(char::is_uppercase);
        let is_numbered =
            depth_of_number(first).is_some_and(|depth| depth > 1 || first.starts_with(char::is_alphabetic));
        let has_stop = piece.texts().last().is_some_and(|last| last.ends_with(['.', ':']));
        own.size() * SAME_SIZE >= body.size() && (is_in_capitals || is_numbered) && !has_stop
    }

    /// The level of the next heading: by its role, or else by its number, or else by its size among the open ones.
    pub fn level(&mut self, piece: &Piece<'_>, text: &str) -> usize {
        let (depth, size) = (depth_of_number(text), Type::of(piece).map(Type::size));
        let by_role = piece.role.level().or((piece.role == Role::Title).then_some(1));
        let is_same_size =
            |open: &Style| open.size.zip(size).is_some_and(|(a, b)| a <= SAME_SIZE * b && b <= SAME_SIZE * a);
        let is_larger = |open: &Style| open.size.zip(size).is_some_and(|(open, own)| open > SAME_SIZE * own);
        let by_number = depth.map(|depth| FIRST_SECTION + depth - 1);
        // An unnumbered heading among numbered ones, such as "References", ranks with the highest of its size.
        let by_peer = self.open.iter().find(|open| open.depth.is_some() && is_same_size(open)).map(|open| open.level);
        let by_size = self.open.iter().rfind(|open| is_larger(open)).map(|open| open.level + 1);
        let level = by_role.or(by_number).or(by_peer).or(by_size).unwrap_or(FIRST_SECTION).min(DEEPEST);
        self.open.retain(|open| open.level < level);
        self.open.push(Style { level, depth, size });
        level
    }
}

/// Makes one of a heading whose lines are so far apart that they came as blocks of their own.
pub(super) fn join_broken(pieces: &mut Vec<Piece<'_>>) {
    pieces.dedup_by(|next, first| {
        let gap = -first.frame.y.overlap(next.frame.y);
        let goes_on = first.role == Role::Heading
            && next.role == Role::Heading
            && Type::of(first).is_some_and(|own| Type::of(next) == Some(own))
            && first.line_height().is_some_and(|line| gap < line)
            && next.frame.x.length() < first.frame.x.length()
            && next.frame.x.overlap(first.frame.x) > 0.0
            && next.texts().next().and_then(depth_of_number).is_none();
        if goes_on {
            first.lines.append(&mut next.lines);
        }
        goes_on
    });
}

fn reads_as_heading(piece: &Piece<'_>) -> bool {
    let (first, last) = (piece.texts().next().unwrap_or_default(), piece.texts().last().unwrap_or_default());
    let is_sentence = last.ends_with([',', ';']) || last.ends_with('.') && depth_of_number(first).is_none();
    let longest = if last.ends_with(':') { LONGEST_WITH_COLON } else { LONGEST };
    piece.texts().flat_map(str::chars).nth(longest).is_none()
        && piece.texts().flat_map(str::chars).filter(|c| c.is_alphabetic()).count() > 1
        && !(is_sentence || starts_in_lower_case(first) || ends_in_hyphen(last))
}

/// One for "3 Results" or "IV. Results", and two for "3.1 Bees".
fn depth_of_number(heading: &str) -> Option<usize> {
    let (number, _) = heading.split_once(' ')?;
    let is_roman = number.strip_suffix('.').is_some_and(|it| !it.is_empty() && it.chars().all(|c| "IVX".contains(c)));
    let parts = || number.trim_end_matches('.').split('.');
    let is_decimal = parts().all(|part| (1..=2).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_digit()));
    (is_roman || is_decimal).then(|| parts().count())
}
