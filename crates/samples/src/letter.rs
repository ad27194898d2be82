use crate::dice::{Dice, Series};
use crate::draft::{Draft, Piece, wrap};
use crate::letterhead::{LETTERHEADS, Letterhead};
use crate::noise::Noise;
use crate::words;
use indubi_layout::{Kind, Page};

const NOISE: Noise = Noise { missing: 3, split: 3, merged: 12, strays: 1 };

/// No paragraph ends lower than this, which leaves room to sign.
const BODY_END: i32 = 620;

/// The first `count` of [`letter`]. Thirty have about 364 blocks, as in the experiment of 1997.
pub fn letters(count: usize, seed: u64) -> Vec<Page> {
    (0..count).map(|index| letter(index, seed)).collect()
}

/// A business letter on A4, of no class, on one of six letterheads in turn.
///
/// Its blocks are labelled `sender`, `receiver`, `logo`, `reference` and `date`, or not at all. Some are displaced,
/// missing, split or merged, and some stray marks look like a logo, a date or a reference.
pub fn letter(index: usize, seed: u64) -> Page {
    let dice = &mut Dice::new(Series::Letters, index, seed);
    let mut draft = compose(&LETTERHEADS[index % LETTERHEADS.len()], dice);
    NOISE.spoil(&mut draft, dice);
    draft.into_page(format!("letter-{:02}", index as u128 + 1), dice)
}

/// A clean letter.
pub(crate) fn compose(head: &Letterhead, dice: &mut Dice) -> Draft {
    let mut draft = stationery(head);
    // The paper goes into the typewriter a little differently each time.
    let feed = dice.wobble(14);
    heading(&mut draft, head, feed, dice);
    let end = body(&mut draft, head, feed, dice);
    ending(&mut draft, head, end, dice);
    draft
}

fn stationery(head: &Letterhead) -> Draft {
    let mut draft = Draft::a4();
    let (kind, width, height, spot) = head.logo;
    draft.put(Piece::shape(kind, width, height).on(spot).label("logo"));
    let (text, size, spot) = head.sender;
    let sender = Piece::text(text, size).label("sender");
    draft.put(if size > 10 { sender.bold() } else { sender }.on(spot));
    if let Some(y) = head.rule {
        draft.put(Piece::rule(head.margins.1 - head.margins.0).at(head.margins.0, y));
    }
    if let Some((text, spot)) = head.footer {
        draft.put(Piece::text(text, 8).on(spot));
    }
    draft
}

fn heading(draft: &mut Draft, head: &Letterhead, feed: i32, dice: &mut Dice) {
    let typed = |text: String, spot, dice: &mut Dice| {
        Piece::text(text, head.font_size).on(spot).moved(dice.wobble(6), feed + dice.wobble(2))
    };
    let receiver = typed(words::address(dice), head.receiver, dice).moved(0, dice.wobble(6));
    let notice = dice.pick(&["By registered post", "Confidential", "By hand"]);
    let notice = Piece::text(notice, head.font_size).at(receiver.x, receiver.y - 20);
    draft.put(receiver.label("receiver"));

    let captions =
        dice.pick(&[["Our ref: ", "Your ref: "], ["Our ref. ", "Your ref. "], ["Ref. ", "Order "], ["", ""]]);
    for ((caption, spot), percent) in captions.into_iter().zip(head.references).zip([90, 35]) {
        if dice.chance(percent) {
            draft.put(typed(format!("{caption}{}", words::code(dice)), spot, dice).label("reference"));
        }
    }

    // Now and then a typist keeps the habit of another office.
    let caption = dice.pick(&["", "", "", "Date: "]);
    let date = typed(format!("{caption}{}", words::date(dice)), head.date, dice).label("date");
    let elsewhere = date.clone().on(LETTERHEADS[dice.below(LETTERHEADS.len())].date);
    draft.put(if dice.chance(12) && draft.has_room(&elsewhere) { elsewhere } else { date });

    if dice.chance(15) && draft.has_room(&notice) {
        draft.put(notice);
    }
}

/// Gives the bottom of the last paragraph.
fn body(draft: &mut Draft, head: &Letterhead, feed: i32, dice: &mut Dice) -> i32 {
    let (size, (left, right)) = (head.font_size, head.margins);
    let mut y = head.body + feed + dice.between(0, 12);
    if dice.chance(25) {
        let subject = match dice.below(3) {
            0 => format!("Your letter of {}", words::date(dice)),
            1 => format!("Invoice {}", words::code(dice)),
            _ => dice.pick(&["Revised prices", "Delay in delivery", "Renewal of our agreement"]).to_owned(),
        };
        y = draft.put(Piece::text(subject, size).bold().at(left, y)) + 16;
    }
    let salutation = dice.pick(&["Dear Sirs,", "Dear Sir or Madam,", "Dear Customer,", "Dear Colleagues,"]);
    y = draft.put(Piece::text(salutation, size).at(left, y));
    let sentences = words::sentences(dice);
    for choice in sentences.chunks(6).take(dice.pick(&[1, 1, 2, 2, 3])) {
        let text = wrap(&choice[dice.below(3)..].join(" "), size, right - left);
        let paragraph = Piece::text(text, size).at(left, y + 16);
        if paragraph.bottom() <= BODY_END {
            y = draft.put(paragraph);
        }
    }
    y
}

fn ending(draft: &mut Draft, head: &Letterhead, top: i32, dice: &mut Dice) {
    let (size, x) = (head.font_size, head.closing);
    let closing = dice.pick(&["Yours faithfully,", "Yours sincerely,", "With kind regards,"]);
    let mut y = draft.put(Piece::text(closing, size).at(x, top + dice.between(20, 30)));
    let signature = Piece::shape(Kind::Graphic, dice.between(60, 130), dice.between(24, 42));
    y = draft.put(signature.at(x + dice.between(0, 14), y + 8));
    if dice.chance(25) {
        y = draft.put(Piece::text(dice.pick(words::DEPARTMENTS), size).at(x, y + 6));
    }
    if dice.chance(10) {
        draft.put(Piece::text(format!("Enclosures: {}", dice.between(1, 4)), size).at(head.margins.0, y + 16));
    }
}
