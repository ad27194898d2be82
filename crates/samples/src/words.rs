//! Invented firms, places and prose.

use crate::dice::Dice;

pub(crate) const FIRMS: &[&str] = &[
    "Chocolate Fireguards Ltd",
    "Left-Handed Ladders plc",
    "The Invisible Ink Works",
    "Dry Water Bottlers",
    "Tartan Paint Supplies",
    "Skyhook Hire & Sales",
    "Silent Doorbells Ltd",
    "Elbow Grease Refiners",
    "Glass Hammer Tools",
    "Indoor Sundials Ltd",
];

pub(crate) const DEPARTMENTS: &[&str] =
    &["Accounts", "Purchasing", "Goods Inward", "Customer Service", "Sales Office", "Dispatch", "Head Office"];

pub(crate) const TOWNS: &[&str] =
    &["Little Figment", "Nowhere Magna", "Upper Pretence", "Fable-on-Sea", "Great Hearsay", "Whimsy Cross"];

const STREETS: &[&str] =
    &["Supposition Street", "Daydream Lane", "Mirage Road", "Tall Story Wharf", "Riddle Row", "Conjecture Square"];

const MONTHS: &[&str] = &[
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

const SENTENCES: &[&str] = &[
    "Thank you for your enquiry, which reached us at the end of last week.",
    "We have now examined the samples and find them in good order.",
    "Our prices for the coming season are set out in the enclosed list.",
    "The goods will leave our works within ten days of your confirmation.",
    "We regret that the larger size is out of stock until the spring.",
    "Carriage is paid on all orders of twelve cases or more.",
    "Our records show that the last invoice has not yet been settled.",
    "Should any item arrive damaged, we shall replace it without charge.",
    "A member of our staff will be in your district next month and would be glad to call.",
    "Please quote our reference in any reply.",
    "The terms agreed at our last meeting remain unchanged.",
    "We apologise for the delay, which was caused by repairs to the warehouse roof.",
    "A credit note for the difference will follow under separate cover.",
    "Kindly sign both copies of the agreement and return one to this office.",
    "The new model is lighter than the old, and needs oiling only once a year.",
    "We value your custom and hope to serve you for many years to come.",
    "Our offices will be closed for stocktaking during the first week of the quarter.",
    "If these arrangements do not suit you, do let us know as soon as you can.",
];

const OPENINGS: &[&str] =
    &["A year of", "In praise of", "The trouble with", "Notes on", "Beyond", "Living with", "Mending", "Who needs"];

const TOPICS: &[&str] =
    &["fog", "old maps", "small engines", "tides", "moss", "rope", "pendulums", "night trains", "salt", "magnets"];

pub(crate) fn date(dice: &mut Dice) -> String {
    let (day, month, year) = (dice.between(1, 28), dice.below(12) + 1, dice.between(1991, 1997));
    let name = MONTHS[month - 1];
    match dice.below(7) {
        0 | 1 => format!("{day} {name} {year}"),
        2 => format!("{name} {day}, {year}"),
        3 => format!("{day:02}/{month:02}/{year}"),
        4 => format!("{day}.{month}.{}", year % 100),
        5 => format!("{year}-{month:02}-{day:02}"),
        _ => format!("{day} {} {year}", &name[..3]),
    }
}

/// A file or order number.
pub(crate) fn code(dice: &mut Dice) -> String {
    let (office, number) = (dice.pick(&["ACC", "EX", "PO", "SL", "QT", "DN"]), dice.between(10, 9999));
    match dice.below(3) {
        0 => format!("{office}/{number}"),
        1 => format!("{office}-{number:04}-{}", dice.pick(&['A', 'B', 'K'])),
        _ => format!("{number}/{}", dice.between(91, 97)),
    }
}

pub(crate) fn street(dice: &mut Dice) -> String {
    format!("{} {}", dice.between(1, 120), dice.pick(STREETS))
}

/// Three to five lines.
pub(crate) fn address(dice: &mut Dice) -> String {
    let department = if dice.chance(50) { format!("{}\n", dice.pick(DEPARTMENTS)) } else { String::new() };
    let (firm, street, town) = (dice.pick(FIRMS), street(dice), dice.pick(TOWNS));
    let gap = dice.pick(&[' ', ' ', '\n']);
    format!("{department}{firm}\n{street}\n{town}{gap}ZZ{} {}ZZ", dice.between(1, 20), dice.between(1, 9))
}

/// All sentences in random order, for a page to draw on without repeating itself.
pub(crate) fn sentences(dice: &mut Dice) -> Vec<&'static str> {
    let mut sentences = SENTENCES.to_vec();
    dice.shuffle(&mut sentences);
    sentences
}

/// The title of an article.
pub(crate) fn headline(dice: &mut Dice) -> String {
    format!("{} {}", dice.pick(OPENINGS), dice.pick(TOPICS))
}
