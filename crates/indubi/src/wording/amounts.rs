//! Numbers and their intervals in words.

use super::either;
use indubi_logic::{Reference, Value};
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::RangeBounds;

/// The gap that is measured to a neighbour that is not there.
const NO_NEIGHBOUR: f64 = 1000.0;
const ANY: Span = Span { low: Unbounded, high: Unbounded };

/// An interval of numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub low: Bound<f64>,
    pub high: Bound<f64>,
}

/// The words for a distance that has a direction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub positive: &'static str,
    pub negative: &'static str,
    pub zero: &'static str,
    /// What the distance is a share of.
    pub whole: &'static str,
}

/// The whole numbers of a span, for a measure that has a least value.
struct Wholes {
    first: f64,
    last: Option<f64>,
}

/// Without the error that binary arithmetic leaves in the last digits.
pub(super) fn plain(number: f64) -> String {
    Value::from(format!("{number:.11e}").parse().unwrap_or(number) + 0.0).to_string()
}

pub(super) fn percent(number: f64) -> String {
    format!("{}%", plain(number))
}

/// Thousandths, as a percentage.
pub(super) fn share(thousandths: f64) -> String {
    percent(thousandths / 10.0)
}

fn ordinal(place: f64) -> String {
    let ending = match (place as u64 % 100, place as u64 % 10) {
        _ if place == 1.0 => return "first".to_owned(),
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{}{ending}", plain(place))
}

fn number_at(bound: Bound<f64>) -> Option<f64> {
    if let Included(number) | Excluded(number) = bound { Some(number) } else { None }
}

impl Span {
    /// The intervals that a reference accepts, if it names only numbers.
    pub fn all_of(reference: &Reference) -> Option<Vec<Self>> {
        let span = |low, high| Some(vec![Self { low, high }]);
        let only = |value: &Value| value.as_number().map(|it| Self { low: Included(it), high: Included(it) });
        match reference {
            Reference::Between(low, high) => span(Included(low.as_number()?), Included(high.as_number()?)),
            Reference::Below(end) => span(Unbounded, Excluded(end.as_number()?)),
            Reference::AtMost(end) => span(Unbounded, Included(end.as_number()?)),
            Reference::Above(end) => span(Excluded(end.as_number()?), Unbounded),
            Reference::AtLeast(end) => span(Included(end.as_number()?), Unbounded),
            listed => listed.values().map(only).collect(),
        }
    }

    /// As in "at most 20%", where `spell` gives each number.
    pub fn amount(self, spell: impl Fn(f64) -> String) -> String {
        match (self.low, self.high) {
            (Unbounded, Unbounded) => "any amount".to_owned(),
            (Included(low), Included(high)) if low == high => spell(low),
            (Included(low), Included(high)) => format!("between {} and {}", spell(low), spell(high)),
            (Included(low), Unbounded) => format!("at least {}", spell(low)),
            (Excluded(low), Unbounded) => format!("more than {}", spell(low)),
            (Unbounded, Included(high)) => format!("at most {}", spell(high)),
            (Unbounded, Excluded(high)) => format!("less than {}", spell(high)),
            (low, high) => {
                let ends = [Self { low, high: Unbounded }, Self { low: Unbounded, high }];
                ends.map(|end| end.amount(&spell as &dyn Fn(f64) -> String)).join(" and ")
            }
        }
    }

    /// As in "no words" or "at most 3 words".
    pub fn count(self, noun: &str) -> String {
        let of = |count: f64| format!("{} {noun}{}", plain(count), if count == 1.0 { "" } else { "s" });
        match self.wholes(0.0) {
            None => format!("{} {noun}s", self.amount(plain)),
            Some(Wholes { last: Some(0.0), .. }) => format!("no {noun}s"),
            Some(Wholes { first: 0.0, last: None }) => format!("any number of {noun}s"),
            Some(Wholes { first, last: None }) => format!("at least {}", of(first)),
            Some(Wholes { first, last: Some(last) }) if first == last => format!("exactly {}", of(last)),
            Some(Wholes { first: 0.0, last: Some(last) }) => format!("at most {}", of(last)),
            Some(Wholes { first, last: Some(last) }) => format!("{} to {}", plain(first), of(last)),
        }
    }

    /// As in "the first" or "among the first 3".
    pub fn rank(self) -> String {
        match self.wholes(1.0) {
            None => format!("in a place numbered {}", self.amount(plain)),
            Some(Wholes { first: 1.0, last: None }) => "in any place".to_owned(),
            Some(Wholes { first: 2.0, last: None }) => "not the first".to_owned(),
            Some(Wholes { first, last: None }) => format!("not among the first {}", plain(first - 1.0)),
            Some(Wholes { first, last: Some(last) }) if first == last => format!("the {}", ordinal(last)),
            Some(Wholes { first: 1.0, last: Some(last) }) => format!("among the first {}", plain(last)),
            Some(Wholes { first, last: Some(last) }) => format!("the {} to {}", ordinal(first), ordinal(last)),
        }
    }

    /// As in "at least 68% of the page's height above", which a place follows. No number is negative.
    pub fn offset(self, axis: Axis) -> String {
        let Axis { positive, negative, zero, whole } = axis;
        let far = |span: Self, direction: &str| format!("{} of {whole} {direction}", span.amount(share));
        let anywhere = |direction: &str| match self.contains(0.0) {
            true => format!("{zero} or {direction}"),
            false => direction.to_owned(),
        };
        match (self.past_zero(), self.mirrored().past_zero()) {
            (None, None) => zero.to_owned(),
            (Some(ANY), None) => anywhere(positive),
            (None, Some(ANY)) => anywhere(negative),
            (Some(forth), None) => far(forth, positive),
            (None, Some(back)) => far(back, negative),
            (Some(ANY), Some(back)) => format!("{positive}, or {},", far(back, negative)),
            (Some(forth), Some(ANY)) => format!("{negative}, or {},", far(forth, positive)),
            (Some(forth), Some(back)) => format!("{}, or {},", far(forth, positive), far(back, negative)),
        }
    }

    /// A statement about the gap to the nearest block on a `side` of A, such as "above A".
    pub fn gap(self, side: &str, whole: &str) -> String {
        let (nothing, may_be_none) = (format!("there is no block {side}"), self.contains(NO_NEIGHBOUR));
        if number_at(self.low).is_some_and(|low| low >= NO_NEIGHBOUR) && may_be_none {
            return nothing;
        }
        // Every true gap is under that one.
        let is_open = number_at(self.high).is_some_and(|high| high >= NO_NEIGHBOUR);
        let gaps = if is_open { Self { high: Unbounded, ..self } } else { self };
        match (gaps != ANY, may_be_none) {
            (false, true) => format!("there may or may not be a block {side}"),
            (false, false) => format!("there is a block {side}"),
            (true, true) => format!("{nothing}, or the nearest {}", gaps.spacing(whole)),
            (true, false) => format!("the nearest block {side} {}", gaps.spacing(whole)),
        }
    }

    /// As in "is at most 2% of the page's height away". A negative gap is an overlap with A.
    pub fn spacing(self, whole: &str) -> String {
        let by = |span: Self| format!("{} of {whole}", span.amount(share));
        let touches = self.contains(0.0);
        match (self.past_zero(), self.mirrored().past_zero()) {
            (None, None) => "touches A".to_owned(),
            (None, Some(ANY)) => if touches { "touches or overlaps A" } else { "overlaps A" }.to_owned(),
            (Some(ANY), None) => if touches { "does not overlap A" } else { "does not touch A" }.to_owned(),
            (None, Some(overlap)) => format!("overlaps A by {}", by(overlap)),
            (Some(ANY), Some(overlap)) => format!("overlaps A by {}, if at all", by(overlap)),
            (Some(apart), None | Some(ANY)) => format!("is {} away", by(apart)),
            (Some(apart), Some(overlap)) => format!("is {} away, or overlaps A by {}", by(apart), by(overlap)),
        }
    }

    fn contains(self, number: f64) -> bool {
        (self.low, self.high).contains(&number)
    }

    fn mirrored(self) -> Self {
        Self { low: self.high.map(|it| -it), high: self.low.map(|it| -it) }
    }

    /// Its positive part, if it has one. That has no lower bound if it starts at zero.
    fn past_zero(self) -> Option<Self> {
        let low = if number_at(self.low).is_some_and(|low| low > 0.0) { self.low } else { Unbounded };
        number_at(self.high).is_none_or(|high| high > 0.0).then_some(Self { low, high: self.high })
    }

    /// `None` if it has none from `least` on.
    fn wholes(self, least: f64) -> Option<Wholes> {
        let first = match self.low {
            Included(low) => low.ceil().max(least),
            Excluded(low) => (low.floor() + 1.0).max(least),
            Unbounded => least,
        };
        let last = match self.high {
            Included(high) => Some(high.floor()),
            Excluded(high) => Some(high.ceil() - 1.0),
            Unbounded => None,
        };
        last.is_none_or(|last| last >= first).then_some(Wholes { first, last })
    }
}

/// What a reference accepts, where `spell` gives each value.
pub(super) fn accepted(reference: &Reference, spell: impl Fn(&Value) -> String) -> String {
    match reference {
        Reference::Between(low, high) => format!("between {} and {}", spell(low), spell(high)),
        Reference::Below(end) => format!("less than {}", spell(end)),
        Reference::AtMost(end) => format!("at most {}", spell(end)),
        Reference::Above(end) => format!("more than {}", spell(end)),
        Reference::AtLeast(end) => format!("at least {}", spell(end)),
        listed => either(listed.values().map(spell)),
    }
}
