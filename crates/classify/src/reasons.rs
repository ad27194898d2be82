//! What decided, in sentences for a reader who knows no logic.

use crate::given::Support;
use crate::ledger::{Cause, Figure, Source};
use crate::{Explanation, Given, Ledger, Term};

impl Explanation {
    /// What decided, in whole sentences. "It" is the value that leads, which a threshold may have withheld.
    pub fn reason(&self) -> String {
        self.ledger().map_or_else(|| self.reason_of_covering().to_owned(), Ledger::reason)
    }

    fn reason_of_covering(&self) -> &'static str {
        match self.decision.clause() {
            None if self.withheld.is_some() => "No rule matches well enough to reach the threshold.",
            None => "No rule matches.",
            Some(_) if self.tie => {
                "A rule for the second matches as well, and is as reliable. It is a tie, which goes to the first value \
                 by name."
            }
            Some(_) if self.is_won_by_precision() => {
                "A rule for the second matches as well, but its count of right and wrong makes it the less reliable."
            }
            Some(_) if self.decision.score() < 1.0 => "No rule matches in full, and one of its own comes nearest.",
            Some(_) => "One of its rules matches in full, and none for another value does.",
        }
    }

    /// Whether a covering clause for the runner-up matched as well as the one that decided.
    pub(crate) fn is_won_by_precision(&self) -> bool {
        self.decision.clause().is_some() && self.runner_up().is_some_and(|(_, score)| score == self.decision.score())
    }
}

impl Ledger {
    /// Why the leader leads, and what else a reader needs to check the sums, in whole sentences.
    pub fn reason(&self) -> String {
        let mut reason = match self.won_by {
            Cause::NoRival => "The model can give no other value.",
            Cause::Tie => "It is a tie, which goes to the first value by name.",
            Cause::Favour => {
                "Favour puts it ahead, though it is not the likeliest. That is a bonus which keeps rare values from \
                 being overlooked, and it counts for the choice but not for the probability."
            }
            Cause::Counts => {
                "The counts put it ahead, and its rules alone would not. The model knows how many of each value a page \
                 or an example tends to have, and how many others on this one already seem to have it."
            }
            Cause::Clauses => "Its start and its rules give it the most points.",
            Cause::Start => "No rule speaks for it here. It has the highest start, so it is the default.",
            Cause::FaintMatches => "No rule for it comes near to matching, but faint matches put it ahead.",
            Cause::VotesAgainstOthers => "No rule speaks for it here, but rules count against its rivals.",
        }
        .to_owned();
        let looks_level = self.runner_up.as_ref().is_some_and(|second| second.total == self.leader.total);
        if looks_level && self.won_by != Cause::Tie {
            reason += &format!(" Its lead is less than {}.", Figure { units: 1.0, decimals: self.decimals });
        }
        if self.withheld {
            reason += " Its probability is under the threshold, so it is withheld.";
        }
        if self.temperature != 1.0 {
            reason += &format!(" Starts and weights are shown divided by the temperature, {}.", self.temperature);
        }
        reason
    }
}

impl Given {
    /// How far the rules speak for it, in a sentence.
    pub fn reason(&self) -> &'static str {
        match self.support {
            Support::Unknown => "The model does not know this value, and never gives it.",
            Support::NoClause => "The model has no rule for it.",
            Support::NoneHolds => "None of its rules matches in full.",
            Support::SomeHold => "At least one of its rules matches, but that is not enough.",
        }
    }
}

impl Term {
    /// What its points are for, in a few words, where its name does not say.
    pub fn meaning(&self) -> Option<&'static str> {
        match self.source {
            Source::Start => Some("before any rule"),
            Source::FaintMatches => Some("of rules that miss by far"),
            Source::Counts => Some("for how many are expected"),
            Source::Favour => Some("for how rare it is"),
            Source::Clause { .. } | Source::CutShort | Source::Rounding => None,
        }
    }
}
