//! The words for what a rule concludes, how rules combine, and what a score is.

use super::amounts::percent;
use super::cast::Cast;
use super::{Wording, quoted};
use indubi_classify::Explanation;
use indubi_layout::Target;
use indubi_logic::{Clause, Concept, Matching, Strategy, Value};

/// The score of a decision, as `apply` gives it, with what it is.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct ScoreWords {
    /// As in "93.6%".
    pub figure: String,
    /// "probability" or "match", after "best" if the score is not that of the decided value.
    pub measure: &'static str,
    /// If a threshold withheld a value: which, in a sentence.
    pub withheld: Option<String>,
}

/// What a concept is decided for, and what it gives.
struct Nouns {
    subject: &'static str,
    value: &'static str,
}

impl Wording {
    /// What a concept is decided for: a page, a block, a line, a pair or a row.
    pub fn subject(&self, concept: &str) -> &'static str {
        self.nouns(concept).subject
    }

    /// What a clause of this concept says, up to the "if" that its [conditions](Self::conditions) follow.
    pub fn conclusion(&self, clause: &Clause, concept: &Concept) -> String {
        let is_weighted = concept.strategy() == Strategy::Weighted;
        let adds = !is_weighted || clause.weight().is_none_or(|weight| weight >= 0.0);
        if let (Some(Target::LINK), [from, to]) = (self.target(clause.head()), clause.head().args()) {
            let cast = Cast::of(clause, self);
            let opening = match (is_weighted, adds == (*clause.value() == true.into())) {
                (true, true) => "It counts for a link",
                (true, false) => "It counts against a link",
                (false, true) => "There is a link",
                (false, false) => "There is no link",
            };
            return format!("{opening} from {} to {} if", cast.name(from), cast.name(to));
        }
        let Nouns { subject, value: noun } = self.nouns(concept.name());
        let (value, verb) = (self.value(concept.name(), clause.value()), if adds { "gains" } else { "loses" });
        match (is_weighted, clause.value().is_none()) {
            (true, true) => format!("A {subject} {verb} points for having {value} if"),
            (true, false) => format!("A {subject} {verb} points for {value} if"),
            (false, true) => format!("A {subject} has {value} if"),
            (false, false) => format!("A {subject} has the {noun} {value} if"),
        }
    }

    /// How the clauses of a concept come to a decision, in a few sentences.
    pub fn method(&self, concept: &Concept) -> String {
        let nouns = self.nouns(concept.name());
        match concept.strategy() {
            Strategy::Weighted => nouns.of_weighing(concept),
            _ => nouns.of_covering(concept),
        }
    }

    /// A decision's score in words.
    pub fn score(&self, why: &Explanation) -> ScoreWords {
        let (score, is_weighted) = (why.decision().score(), why.ledger().is_some());
        // From the three decimals that `apply` shows, so that the two round alike.
        let shown: f64 = format!("{score:.3}").parse().unwrap_or(score);
        let is_nearly_whole = !is_weighted && shown == 1.0 && score < 1.0;
        let figure = if is_nearly_whole { "over 99.9%".to_owned() } else { percent(100.0 * shown) };
        let noun = if is_weighted { "probability" } else { "match" };
        let withheld = why.withheld_value().zip(why.withheld_by()).map(|(value, threshold)| {
            let (value, just) = (self.value(why.concept(), value), if shown >= threshold { "just " } else { "" });
            format!(
                "That is the {noun} of {value}, which is withheld: it is {just}under the threshold of {}.",
                percent(100.0 * threshold)
            )
        });
        let measure = match (is_weighted, withheld.is_some()) {
            (_, false) => noun,
            (true, true) => "best probability",
            (false, true) => "best match",
        };
        ScoreWords { figure, measure, withheld }
    }

    fn value(&self, concept: &str, value: &Value) -> String {
        match self.target_named(concept) {
            Some(Target::LINK) => if *value == true.into() { "a link" } else { "no link" }.to_owned(),
            _ if value.is_none() => format!("no {}", self.nouns(concept).value),
            _ => quoted(&value.text()),
        }
    }

    fn nouns(&self, concept: &str) -> Nouns {
        match self.target_named(concept) {
            Some(Target::CLASS) => Nouns { subject: "page", value: "class" },
            Some(Target::LABEL) => Nouns { subject: "block", value: "label" },
            Some(Target::LINE_LABEL) => Nouns { subject: "line", value: "label" },
            Some(Target::LINK) => Nouns { subject: "pair", value: "answer" },
            _ if self.description.is_some() => Nouns { subject: "block", value: "value" },
            _ => Nouns { subject: "row", value: "value" },
        }
    }
}

impl Nouns {
    fn of_weighing(&self, concept: &Concept) -> String {
        let Self { subject, value } = self;
        let mut text = format!(
            "For a {subject}, each {value} starts with some points, and each of its rules that matches adds its weight."
        );
        if concept.matching() != Matching::Strict {
            text += " A rule that matches in part adds a part of it.";
        }
        if !concept.counts().is_empty() {
            text += &format!(" The counts add or take points, by how many of each {value} a page tends to have.");
        }
        if !concept.favour().is_empty() {
            text += &format!(" Favour adds a bonus for a rare {value}, which does not change its probability.");
        }
        text += &format!(" The {value} with the most points is chosen, and a tie goes to the first by name.");
        text + &self.of_threshold("probability", concept)
    }

    fn of_covering(&self, concept: &Concept) -> String {
        let Self { subject, value } = self;
        let text = format!(
            "A {subject} gets the {value} of a rule that matches it. Of several, the most reliable by its count of right \
             and wrong decides, and a tie goes to the first {value} by name."
        );
        match concept.matching() {
            Matching::Strict => text,
            _ => text + " If none matches in full, the nearest decides." + &self.of_threshold("match", concept),
        }
    }

    fn of_threshold(&self, measure: &str, concept: &Concept) -> String {
        match concept.threshold() {
            0.0 => String::new(),
            threshold => {
                format!(" If its {measure} is under {}, no {} is given.", percent(100.0 * threshold), self.value)
            }
        }
    }
}
