//! The order in which a block's lines are read, where only their boxes tell.

use indubi_layout::Block;

/// A stretch along one axis, in the direction of reading.
#[derive(Clone, Copy)]
struct Span {
    start: f64,
    end: f64,
}

/// A line, turned so that it is read like an English one.
struct Turned {
    position: usize,
    /// From its first letter to its last, less the ends, where neighbours may touch it.
    along: Span,
    /// The middle half of its thickness, since the boxes of successive lines overlap.
    across: Span,
}

/// The positions of `lines` in reading order, which does not depend on the order that they are given in.
///
/// Lines at one height make a row. Within a row, those above each other are read before the next, as are the lines
/// beside an initial, or the two halves of a note in a Chinese column.
pub(crate) fn by_geometry(lines: &[Block]) -> Vec<usize> {
    let direction = Direction::of(lines);
    let mut turned: Vec<Turned> = lines.iter().zip(0..).map(|(line, at)| direction.turn(line, at)).collect();
    for row in overlapping(&mut turned, |line| line.across) {
        for stack in overlapping(row, |line| line.along) {
            stack.sort_by(|a, b| {
                let by_place = a.across.middle().total_cmp(&b.across.middle());
                by_place.then_with(|| lines[a.position].id().cmp(lines[b.position].id()))
            });
        }
    }
    turned.iter().map(|line| line.position).collect()
}

/// Sorts `lines` along an axis, and cuts them wherever none spans the gap.
fn overlapping(lines: &mut [Turned], span: fn(&Turned) -> Span) -> impl Iterator<Item = &mut [Turned]> {
    lines.sort_by(|a, b| span(a).start.total_cmp(&span(b).start));
    let mut reach = f64::NEG_INFINITY;
    lines.chunk_by_mut(move |last, next| {
        reach = reach.max(span(last).end);
        span(next).start <= reach
    })
}

#[derive(Clone, Copy)]
enum Direction {
    LeftToRight,
    RightToLeft,
    /// Chinese, Japanese and Korean.
    ColumnsFromRight,
    /// Mongolian, and text that is turned to the left.
    ColumnsFromLeft,
}

impl Direction {
    fn of(lines: &[Block]) -> Self {
        let mut excesses: Vec<f64> = lines.iter().map(|line| line.rect().height() - line.rect().width()).collect();
        // Rounding must not let the order of the lines decide.
        excesses.sort_by(f64::total_cmp);
        let is_vertical = excesses.iter().sum::<f64>() > 0.0;
        let letters = || lines.iter().flat_map(|line| line.text().chars()).filter(|c| c.is_alphanumeric());
        let count = |is_of_script: fn(char) -> bool| letters().filter(|&c| is_of_script(c)).count();
        match is_vertical {
            true if 2 * count(is_east_asian) >= letters().count() => Self::ColumnsFromRight,
            true => Self::ColumnsFromLeft,
            false if 2 * count(is_right_to_left) > letters().count() => Self::RightToLeft,
            false => Self::LeftToRight,
        }
    }

    fn turn(self, line: &Block, position: usize) -> Turned {
        let rect = line.rect();
        let (rightwards, down) = (Span { start: rect.x0(), end: rect.x1() }, Span { start: rect.y0(), end: rect.y1() });
        let leftwards = Span { start: -rect.x1(), end: -rect.x0() };
        let (along, across) = match self {
            Self::LeftToRight => (rightwards, down),
            Self::RightToLeft => (leftwards, down),
            Self::ColumnsFromRight => (down, leftwards),
            Self::ColumnsFromLeft => (down, rightwards),
        };
        let margin = across.length().min(along.length()) / 4.0;
        Turned { position, along: along.less(margin), across: across.less(across.length() / 4.0) }
    }
}

impl Span {
    fn length(self) -> f64 {
        self.end - self.start
    }

    fn middle(self) -> f64 {
        self.start.midpoint(self.end)
    }

    fn less(self, margin: f64) -> Self {
        Self { start: self.start + margin, end: self.end - margin }
    }
}

/// Han, kana and Hangul.
fn is_east_asian(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{9fff}' | '\u{ac00}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..)
}

/// Hebrew, Arabic and the scripts between them.
fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}
