//! An explanation in words. Nothing here is worked out: it all comes from the structure.

use crate::explanation::Atom;
use crate::ledger::{Figure, Source};
use crate::{Account, ClauseMatch, Explanation, Given, Inference, Ledger, LiteralMatch, Term};
use indubi_logic::{Reference, Value};
use std::fmt::{self, Display, Formatter};

/// The most values that are listed for one literal.
const MOST_SEEN: usize = 6;
/// The columns that a term's points take, which is enough for -99.99.
const FIGURE_WIDTH: usize = 6;
/// How far a literal is indented under a clause, and under one that is a term of an account.
const UNDER_CLAUSE: usize = 4;
const UNDER_TERM: usize = UNDER_CLAUSE + FIGURE_WIDTH + 2;
/// How many clauses are named on one line, where they are not spelled out.
const NAMES_IN_LINE: usize = 4;
/// How many steps of a derivation take about the room of one clause that is spelled out.
const INFERENCES_A_CLAUSE: usize = 4;

/// What is said of each literal of a match, in place of its own words. One text may have several lines.
type Voice<'a> = &'a dyn Fn(&ClauseMatch) -> Vec<String>;

fn own_words(found: &ClauseMatch) -> Vec<String> {
    found.literals.iter().map(ToString::to_string).collect()
}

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

impl Display for Figure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:.*}", self.decimals, f64::from(*self))
    }
}

impl Figure {
    fn signed(self) -> String {
        format!("{:+.*}", self.decimals, f64::from(self))
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match &self.source {
            Source::Start => "start",
            Source::Clause { name, .. } => name,
            Source::FaintMatches => "faint matches",
            Source::CutShort => "matches cut short",
            Source::Counts => "counts",
            Source::Favour => "favour",
            Source::Rounding => "rounding",
        })
    }
}

impl ClauseMatch {
    /// How well it matches and with which objects, and then a line for each literal.
    fn write_details(&self, f: &mut Formatter<'_>, indent: usize, voice: Voice) -> fmt::Result {
        if !self.holds() {
            write!(f, ", matches in part ({:.3})", self.score)?;
        }
        for (index, (variable, object)) in self.bindings().enumerate() {
            write!(f, "{} {variable} = {object}", if index == 0 { ", with" } else { "," })?;
        }
        for (literal, words) in self.literals.iter().zip(voice(self)) {
            let marks = [if literal.holds() { "ok" } else { "MISS" }].into_iter().chain(std::iter::repeat(""));
            marks.zip(words.lines()).try_for_each(|(mark, line)| write!(f, "\n{:indent$}{mark:4} {line}", ""))?;
        }
        Ok(())
    }

    fn in_voice(&self, voice: Voice) -> impl Display {
        fmt::from_fn(move |f| {
            write!(f, "{} for {}", self.name, value(&self.value))?;
            if let Some(points) = self.points.filter(|points| points.units != 0.0) {
                write!(f, ", adds {points}")?;
            }
            self.write_details(f, UNDER_CLAUSE, voice)
        })
    }

    fn brief(&self) -> String {
        self.points.map_or_else(|| self.name.to_string(), |points| format!("{} {}", self.name, points.signed()))
    }
}

impl Display for ClauseMatch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.in_voice(&own_words).fmt(f)
    }
}

/// As in "ancestor(ann, cy) by ancestor_2, from parent(ann, bo), ancestor(bo, cy)".
impl Display for Inference {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {}, from", self.conclusion, self.name)?;
        for (at, LiteralMatch { atom, seen, .. }) in self.premises.iter().enumerate() {
            write!(f, "{} {atom}", if at == 0 { "" } else { "," })?;
            if *seen != [Reference::Is(true.into())] {
                write!(f, " = {}", seen.iter().take(MOST_SEEN).map(reference).collect::<Vec<_>>().join(" and "))?;
            }
        }
        Ok(())
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.abridged(usize::MAX).fmt(f)
    }
}

impl Explanation {
    /// Its words, with the literals of only the first `in_full` clauses that [fired](Self::fired). The sums stay whole.
    pub fn abridged(&self, in_full: usize) -> impl Display {
        self.reworded(in_full, own_words)
    }

    /// The same, where `voice` gives a text for each literal of a match, of one line or several.
    pub fn reworded(&self, in_full: usize, voice: impl Fn(&ClauseMatch) -> Vec<String>) -> impl Display {
        let (spelled_out, named) = self.fired.split_at(in_full.min(self.fired.len()));
        fmt::from_fn(move |f| {
            self.write_headline(f)?;
            if let Some(ledger) = &self.ledger {
                write_ledger(f, ledger, spelled_out, &voice)?;
            }
            for clause in spelled_out.iter().filter(|clause| !self.is_in_ledger(clause)) {
                write!(f, "\n  fired: {}", clause.in_voice(&voice))?;
            }
            let names: Vec<_> = named.iter().filter(|it| !self.is_in_ledger(it)).map(ClauseMatch::brief).collect();
            let lines: Vec<_> = names.chunks(NAMES_IN_LINE).map(|line| line.join(", ")).collect();
            if !lines.is_empty() {
                write!(f, "\n  also fired: {}", lines.join(",\n              "))?;
            }
            // A long chain says little more after its first links, unless this one decision was asked for.
            let shown = in_full.saturating_mul(INFERENCES_A_CLAUSE).min(self.derivation.len());
            f.write_str(if shown > 0 { "\n  derivation:" } else { "" })?;
            self.derivation[..shown].iter().try_for_each(|inference| write!(f, "\n    {inference}"))?;
            if 0 < shown && shown < self.derivation.len() {
                write!(f, "\n    and {} more steps", self.derivation.len() - shown)?;
            }
            if self.ledger.is_none() {
                self.write_covering_runner_up(f)?;
            }
            if let Some(given) = self.given() {
                write_given(f, given, spelled_out, &voice)?;
            }
            self.telling_miss().iter().try_for_each(|it| write!(f, "\n  nearest miss: {}", it.in_voice(&voice)))
        })
    }

    fn is_in_ledger(&self, clause: &ClauseMatch) -> bool {
        let accounts = self.ledger.iter().flat_map(|ledger| [&ledger.leader].into_iter().chain(&ledger.runner_up));
        accounts.chain(self.given().and_then(Given::account)).any(|account| account.value == clause.value)
    }

    fn write_headline(&self, f: &mut Formatter<'_>) -> fmt::Result {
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
        Ok(())
    }

    fn write_covering_runner_up(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some((second, score)) = &self.runner_up else { return Ok(()) };
        write!(f, "\n  runner-up: {}, score {score:.3}", value(second))?;
        if self.tie {
            f.write_str("; a tie, broken by name")
        } else if self.is_won_by_precision() {
            f.write_str("; its clause is the less precise")
        } else {
            Ok(())
        }
    }
}

fn write_ledger(f: &mut Formatter<'_>, ledger: &Ledger, spelled_out: &[ClauseMatch], voice: Voice) -> fmt::Result {
    write_account(f, if ledger.withheld { "withheld" } else { "chosen" }, &ledger.leader, spelled_out, voice)?;
    write!(f, "\n    {}", ledger.reason())?;
    ledger.runner_up.iter().try_for_each(|second| write_account(f, "runner-up", second, spelled_out, voice))
}

fn write_given(f: &mut Formatter<'_>, given: &Given, spelled_out: &[ClauseMatch], voice: Voice) -> fmt::Result {
    match given.account() {
        Some(account) => write_account(f, "given", account, spelled_out, voice)?,
        None => write!(f, "\n  given: {}", value(given.value()))?,
    }
    write!(f, "\n    {}", given.reason())
}

fn write_account(
    f: &mut Formatter<'_>,
    role: &str,
    account: &Account,
    spelled_out: &[ClauseMatch],
    voice: Voice,
) -> fmt::Result {
    write!(f, "\n  {role}: {}, {} points", value(&account.value), account.total)?;
    for term in &account.terms {
        write!(f, "\n    {:>FIGURE_WIDTH$}  {term}", term.points.signed())?;
        if let Some(clause) = spelled_out.iter().find(|it| Some(it.clause) == term.clause()) {
            clause.write_details(f, UNDER_TERM, voice)?;
        }
    }
    Ok(())
}
