//! How each block of a page compares with the pages near it.

use super::digest::{Digest, Mark, Share, median, summed};
use crate::{Folio, Page};

/// Left and right pages may each have a running head, and a chapter's first page has none.
const NEARBY: u32 = 4;
/// Scans of one book lie this much higher or lower than each other, in thousandths of the page.
const SAME_HEIGHT: f32 = 40.0;
/// The same for a block that has nothing but its box to be known by.
const SAME_PLACE: f32 = 15.0;
/// Two sides that differ by no more than this share are alike.
const SAME_SIZE: f32 = 0.25;
/// The most blocks at one height that a block is compared with, so that a crowded page takes no quadratic time.
const MOST_COMPARED: usize = 64;
/// The body is set in the largest font that has one in so many characters. Notes may have more.
const BODY_ONE_IN: u64 = 4;

/// What a page knows of its document.
#[derive(Clone, Debug)]
pub(crate) struct Surroundings {
    /// Not if the page before is missing too, so that more may be.
    pub is_last: bool,
    /// For each block, in the page's order.
    pub standings: Vec<Standing>,
    pub has_neighbours: bool,
}

/// A block against the pages near its own. What they cannot tell is `None`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Standing {
    pub repeats: Option<bool>,
    /// On how many nearby pages a number of its own has grown as a page number would.
    pub counts_up_on: Option<usize>,
    /// The percentage of nearby pages that have a block of its size at its height.
    pub recurs_in_place: Option<f32>,
    /// In percent of the document's usual.
    pub letter_size: Option<f32>,
    /// In percent of that of the document's body.
    pub font_size: Option<f32>,
    /// From 1 for the largest in the document.
    pub font_rank: Option<f32>,
}

/// The sizes of a document's text.
struct Typography {
    letter_size: Option<f32>,
    fonts: Vec<Share>,
    body_font: Option<f32>,
}

impl Page {
    /// The page with what rules can say of it in its document. `own` is its digest, and `others` are those of the
    /// pages around it. Any that are of other documents, or more than [`Digest::REACH`] pages away, do not count.
    /// A file that is alone in its folder is a loose page.
    pub fn among<'a>(self, own: &Digest, others: impl IntoIterator<Item = &'a Digest>) -> Self {
        let number = own.folio.number();
        let distance = |other: &Digest| other.folio.number().abs_diff(number);
        let is_in_reach = |other: &&Digest| {
            (1..=Digest::REACH as u32).contains(&distance(other)) && other.folio.document() == own.folio.document()
        };
        let in_reach: Vec<&Digest> = others.into_iter().filter(is_in_reach).collect();
        if in_reach.is_empty() && own.folio.is_assumed() {
            return self.into_loose();
        }
        let standings = standings(&self, own, &in_reach);
        let has_neighbours = in_reach.iter().any(|other| distance(other) <= NEARBY);
        let has_later = in_reach.iter().any(|other| other.folio.number() > number);
        let follows_on = number <= 1 || in_reach.iter().any(|other| distance(other) == 1);
        let is_last = follows_on && !has_later;
        self.with_surroundings(Some(Surroundings { is_last, standings, has_neighbours }))
    }
}

impl Standing {
    /// Forgets what was measured on the columns of the block table that `is_ignored` picks.
    pub fn clear_columns(&mut self, mut is_ignored: impl FnMut(&str) -> bool) {
        if is_ignored("text") {
            (self.repeats, self.counts_up_on, self.letter_size) = (None, None, None);
        }
        if is_ignored("font_size") {
            (self.font_size, self.font_rank) = (None, None);
        }
    }
}

impl Surroundings {
    /// Those of a page that is seen alone: nothing on it recurs, and its own sizes are the usual ones.
    pub fn of_loose(page: &Page) -> Self {
        let own = Digest::new(page, Folio::new("", 0));
        Self { is_last: false, standings: standings(page, &own, &[]), has_neighbours: false }
    }

    /// Whether a number on the page counts up with it. The dates of two letters often do by chance, so it takes three.
    pub fn is_numbered(&self) -> bool {
        self.standings.iter().any(|standing| standing.counts_up_on >= Some(2))
    }
}

fn standings(page: &Page, own: &Digest, in_reach: &[&Digest]) -> Vec<Standing> {
    let number = own.folio.number();
    let nearby: Vec<&Digest> =
        in_reach.iter().copied().filter(|it| it.folio.number().abs_diff(number) <= NEARBY).collect();
    let typography = Typography::of(in_reach.iter().copied().chain([own]));
    let mut standings = vec![Standing::default(); page.blocks().len()];
    for mark in &own.marks {
        if let Some(standing) = standings.get_mut(mark.block) {
            *standing = typography.rank(mark, compare(mark, number, &nearby));
        }
    }
    standings
}

/// A block of page `number` against the blocks at its height on the nearby pages.
fn compare(mark: &Mark, number: u32, nearby: &[&Digest]) -> Standing {
    let (mut repeats, mut counts_up_on, mut in_place) = (false, 0, 0);
    for page in nearby {
        let pages_on = i64::from(page.folio.number()) - i64::from(number);
        let level = page.at_height_of(mark);
        repeats |= level.iter().any(|other| mark.trigrams.zip(other.trigrams).is_some_and(|(a, b)| a.is_like(b)));
        counts_up_on += usize::from(level.iter().any(|other| mark.counts_up_to(other, pages_on)));
        in_place += usize::from(level.iter().any(|other| mark.is_placed_like(other)));
    }
    Standing {
        repeats: Some(repeats),
        counts_up_on: Some(counts_up_on),
        recurs_in_place: Some(100.0 * in_place as f32 / nearby.len().max(1) as f32),
        ..Standing::default()
    }
}

impl Digest {
    fn at_height_of(&self, mark: &Mark) -> &[Mark] {
        let below = |top: f32| self.marks.partition_point(|other| other.top < top);
        let (first, middle, end) = (below(mark.top - SAME_HEIGHT), below(mark.top), below(mark.top + SAME_HEIGHT));
        &self.marks[first.max(middle.saturating_sub(MOST_COMPARED / 2))..end.min(middle + MOST_COMPARED / 2)]
    }
}

impl Mark {
    /// Whether a number of its own has grown in another block as a page number would over so many pages. A scan may
    /// show two pages, and a manuscript counts leaves.
    fn counts_up_to(&self, other: &Self, pages_on: i64) -> bool {
        let is_alone = self.trigrams.is_none() && other.trigrams.is_none();
        let fits = |growth: i64| growth == pages_on || is_alone && (growth == 2 * pages_on || 2 * growth == pages_on);
        let grows_to = |own: &u32| other.numbers.iter().flatten().any(|&it| fits(i64::from(it) - i64::from(*own)));
        self.numbers.iter().flatten().any(grows_to)
    }

    fn is_placed_like(&self, other: &Self) -> bool {
        let is_alike = |a: f32, b: f32| (a - b).abs() <= SAME_SIZE * a.max(b);
        (self.top - other.top).abs() <= SAME_PLACE && is_alike(self.height, other.height)
    }
}

impl Typography {
    fn of<'a>(pages: impl Iterator<Item = &'a Digest> + Clone) -> Self {
        let of_page = |page: &Digest| Some(Share { size: page.letter_size?, characters: 1 });
        let letter_size = median(&summed(pages.clone().filter_map(of_page).collect()));
        let fonts = summed(pages.flat_map(|page| &page.fonts).copied().collect());
        let all: u64 = fonts.iter().map(|font| font.characters).sum();
        let common = fonts.iter().rfind(|font| BODY_ONE_IN * font.characters >= all);
        Self { letter_size, body_font: common.map(|font| font.size).or(median(&fonts)), fonts }
    }

    /// Adds how the size of a block's text ranks.
    fn rank(&self, mark: &Mark, standing: Standing) -> Standing {
        let percent = |own: Option<f32>, usual: Option<f32>| Some(100.0 * own? / usual.filter(|&it| it > 0.0)?);
        let larger = |size: f32| self.fonts.len() - self.fonts.partition_point(|font| font.size <= size);
        Standing {
            letter_size: percent(mark.letter_size(), self.letter_size),
            font_size: percent(mark.font_size, self.body_font),
            font_rank: mark.font_size.map(|size| 1.0 + larger(size) as f32),
            ..standing
        }
    }
}
