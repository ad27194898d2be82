//! The index pages of four magazines.

use crate::dice::Dice;
use crate::draft::Spot::{Centre, Right};
use crate::draft::{Draft, Piece, leading};
use crate::words;
use indubi_layout::Kind;

/// A wide photograph over two columns.
pub(crate) fn gardens(dice: &mut Dice) -> Draft {
    let mut draft = Draft::a4();
    draft.put(Piece::text("Improbable Gardens", 32).bold().at(50, 46));
    draft.put(issue(dice).on(Right(545, 64)));
    let top = draft.put(Piece::shape(Kind::Image, 495, dice.between(220, 270)).at(50, 100)) + 26;
    for (x, heading) in [(50, "Features"), (310, "Every month")] {
        let y = draft.put(Piece::text(heading, 16).bold().at(x, top));
        draft.put(entries(dice.between(260, 350), 14, dice).at(x, y + 14));
    }
    draft.put(Piece::text("3", 9).on(Right(545, 800)));
    draft
}

/// A strip of photographs, ruled off from one column.
pub(crate) fn mariner(dice: &mut Dice) -> Draft {
    let mut draft = Draft::a4();
    let mut y = 30;
    for _ in 0..3 {
        y = draft.put(Piece::shape(Kind::Image, 170, dice.between(170, 225)).at(44, y + 22));
    }
    draft.put(Piece::shape(Kind::VerLine, 1, 730).at(236, 52));
    draft.put(Piece::text("The Armchair Mariner", 24).bold().at(260, 54));
    y = draft.put(issue(dice).at(260, 92));
    for heading in ["Ashore", "Nearly afloat"] {
        y = draft.put(Piece::text(heading, 15).bold().at(260, y + 34));
        y = draft.put(entries(dice.between(200, 275), 13, dice).at(260, y + 12));
    }
    draft
}

/// Three columns between a banner and an advertisement.
pub(crate) fn motion(dice: &mut Dice) -> Draft {
    let mut draft = Draft::a4();
    draft.put(Piece::shape(Kind::Graphic, 64, 64).at(42, 38));
    draft.put(Piece::text("Perpetual Motion Weekly", 28).bold().at(124, 44));
    draft.put(issue(dice).at(124, 86));
    draft.put(Piece::rule(511).at(42, 118));
    for (x, heading) in [(42, "News"), (218, "Workshop"), (394, "Reviews")] {
        let y = draft.put(Piece::text(heading, 14).bold().at(x, 140));
        draft.put(entries(dice.between(300, 420), 10, dice).at(x, y + 12));
    }
    let (width, height) = (dice.pick(&[335, 511, 511]), dice.between(150, 180));
    draft.put(Piece::shape(Kind::Image, width, height).at(42, 796 - height));
    draft
}

/// A learned journal: one list between two rules, and no picture.
pub(crate) fn journal(dice: &mut Dice) -> Draft {
    let mut draft = Draft::a4();
    draft.put(Piece::text("Annals of Unlikely Results", 24).bold().on(Centre(297, 72)));
    draft.put(issue(dice).on(Centre(297, 112)));
    draft.put(Piece::rule(415).at(90, 142));
    let mut y = draft.put(Piece::text("CONTENTS", 13).bold().on(Centre(297, 170)));
    for _ in 0..dice.between(2, 3) {
        y = draft.put(entries(dice.between(120, 160), 12, dice).at(190, y + 18));
    }
    draft.put(Piece::rule(415).at(90, 750));
    draft.put(Piece::text("Published quarterly by the Society for Wishful Thinking", 9).on(Centre(297, 764)));
    draft
}

fn issue(dice: &mut Dice) -> Piece {
    Piece::text(format!("Volume {}, number {}", dice.between(2, 40), dice.between(1, 12)), 10)
}

/// Page numbers and titles, as many as fit in `height`.
fn entries(height: i32, size: i32, dice: &mut Dice) -> Piece {
    let mut page = dice.between(10, 30);
    let line = |_| {
        page += dice.between(1, 3);
        format!("{page} {}", words::headline(dice))
    };
    Piece::text((0..height / leading(size)).map(line).collect::<Vec<_>>().join("\n"), size)
}
