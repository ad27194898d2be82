//! Smoothing on the upright page: letters into words, and scraps into pictures.

use super::bitmap::Bitmap;
use super::components::Components;
use super::ink::{Ink, Patch};
use crate::geometry::{Index, across, centre, down, grown};
use crate::stats::otsu;

/// Letters taller than this many usual ones are display type, or have run together across lines.
const TALL: f64 = 2.3;

/// Joins large patches and dense fields of marks into pictures, and takes from `ink` whatever lies in one.
pub(super) fn pictures(ink: &mut Ink) -> Vec<Patch> {
    let scraps = [&ink.pictures[..], &ink.marks].concat();
    let mut bitmap = Bitmap::new(ink.turn.size.0, ink.turn.size.1);
    scraps.iter().for_each(|scrap| bitmap.fill(grown(&scrap.upright, 0.2 * ink.letter, 0.2 * ink.letter)));
    let mut pictures = joined(&scraps, &bitmap);
    pictures.retain(|picture| picture.upright.width().min(picture.upright.height()) >= 2.5 * ink.letter);
    let index = Index::new(pictures.iter().map(|picture| picture.upright));
    let is_free = |patch: &Patch| {
        let covers = |at: usize| pictures[at].upright.overlap(&patch.upright) > 0.5 * patch.upright.area();
        !index.near(grown(&patch.upright, 0.0, 0.0)).any(covers)
    };
    ink.letters.retain(is_free);
    ink.marks.retain(is_free);
    ink.rules.retain(|(rule, _)| is_free(rule));
    pictures
}

/// Joins letters into words by run-length smoothing, and adds their punctuation.
pub(super) fn words(ink: &Ink) -> Vec<Patch> {
    let (tall, letters): (Vec<Patch>, Vec<Patch>) =
        ink.letters.iter().partition(|patch| patch.upright.height() > TALL * ink.letter);
    // Only the middle of each letter is drawn, so that descenders never meet the ascenders of the next line.
    let mut bitmap = Bitmap::new(ink.turn.size.0, ink.turn.size.1);
    letters.iter().for_each(|letter| bitmap.fill(grown(&letter.upright, 0.0, -0.3 * letter.upright.height())));
    bitmap.smooth(letter_space(&bitmap, ink.letter));
    let mut words = [joined(&letters, &bitmap), tall].concat();
    let rects: Vec<_> = words.iter().map(|word| word.upright).collect();
    let index = Index::new(rects.iter().copied());
    for mark in ink.marks.iter().filter(|mark| mark.ink >= (0.12 * ink.letter).powi(2)) {
        let rect = &mark.upright;
        let beside = index.near(grown(rect, 0.6 * ink.letter, 0.0)).filter(|&at| down(rect, &rects[at]) > 0.0);
        match beside.max_by(|&a, &b| across(rect, &rects[a]).total_cmp(&across(rect, &rects[b]))) {
            Some(word) => words[word] = words[word].union(*mark),
            None if rect.width() > ink.letter => words.push(*mark),
            None => {}
        }
    }
    words
}

/// The smoothing length: the gap that best parts the spaces within words from those between them.
fn letter_space(bitmap: &Bitmap, letter: f64) -> usize {
    let mut gaps = vec![0; (1.5 * letter) as usize];
    for gap in (0..bitmap.height()).flat_map(|y| bitmap.gaps(y)) {
        if let Some(count) = gaps.get_mut(gap.len()) {
            *count += 1;
        }
    }
    otsu(&gaps).unwrap_or(letter).clamp(0.25 * letter, 0.6 * letter) as usize
}

/// Unites the patches whose centres lie in one component of the bitmap.
fn joined(patches: &[Patch], bitmap: &Bitmap) -> Vec<Patch> {
    let components = Components::of(bitmap);
    let locate = components.locator();
    let mut unions: Vec<Option<Patch>> = components.iter().map(|_| None).collect();
    for (at, &patch) in patches.iter().filter_map(|patch| Some((locate(centre(&patch.upright))?, patch))) {
        unions[at] = Some(unions[at].map_or(patch, |union| union.union(patch)));
    }
    unions.into_iter().flatten().collect()
}
