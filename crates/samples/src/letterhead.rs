//! The stationery of six firms, and where their typists put things.

use crate::draft::Spot::{self, Centre, Left, Right};
use indubi_layout::Kind;

pub(crate) struct Letterhead {
    /// The logo's kind, width, height and place.
    pub logo: (Kind, i32, i32, Spot),
    /// The sender's text, font size and place.
    pub sender: (&'static str, i32, Spot),
    /// The y of a rule from margin to margin.
    pub rule: Option<i32>,
    /// Small print, and its place at the foot.
    pub footer: Option<(&'static str, Spot)>,
    pub margins: (i32, i32),
    pub font_size: i32,
    pub receiver: Spot,
    /// Our reference and yours.
    pub references: [Spot; 2],
    pub date: Spot,
    /// The y at which the letter proper starts.
    pub body: i32,
    /// The x of the closing and the signature.
    pub closing: i32,
}

pub(crate) const LETTERHEADS: [Letterhead; 6] = [
    Letterhead {
        logo: (Kind::Graphic, 70, 62, Left(66, 42)),
        sender: ("Unsinkable Teapots Ltd\n4 Kettle Yard\nFable-on-Sea ZZ3 1ZZ\nTelephone 000 4417", 10, Right(530, 48)),
        rule: Some(122),
        footer: Some(("Registered in Nowhere Magna, number 000127", Centre(297, 792))),
        margins: (66, 530),
        font_size: 11,
        receiver: Left(66, 166),
        references: [Left(66, 276), Left(66, 296)],
        date: Right(530, 276),
        body: 344,
        closing: 66,
    },
    Letterhead {
        logo: (Kind::Image, 96, 46, Centre(297, 34)),
        sender: ("CLOUD CUCKOO ASSURANCE, 1 Thin Air Terrace, Upper Pretence", 11, Centre(297, 94)),
        rule: None,
        footer: Some(("Cover against falling skies since 1888\nBranches in no principal town", Centre(297, 780))),
        margins: (78, 518),
        font_size: 11,
        receiver: Left(336, 168),
        references: [Left(78, 182), Left(78, 204)],
        date: Left(336, 280),
        body: 336,
        closing: 336,
    },
    Letterhead {
        logo: (Kind::Graphic, 58, 74, Right(536, 36)),
        sender: ("Square Wheel Cycles\nBumpy Lane Works\nGreat Hearsay ZZ8 4ZZ", 13, Left(60, 46)),
        rule: Some(314),
        footer: None,
        margins: (60, 536),
        font_size: 10,
        receiver: Left(84, 156),
        references: [Left(240, 274), Left(60, 274)],
        date: Left(424, 274),
        body: 352,
        closing: 60,
    },
    Letterhead {
        logo: (Kind::Image, 84, 84, Left(36, 40)),
        sender: ("Backwards Clock Co.\nYesterday House\n12 Widdershins Way\nWhimsy Cross\nZZ5 9ZZ", 9, Left(36, 140)),
        rule: None,
        footer: Some(("Open five to nine\nTelephone 000 3210\nFax 000 3211", Left(36, 760))),
        margins: (170, 540),
        font_size: 10,
        receiver: Left(170, 150),
        references: [Left(170, 250), Left(350, 250)],
        date: Right(540, 96),
        body: 306,
        closing: 170,
    },
    Letterhead {
        logo: (Kind::Graphic, 180, 36, Left(72, 48)),
        sender: ("Moon Cheese Importers, 28 Crater Quay, Little Figment\nTelephone 000 2828", 9, Centre(297, 778)),
        rule: Some(766),
        footer: None,
        margins: (72, 524),
        font_size: 12,
        receiver: Left(322, 136),
        references: [Left(72, 266), Left(72, 244)],
        date: Left(72, 148),
        body: 322,
        closing: 322,
    },
    Letterhead {
        logo: (Kind::Graphic, 48, 48, Left(70, 44)),
        sender: ("Flying Pig Air Freight\nHangar 9, Nowhere Magna ZZ1 7ZZ", 14, Left(134, 52)),
        rule: Some(106),
        footer: Some(("All goods are carried at the owner's risk", Left(70, 796))),
        margins: (70, 526),
        font_size: 11,
        receiver: Left(70, 204),
        references: [Left(384, 166), Left(384, 188)],
        date: Left(384, 144),
        body: 330,
        closing: 70,
    },
];
