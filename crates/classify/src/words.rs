//! An explanation in words. Nothing here is worked out: it all comes from the structure.

use crate::explanation::Atom;
use crate::{ClauseMatch, Explanation, LiteralMatch};
use indubi_logic::{Reference, Value};
use std::fmt::{self, Display, Formatter};

/// The most values that are listed for one literal.
const MOST_SEEN: usize = 6;

fn value(value: &Value) -> String {
    if value.is_none() { "none".to_owned() } else { value.to_string() }
}

fn reference(reference: &Reference) -> String {
    match reference {
        Reference::Between(low, high) => format!("{low} to {high}"),
        Reference::Below(end) => format!("less than {end}"),
        Reference::AtMost(end) => format!("at most {end}"),
        Reference::Above(end) => format!("more than {end}"),
        Reference::AtLeast(end) => format!("at least {end}"),
        listed => listed.values().map(value).collect::<Vec<_>>().join(" or "),
    }
}

impl Display for Atom {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.descriptor)?;
        if self.objects.is_empty() { Ok(()) } else { write!(f, "({})", self.objects.join(", ")) }
    }
}

/// As in "width(b2) is 63, the rule wants 30 to 60 (off by 3)".
impl Display for LiteralMatch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { atom, wanted, seen, .. } = self;
        if self.holds() && seen.contains(wanted) && !wanted.is_interval() {
            return write!(f, "{atom} is {}", reference(wanted));
        }
        let seen: Vec<String> = seen.iter().take(MOST_SEEN).map(reference).collect();
        let seen = if seen.is_empty() { "absent".to_owned() } else { seen.join(" and ") };
        write!(f, "{atom} is {seen}, the rule wants {}", reference(wanted))?;
        match self.distance {
            Some(gap) if gap > 0.0 => write!(f, " (off by {})", Value::from(gap)),
            _ => Ok(()),
        }
    }
}

impl Display for ClauseMatch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} for {}", self.name, value(&self.value))?;
        if let Some(vote) = self.vote.filter(|&vote| vote != 0.0) {
            write!(f, ", adds {vote:.2}")?;
        }
        if self.score < 1.0 {
            write!(f, ", matches {:.3}", self.score)?;
        }
        for (index, (variable, object)) in self.bindings().enumerate() {
            write!(f, "{} {variable} = {object}", if index == 0 { ", with" } else { "," })?;
        }
        for literal in &self.literals {
            write!(f, "\n    {} {literal}", if literal.holds() { "ok  " } else { "MISS" })?;
        }
        Ok(())
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let score = self.decision.score();
        write!(f, "{} = {}", self.subject, value(self.decision.value()))?;
        match self.withheld {
            Some(threshold) => write!(f, ": the best score, {score:.3}, is under the threshold of {threshold}")?,
            None if score == 0.0 => write!(f, ": no clause matches")?,
            None => write!(f, ", score {score:.3}")?,
        }
        if self.decision.is_cut_short() {
            write!(f, "\n  matching met its budget of steps, so a clause may have been missed")?;
        }
        for clause in &self.fired {
            write!(f, "\n  fired: {clause}")?;
        }
        if let Some((second, score)) = &self.runner_up {
            let tie = if self.tie { "; a tie, broken by name" } else { "" };
            write!(f, "\n  runner-up: {}, score {score:.3}{tie}", value(second))?;
        }
        self.nearest_miss.iter().try_for_each(|clause| write!(f, "\n  nearest miss: {clause}"))
    }
}
