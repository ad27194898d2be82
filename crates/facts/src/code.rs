//! Every value is coded as one `f64`: a number as itself, and a symbol as its position in its domain.
//!
//! The leaves of a tree node are neighbours, so each kind of literal comes down to ranges of codes. A symbol that its
//! domain lacks has a negative code. An absent or uncertain value is a NaN, which no range holds.

use indubi_logic::{Descriptor, Value};

/// No fact.
pub const ABSENT: f64 = f64::NAN;
/// `false`.
pub const FALSE: f64 = 0.0;
/// `true`.
pub const TRUE: f64 = 1.0;
/// [`Value::none`], in a domain that does not list it.
pub(crate) const NONE: f64 = -1.0;

/// An uncertain value carries its number among those of its example in the bits under this tag.
const UNCERTAIN_TAG: u64 = 0x7ff9 << 48;

/// The code that a value has in every example. `None` unless it is a number that the descriptor may have, or one of
/// its domain's leaves; [`Facts::encode`](crate::Facts::encode) takes the others.
#[inline]
pub fn of(descriptor: &Descriptor, value: &Value) -> Option<f64> {
    let domain = descriptor.domain();
    match *value {
        // Adding 0 turns -0 into 0.
        Value::Number(number) if domain.is_numeric() => descriptor.check_value(value).is_ok().then_some(number + 0.0),
        _ => domain.positions(value).filter(|leaves| leaves.len() == 1).map(|leaves| leaves.start as f64),
    }
}

pub(crate) fn is_absent(code: f64) -> bool {
    code.to_bits() == ABSENT.to_bits()
}

pub(crate) fn uncertain(index: usize) -> f64 {
    f64::from_bits(UNCERTAIN_TAG | index as u64)
}

pub(crate) fn as_uncertain(code: f64) -> Option<usize> {
    (code.to_bits() >> 48 == UNCERTAIN_TAG >> 48).then(|| (code.to_bits() ^ UNCERTAIN_TAG) as usize)
}

/// The code of an example's symbol with this number, among those that their domains lack.
pub(crate) fn unlisted(index: usize) -> f64 {
    NONE - 1.0 - index as f64
}

pub(crate) fn as_unlisted(code: f64) -> Option<usize> {
    (code < NONE).then_some((NONE - 1.0 - code) as usize)
}
