use crate::dice::{Dice, Series};
use crate::draft::{A4, Draft, Piece};
use crate::words;
use indubi_layout::Page;

/// Keeps a form well within the blocks that a page may have.
const MAX_FIELDS: usize = 10_000;

const MARGIN: i32 = 40;

const TITLES: &[&str] = &["Request for supplies", "Claim for damaged goods", "Application for credit", "Visit report"];

const HEADERS: &[&str] = &["Customer", "Delivery", "Payment", "Order details", "For office use", "Other information"];

const NOTES: &[&str] = &["Please print", "See overleaf", "Note:", "Office copy", "Account", "Tick if urgent"];

/// Each of these may be a question or an answer.
const TERMS: &[&str] = &[
    "Account",
    "Branch",
    "Carrier",
    "Contract",
    "Deposit",
    "Delivery address",
    "Department",
    "Invoice",
    "Order number",
    "Purchase order",
    "Service",
    "Supplier",
    "Warehouse",
];

/// A filled-in form with `fields` questions (at most 10,000) and about twice as many blocks, of no class.
///
/// Its blocks are labelled `header`, `question` and `answer`, and a few notes not at all. An answer lies beside or
/// under its question, or is missing. Many answers read like questions and many questions lack a colon, so that the
/// label of a neighbour is often the best clue. The page grows in both directions to hold the fields.
pub fn form(index: usize, fields: usize, seed: u64) -> Page {
    let dice = &mut Dice::new(Series::Forms, index, seed);
    compose(fields.min(MAX_FIELDS), dice).into_page(format!("form-{:02}", index as u128 + 1), dice)
}

/// A large form is several panels side by side, each as wide as A4, so that it keeps the shape of a page.
pub(crate) fn compose(fields: usize, dice: &mut Dice) -> Draft {
    let mut draft = Draft::a4();
    let size = dice.between(9, 10);
    let title = Piece::text(dice.pick(TITLES), dice.between(14, 18)).bold().label("header");
    let top = draft.put(title.at(MARGIN, dice.between(36, 56)));
    let panels = (fields / 40).isqrt().max(1);
    let mut bottom = top;
    let mut next_header = dice.below(HEADERS.len());
    for panel in 0..panels {
        let (left, mut y) = (panel as i32 * A4.0 + MARGIN, top);
        let mut remaining = (fields + panel) / panels;
        while remaining > 0 {
            let count = remaining.min(5 + dice.below(9));
            let header = Piece::text(HEADERS[next_header % HEADERS.len()], size + dice.between(0, 2));
            y = draft.put(header.bold().label("header").at(left, y + dice.between(20, 28)));
            y = rows(&mut draft, count, (left, y), size, dice);
            next_header += 1;
            remaining -= count;
        }
        bottom = bottom.max(y);
    }
    draft.size = (panels as i32 * A4.0, (bottom + MARGIN).max(A4.1 / 2));
    draft
}

/// Rows of two or three cells, each a field or a note. Gives their bottom edge.
fn rows(draft: &mut Draft, mut fields: usize, (left, top): (i32, i32), size: i32, dice: &mut Dice) -> i32 {
    let mut bottom = top;
    let percent_under = dice.pick(&[10, 30, 90]);
    while fields > 0 {
        let (y, cells) = (bottom + dice.between(9, 14), dice.between(2, 3));
        let width = (A4.0 - 2 * MARGIN) / cells;
        for cell in 0..cells {
            let x = left + cell * width + if cell > 0 { dice.between(0, 16) } else { 0 };
            if dice.chance(5) {
                bottom = bottom.max(draft.put(Piece::text(dice.pick(NOTES), size - dice.between(0, 1)).at(x, y)));
            } else if fields > 0 {
                fields -= 1;
                let (question, answer) = field(size, dice);
                let question = question.at(x, y);
                let beside = answer.clone().at(question.right() + dice.between(6, 30), y + dice.wobble(1));
                let under = answer.at(x + dice.between(0, 6), question.bottom() + dice.between(4, 8));
                let fits = beside.right() < left + (cell + 1) * width - 8;
                bottom = bottom.max(draft.put(question));
                if !dice.chance(14) {
                    bottom = bottom.max(draft.put(if fits && !dice.chance(percent_under) { beside } else { under }));
                }
            }
        }
    }
    bottom
}

/// A question and its answer.
fn field(size: i32, dice: &mut Dice) -> (Piece, Piece) {
    let (questions, answer): (&[&str], String) = match dice.below(12) {
        0 => (&["Date", "Date required", "Valid until"], words::date(dice)),
        1 => (&["Reference", "Order number", "Account"], words::code(dice)),
        2 => (&["Company", "Supplier", "Carrier"], dice.pick(words::FIRMS).to_owned()),
        3 => (&["Town", "Branch", "Warehouse"], dice.pick(words::TOWNS).to_owned()),
        4 => (&["Quantity", "Weight in kg", "Deposit"], dice.between(1, 500).to_string()),
        5 => (&["Street", "Delivery address"], words::street(dice)),
        6 => (&["Department", "Send to"], dice.pick(words::DEPARTMENTS).to_owned()),
        _ => (TERMS, dice.pick(TERMS).to_owned()),
    };
    let question = format!("{}{}", dice.pick(questions), dice.pick(&[":", ""]));
    (Piece::text(question, size).label("question"), Piece::text(answer, size).label("answer"))
}
