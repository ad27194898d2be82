//! Drop capitals.

use crate::pdf::text::Phrase;

/// How many times the size of the text beside it an initial is at least.
const LEAST_SIZE: f64 = 1.8;
/// More than a page of print has. A page of large letters is a specimen or a puzzle.
const MOST_INITIALS: usize = 32;

/// Makes each initial the first letter of the top line beside it.
pub(super) fn join(phrases: &mut Vec<Phrase>, body_size: f64) {
    let is_initial = |phrase: &Phrase| {
        // It may bring a quotation mark along.
        phrase.size >= LEAST_SIZE * body_size
            && phrase.letters <= 2
            && phrase.text.ends_with(char::is_uppercase)
            && phrase.text.chars().filter(|letter| letter.is_alphanumeric()).count() == 1
    };
    let candidates: Vec<usize> =
        (0..phrases.len()).filter(|&at| is_initial(&phrases[at])).take(MOST_INITIALS).collect();
    for at in candidates.into_iter().rev() {
        let initial = &phrases[at];
        let beside: Vec<usize> = (0..phrases.len()).filter(|&line| is_beside(initial, &phrases[line])).collect();
        let top = beside.iter().copied().min_by(|&a, &b| phrases[a].baseline.total_cmp(&phrases[b].baseline));
        // A large letter that labels one line, as in an index, keeps its distance.
        let Some(top) = top.filter(|&top| beside.len() > 1 || initial.gap_to(&phrases[top]) < 0.05) else { continue };
        let (text, left) = (initial.text.clone(), initial.rect.x0);
        phrases[top].text.insert_str(0, &text);
        // The lines make way for the initial, and are not indented.
        beside.into_iter().for_each(|line| phrases[line].rect.x0 = left);
        phrases.remove(at);
    }
}

fn is_beside(initial: &Phrase, line: &Phrase) -> bool {
    initial.size >= LEAST_SIZE * line.size
        && (-0.8..1.2).contains(&((line.rect.x0 - initial.rect.x1) / line.size))
        && (initial.rect.y0..initial.baseline + 0.5 * line.size).contains(&line.baseline)
}
