//! The index pages of four magazines.

use crate::dice::Dice;
use crate::sheet::Spot::{Centre, Right};
use crate::sheet::{Piece, Sheet, leading};
use crate::words;
use indubi_layout::Kind;

/// A wide photograph over two columns.
pub(crate) fn gardens(dice: &mut Dice) -> Sheet {
    let mut sheet = Sheet::a4();
    sheet.put(Piece::text("Improbable Gardens", 32).bold().at(50, 46));
    sheet.put(issue(dice).on(Right(545, 64)));
    let top = sheet.put(Piece::shape(Kind::Image, 495, dice.between(220, 270)).at(50, 100)) + 26;
    for (x, heading) in [(50, "Features"), (310, "Every month")] {
        let y = sheet.put(Piece::text(heading, 16).bold().at(x, top));
        sheet.put(entries(dice.between(260, 350), 14, dice).at(x, y + 14));
    }
    sheet.put(Piece::text("3", 9).on(Right(545, 800)));
    sheet
}

/// A strip of photographs, ruled off from one column.
pub(crate) fn mariner(dice: &mut Dice) -> Sheet {
    let mut sheet = Sheet::a4();
    let mut y = 30;
    for _ in 0..3 {
        y = sheet.put(Piece::shape(Kind::Image, 170, dice.between(170, 225)).at(44, y + 22));
    }
    sheet.put(Piece::shape(Kind::VerLine, 1, 730).at(236, 52));
    sheet.put(Piece::text("The Armchair Mariner", 24).bold().at(260, 54));
    y = sheet.put(issue(dice).at(260, 92));
    for heading in ["Ashore", "Nearly afloat"] {
        y = sheet.put(Piece::text(heading, 15).bold().at(260, y + 34));
        y = sheet.put(entries(dice.between(200, 275), 13, dice).at(260, y + 12));
    }
    sheet
}

/// Three columns between a banner and an advertisement.
pub(crate) fn motion(dice: &mut Dice) -> Sheet {
    let mut sheet = Sheet::a4();
    sheet.put(Piece::shape(Kind::Graphic, 64, 64).at(42, 38));
    sheet.put(Piece::text("Perpetual Motion Weekly", 28).bold().at(124, 44));
    sheet.put(issue(dice).at(124, 86));
    sheet.put(Piece::rule(511).at(42, 118));
    for (x, heading) in [(42, "News"), (218, "Workshop"), (394, "Reviews")] {
        let y = sheet.put(Piece::text(heading, 14).bold().at(x, 140));
        sheet.put(entries(dice.between(300, 420), 10, dice).at(x, y + 12));
    }
    let (width, height) = (dice.pick(&[335, 511, 511]), dice.between(150, 180));
    sheet.put(Piece::shape(Kind::Image, width, height).at(42, 796 - height));
    sheet
}

/// A learned journal: one list between two rules, and no picture.
pub(crate) fn journal(dice: &mut Dice) -> Sheet {
    let mut sheet = Sheet::a4();
    sheet.put(Piece::text("Annals of Unlikely Results", 24).bold().on(Centre(297, 72)));
    sheet.put(issue(dice).on(Centre(297, 112)));
    sheet.put(Piece::rule(415).at(90, 142));
    let mut y = sheet.put(Piece::text("CONTENTS", 13).bold().on(Centre(297, 170)));
    for _ in 0..dice.between(2, 3) {
        y = sheet.put(entries(dice.between(120, 160), 12, dice).at(190, y + 18));
    }
    sheet.put(Piece::rule(415).at(90, 750));
    sheet.put(Piece::text("Published quarterly by the Society for Wishful Thinking", 9).on(Centre(297, 764)));
    sheet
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
