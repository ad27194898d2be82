//! How the value that a person gave fared, where the rules decided otherwise.

use crate::{Account, ClauseMatch};
use indubi_logic::Value;

/// The value that a head was given, where the rules decide another.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Given {
    pub(crate) value: Value,
    pub(crate) support: Support,
    pub(crate) account: Option<Account>,
    pub(crate) nearest_miss: Option<ClauseMatch>,
}

/// How far the clauses speak for a value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub(crate) enum Support {
    /// The model cannot give it.
    Unknown,
    NoClause,
    NoneHolds,
    SomeHold,
}

impl Given {
    /// The value.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// With weighted clauses, its sum, unless that is one of the two in the [`Ledger`](crate::Ledger).
    pub fn account(&self) -> Option<&Account> {
        self.account.as_ref()
    }

    /// The clause for it that came nearest to matching without doing so.
    pub fn nearest_miss(&self) -> Option<&ClauseMatch> {
        self.nearest_miss.as_ref()
    }
}
