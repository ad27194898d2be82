//! A block's text as lines, and the lines of one role that lie together.

use super::marks::{is_bullet, leading_mark};
use super::words::{Lexicon, clean, ends_in_hyphen, leading_word};
use crate::order::{Direction, Frame, quantile};
use crate::page::Kept;
use crate::script::is_unspaced;
use crate::{OrderedPage, Role};
use indubi_layout::Block;
use std::borrow::Cow;

/// A drop capital with more characters than this is text that was mistaken for one.
const LONGEST_INITIAL: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Line<'a> {
    pub text: Cow<'a, str>,
    /// `None` if its block has no lines, and this is a part of the block's text.
    pub frame: Option<Frame>,
    pub has_initial: bool,
    pub source: &'a Block,
}

/// Lines of a block that follow each other and have one role.
#[derive(Clone, Debug)]
pub(super) struct Piece<'a> {
    pub role: Role,
    pub block: &'a Block,
    /// That of the whole block.
    pub frame: Frame,
    pub lines: Vec<Line<'a>>,
}

impl Piece<'_> {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| &*line.text)
    }

    pub fn label(&self) -> &str {
        self.block.label().name().unwrap_or_default()
    }

    /// The usual height of its lines, if they have boxes.
    pub fn line_height(&self) -> Option<f64> {
        quantile(self.lines.iter().filter_map(|line| Some(line.frame?.y.length())), 0.5)
    }
}

/// The pieces of a page, in reading order. Only figures and tables are there without text.
pub(super) fn pieces(page: &OrderedPage) -> Vec<Piece<'_>> {
    let mut pieces: Vec<Piece<'_>> = Vec::new();
    for kept in page.blocks() {
        let (block, frame) = (kept.block, page.direction.frame(kept.block.rect()));
        let (first, piece) = (pieces.len(), |role| Piece { role, block, frame, lines: Vec::new() });
        if matches!(kept.role, Role::Figure | Role::Table) {
            pieces.push(piece(kept.role));
        }
        for (line, role) in lines(kept, page.direction) {
            match pieces[first..].last_mut() {
                Some(last) if last.role == role => last.lines.push(line),
                _ => pieces.push(Piece { lines: vec![line], ..piece(role) }),
            }
        }
    }
    pieces
}

pub(super) fn lines(kept: Kept<'_>, direction: Direction) -> Vec<(Line<'_>, Role)> {
    let line = |source, text, frame| Line { text: clean(text), frame, has_initial: false, source };
    let mut lines: Vec<(Line<'_>, Role)> = if kept.has_text_in_lines() {
        kept.lines().map(|(it, role)| (line(it, it.text(), Some(direction.frame(it.rect()))), role)).collect()
    } else {
        let keeps_lines = matches!(kept.role, Role::Verse | Role::Code | Role::Formula | Role::Table);
        let parts =
            kept.block.text().lines().flat_map(|it| if keeps_lines { vec![it] } else { likely_lines(it, kept.role) });
        parts.map(|text| (line(kept.block, text, None), kept.role)).collect()
    };
    lines.retain(|(line, _)| !line.text.is_empty());
    lines
}

/// Parts a text whose lines were joined by spaces wherever it matters that one may have ended.
fn likely_lines(text: &str, role: Role) -> Vec<&str> {
    let has_items = role == Role::List || role.is_note();
    let (mut lines, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices(' ') {
        let (before, after) = (&text[start..at], &text[at + 1..]);
        let is_between_unspaced = before.ends_with(is_unspaced) && after.starts_with(is_unspaced);
        let starts_item = || role == Role::List && after.starts_with(is_bullet) || leading_mark(after).is_some();
        if ends_in_hyphen(before) || is_between_unspaced || has_items && starts_item() {
            lines.push(before);
            start = at + 1;
        }
    }
    lines.push(&text[start..]);
    lines
}

/// Puts each drop capital in front of the line that it stands beside. One without such a line stays as text.
pub(super) fn join_initials(pieces: &mut Vec<Piece<'_>>, lexicon: &Lexicon) {
    /// So many pieces on either side are looked at, as the initials of one block come together.
    const NEAR: usize = 32;
    for at in 0..pieces.len() {
        if pieces[at].role != Role::DropCapital {
            continue;
        }
        let initial: String = pieces[at].texts().collect();
        let frame = pieces[at].lines.first().and_then(|line| line.frame).unwrap_or(pieces[at].frame);
        let is_text = |&other: &usize| {
            pieces[other].role.is_prose() || pieces[other].role.is_heading() || pieces[other].role == Role::Verse
        };
        let touches = |&other: &usize| {
            pieces[other].frame.overlap(Frame { x: frame.x.widened(frame.x.length()), ..frame }) > frame.area() / 2.0
        };
        let next = (at + 1..pieces.len()).take(NEAR).find(is_text);
        let previous = (0..at).rev().take(NEAR).find(is_text);
        let host = next.filter(touches).or(previous.filter(touches)).or(next);
        match host.filter(|&host| initial.chars().count() <= LONGEST_INITIAL && !pieces[host].lines.is_empty()) {
            Some(host) => {
                prefix(&mut pieces[host].lines, &initial, frame, lexicon);
                pieces[at].lines.clear();
            }
            None => pieces[at].role = Role::Paragraph,
        }
    }
    pieces.retain(|piece| piece.role != Role::DropCapital);
}

fn prefix(lines: &mut [Line<'_>], initial: &str, frame: Frame, lexicon: &Lexicon) {
    let above = lines.partition_point(|line| line.frame.is_some_and(|it| it.y.middle() < frame.y.start));
    let line = &mut lines[if above < lines.len() { above } else { 0 }];
    let rest = leading_word(&line.text);
    // "A" and "I" may be whole words. Each part has been seen once, in this very place.
    let are_words = lexicon.seen(&[initial]) > 1 && lexicon.seen(&[rest]) > 1 && lexicon.seen(&[initial, rest]) == 0;
    // Some transcribe the initial in both places.
    let is_repeated = rest.starts_with(initial) && rest[initial.len()..].starts_with(char::is_alphabetic);
    if !is_repeated {
        line.text = format!("{initial}{}{}", if are_words { " " } else { "" }, line.text).into();
    }
    line.has_initial = true;
}

/// The lines of code, each with the spaces that it has or that its box shows.
pub(super) fn indented(piece: &Piece<'_>) -> String {
    /// A box that is further in is not indented code.
    const MOST_SPACES: f64 = 80.0;
    if piece.lines.iter().all(|line| line.frame.is_none()) {
        let expanded = piece.block.text().replace('\t', "    ");
        let line = |text: &str| " ".repeat(text.len() - text.trim_start_matches(' ').len()) + &clean(text);
        return expanded.trim_end().lines().map(line).collect::<Vec<_>>().join("\n");
    }
    let edge = piece.lines.iter().filter_map(|line| line.frame).map(|it| it.x.start).fold(f64::INFINITY, f64::min);
    let line = |line: &Line<'_>| {
        let characters = line.text.chars().count() as f64;
        let spaces = line.frame.map_or(0.0, |it| (it.x.start - edge) * characters / it.x.length());
        " ".repeat(spaces.clamp(0.0, MOST_SPACES).round() as usize) + &line.text
    };
    piece.lines.iter().map(line).collect::<Vec<_>>().join("\n")
}
