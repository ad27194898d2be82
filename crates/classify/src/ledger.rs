//! A decision by weighted clauses as two sums that a reader can check: the leading value's and the runner-up's.

use crate::probability::TIE;
use crate::{ClauseMatch, Points};
use indubi_logic::{Name, Value};

/// All that decided between the two best values, in round numbers.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Ledger {
    pub(crate) decimals: usize,
    pub(crate) temperature: f64,
    pub(crate) won_by: Cause,
    /// Whether the threshold kept the leader from being given.
    pub(crate) withheld: bool,
    pub(crate) leader: Account,
    pub(crate) runner_up: Option<Account>,
}

/// One value's part of a [`Ledger`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Account {
    pub(crate) value: Value,
    pub(crate) terms: Vec<Term>,
    pub(crate) total: Figure,
}

/// One line of an [`Account`]. `Display` says what the points are for.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Term {
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub(crate) source: Source,
    pub(crate) points: Figure,
}

/// What a term's points are for.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "kind", rename_all = "snake_case"))]
pub(crate) enum Source {
    Start,
    Clause {
        clause: usize,
        name: Name,
    },
    /// The flexible votes that are too small to list.
    FaintMatches,
    /// Deciding and explaining each match the clauses, and a budget of steps may stop one and not the other.
    CutShort,
    Counts,
    Favour,
    Rounding,
}

/// What put the leader ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub(crate) enum Cause {
    NoRival,
    Tie,
    Favour,
    Counts,
    Clauses,
    Start,
    FaintMatches,
    VotesAgainstOthers,
}

/// Points as they are shown. They are kept in whole units of the last decimal, so that sums are exact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(into = "f64"))]
pub(crate) struct Figure {
    pub units: f64,
    pub decimals: usize,
}

/// How one concept's numbers are shown.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    decimals: usize,
    temperature: f64,
}

/// What a ledger is drawn up from.
pub(crate) struct Contest<'a> {
    pub scale: Scale,
    /// Of each value that the model can give.
    pub all: &'a [Points],
    pub leader: &'a Points,
    pub fired: &'a [ClauseMatch],
    pub is_flexible: bool,
    pub is_withheld: bool,
}

impl Figure {
    fn new(points: f64, decimals: usize) -> Self {
        // Adding 0 turns -0 into 0.
        Self { units: (points * units_in_one(decimals)).round() + 0.0, decimals }
    }
}

impl From<Figure> for f64 {
    fn from(figure: Figure) -> Self {
        figure.units / units_in_one(figure.decimals)
    }
}

fn units_in_one(decimals: usize) -> f64 {
    10_f64.powi(decimals as i32)
}

impl Scale {
    /// One decimal if that shows all the biases, weights and favours exactly, and otherwise two.
    pub fn new(biases_and_weights: impl Iterator<Item = f64>, favours: &[f64], temperature: f64) -> Self {
        let mut numbers = biases_and_weights.map(|number| number / temperature).chain(favours.iter().copied());
        let needs_two = numbers.any(|number| (f64::from(Figure::new(number, 1)) - number).abs() > TIE);
        Self { decimals: if needs_two { 2 } else { 1 }, temperature }
    }

    /// The points that a bias or a vote comes to.
    pub fn of_vote(self, vote: f64) -> Figure {
        self.round(vote / self.temperature)
    }

    fn round(self, points: f64) -> Figure {
        Figure::new(points, self.decimals)
    }
}

impl<'a> Contest<'a> {
    pub fn ledger(&self) -> Ledger {
        let won_by = self.cause();
        // The totals of a tie may differ in their last bits, and must not round apart.
        let total_of = |second: &Points| if won_by == Cause::Tie { self.leader.total() } else { second.total() };
        Ledger {
            decimals: self.scale.decimals,
            temperature: self.scale.temperature,
            won_by,
            withheld: self.is_withheld,
            leader: self.account(self.leader, self.leader.total()),
            runner_up: self.runner_up().map(|second| self.account(second, total_of(second))),
        }
    }

    /// The sum of a value that is neither the leader nor the runner-up.
    pub fn further_account(&self, value: &Value) -> Option<Account> {
        let is_second = self.runner_up().is_some_and(|second| second.value == *value);
        let points = self.rivals().find(|points| points.value == *value && !is_second)?;
        Some(self.account(points, points.total()))
    }

    fn rivals(&self) -> impl Iterator<Item = &'a Points> {
        self.all.iter().filter(|points| points.value != self.leader.value)
    }

    fn runner_up(&self) -> Option<&'a Points> {
        self.rivals().reduce(|best, next| if next.total() > best.total() + TIE { next } else { best })
    }

    fn fired_for(&self, value: &Value) -> impl Iterator<Item = &'a ClauseMatch> {
        self.fired.iter().filter(move |clause| clause.value == *value)
    }

    /// Takes away the favour, then the counts, then the votes, until the leader no longer leads.
    fn cause(&self) -> Cause {
        let leads_by =
            |measure: fn(&Points) -> f64| self.rivals().all(|rival| measure(self.leader) > measure(rival) + TIE);
        if self.rivals().next().is_none() {
            Cause::NoRival
        } else if !leads_by(Points::total) {
            Cause::Tie
        } else if !leads_by(|it| it.total() - it.favour) {
            Cause::Favour
        } else if !leads_by(|it| it.total() - it.favour - it.counts) {
            Cause::Counts
        } else if self.fired_for(&self.leader.value).any(|clause| clause.vote > Some(0.0)) {
            Cause::Clauses
        } else if leads_by(Points::start) {
            Cause::Start
        } else if self.leader.votes > 0.0 {
            Cause::FaintMatches
        } else {
            Cause::VotesAgainstOthers
        }
    }

    fn account(&self, points: &Points, total: f64) -> Account {
        let (scale, total) = (self.scale, self.scale.round(total));
        let mut terms = vec![Term { source: Source::Start, points: scale.of_vote(points.start) }];
        let mut unlisted_votes = points.votes;
        for clause in self.fired_for(&points.value) {
            let vote = clause.vote.unwrap_or(0.0);
            let source = Source::Clause { clause: clause.clause, name: clause.name.clone() };
            terms.push(Term { source, points: scale.of_vote(vote) });
            unlisted_votes -= vote;
        }
        let unlisted = if self.is_flexible { Source::FaintMatches } else { Source::CutShort };
        terms.extend(Term::unless_zero(unlisted, scale.of_vote(unlisted_votes)));
        terms.extend(Term::unless_zero(Source::Counts, scale.round(points.counts)));
        terms.extend(Term::unless_zero(Source::Favour, scale.round(points.favour)));

        let shown: f64 = terms.iter().map(|term| term.points.units).sum();
        terms.extend(Term::unless_zero(Source::Rounding, Figure { units: total.units - shown, ..total }));
        Account { value: points.value.clone(), terms, total }
    }
}

impl Ledger {
    /// The value with the most points. It is the one decided, unless the threshold withheld it.
    pub fn leader(&self) -> &Account {
        &self.leader
    }

    /// The value with the next most, if the model can give another. Its total is never above the leader's.
    pub fn runner_up(&self) -> Option<&Account> {
        self.runner_up.as_ref()
    }

    /// The decimals to which all its points are rounded: one if the model's numbers have no more, and otherwise two.
    pub fn decimals(&self) -> usize {
        self.decimals
    }

    /// Whether the threshold kept the leader from being given.
    pub fn is_withheld(&self) -> bool {
        self.withheld
    }
}

impl Account {
    /// The value that it is for.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The start, each clause that fired, and whatever else counted. They add up to the total.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The [total](Points::total) of the value's points, rounded.
    pub fn total(&self) -> f64 {
        self.total.into()
    }
}

impl Term {
    fn unless_zero(source: Source, points: Figure) -> Option<Self> {
        (points.units != 0.0).then_some(Self { source, points })
    }

    /// What it adds, rounded. A start or a vote is already divided by the temperature.
    pub fn points(&self) -> f64 {
        self.points.into()
    }

    /// If it is a clause's vote, that clause's position in the program.
    pub fn clause(&self) -> Option<usize> {
        if let Source::Clause { clause, .. } = self.source { Some(clause) } else { None }
    }
}
