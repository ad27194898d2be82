use crate::dice::{Dice, Series};
use crate::draft::Spot::{Centre, Right};
use crate::draft::{Draft, Piece, wrap};
use crate::letterhead::LETTERHEADS;
use crate::noise::Noise;
use crate::{form, letter, magazine, words};
use indubi_layout::{Kind, Label, Page};

const NOISE: Noise = Noise { missing: 6, split: 12, merged: 20, strays: 2 };

const PAGES_A_CLASS: usize = 8;

type Layout = fn(&mut Dice) -> Draft;

/// Each class, how many of its pages are for testing (as in the paper's second table), and their layouts in turn.
const CLASSES: [(&str, usize, &[Layout]); 9] = [
    ("teapot_letter", 2, &[firm::<0>]),
    ("assurance_letter", 2, &[firm::<1>]),
    ("cycle_letter", 2, &[firm::<2>]),
    ("clock_letter", 2, &[firm::<3>]),
    ("gardens_index", 3, &[magazine::gardens]),
    ("mariner_index", 3, &[magazine::mariner]),
    ("motion_index", 3, &[magazine::motion]),
    ("annals_index", 3, &[magazine::journal]),
    ("", 2, &[firm::<4>, article, invoice, poster, short_form, firm::<5>, article, poster]),
];

/// The 72 pages of an experiment like that of 1991: 50 to train on, and 22 to test.
///
/// There are eight letters from each of four firms, eight indexes from each of four magazines, and eight rejects,
/// whose class is empty. One reject to test is a letter from a firm that training never saw. Blocks are displaced,
/// split, merged, missing and stray, and have no labels. The pages' names and order do not tell their classes.
pub fn office(seed: u64) -> (Vec<Page>, Vec<Page>) {
    let mut plan = Vec::new();
    for (class, tests, layouts) in CLASSES {
        let pages = layouts.iter().cycle().take(PAGES_A_CLASS).enumerate();
        plan.extend(pages.map(|(at, layout)| (class, layout, at < tests)));
    }
    Dice::new(Series::Office, 0, seed).shuffle(&mut plan);

    let (mut train, mut test) = (Vec::new(), Vec::new());
    for ((class, layout, is_test), number) in plan.into_iter().zip(1..) {
        let dice = &mut Dice::new(Series::Office, number, seed);
        let page = scanned(layout(dice), &NOISE, number, dice);
        if is_test { &mut test } else { &mut train }.push(page.with_class(class));
    }
    (train, test)
}

/// `count` pages of the nine classes of [`office`] in turn, with `noise_percent` of its noise.
///
/// At 100, 6% of the blocks are lost, 12% of the texts are split and 20% merged where they can be, and a page has up
/// to two stray marks. At 0, a page only lies a little off in the scanner. One seed gives the same layouts under any noise.
pub fn noisy_office(count: usize, noise_percent: u16, seed: u64) -> Vec<Page> {
    let noise = NOISE.scaled(noise_percent);
    let page = |index: usize| {
        let (class, _, layouts) = CLASSES[index % CLASSES.len()];
        let layout = layouts[index / CLASSES.len() % layouts.len()];
        let dice = &mut Dice::new(Series::NoisyOffice, index, seed);
        scanned(layout(dice), &noise, index + 1, dice).with_class(class)
    };
    (0..count).map(page).collect()
}

/// The sheet as it is found on a scan, with no labels on its blocks.
fn scanned(mut draft: Draft, noise: &Noise, number: usize, dice: &mut Dice) -> Page {
    noise.spoil(&mut draft, dice);
    draft.into_page(format!("page-{number:02}"), dice).with_labels(|_, _| Label::Empty)
}

fn firm<const HEAD: usize>(dice: &mut Dice) -> Draft {
    letter::compose(&LETTERHEADS[HEAD], dice)
}

fn short_form(dice: &mut Dice) -> Draft {
    Draft { pieces: form::compose(8, dice).pieces, ..Draft::a4() }
}

/// Two or three columns of prose and pictures.
fn article(dice: &mut Dice) -> Draft {
    let mut draft = Draft::a4();
    let title = Piece::text(words::headline(dice), dice.between(20, 28)).bold();
    let top = draft.put(title.at(50, dice.between(50, 110))) + 10;
    let columns = dice.between(2, 3);
    let width = 515 / columns - 20;
    for column in 0..columns {
        let mut y = top;
        loop {
            let piece = if dice.chance(25) {
                Piece::shape(Kind::Image, width, dice.between(90, 200))
            } else {
                Piece::text(wrap(&words::sentences(dice)[..5 + dice.below(4)].join(" "), 10, width), 10)
            };
            if y + piece.height > 780 {
                break;
            }
            y = draft.put(piece.at(50 + column * (width + 20), y + 16));
        }
    }
    draft
}

fn invoice(dice: &mut Dice) -> Draft {
    let mut draft = Draft::a4();
    let top = dice.between(50, 90);
    draft.put(Piece::text(words::address(dice), 11).at(60, top));
    draft.put(Piece::text("INVOICE", 26).bold().on(Right(535, top)));
    draft.put(Piece::text(format!("{}\n{}", words::code(dice), words::date(dice)), 11).on(Right(535, top + 44)));
    let y = draft.put(Piece::shape(Kind::Table, 475, dice.between(200, 440)).at(60, top + dice.between(110, 170)));
    draft.put(Piece::text(format!("Total {}.00", dice.between(20, 900)), 12).bold().on(Right(535, y + 18)));
    draft.put(Piece::text("Payment is due within thirty days.", 9).at(60, 780));
    draft
}

fn poster(dice: &mut Dice) -> Draft {
    let mut draft = Draft::a4();
    let mut pieces = [
        Piece::text(words::headline(dice), dice.between(26, 32)).bold(),
        Piece::shape(Kind::Image, dice.between(240, 480), dice.between(200, 380)),
        Piece::text(format!("A public lecture\n{}", words::date(dice)), 20),
        Piece::text(format!("Town Hall, {}", dice.pick(words::TOWNS)), 16),
    ];
    dice.shuffle(&mut pieces[..3]);
    let mut y = 30;
    for piece in pieces {
        y = draft.put(piece.on(Centre(297, y + dice.between(30, 70))));
    }
    draft
}
