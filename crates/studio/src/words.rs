//! The conditions of a clause in plain words.

use indubi::layout::Description;
use indubi::logic::{Clause, Literal, Name, Reference, Value};
use indubi::{CLASS, LABEL};

/// A phrase for each literal of the body. The block in the head is "it".
pub fn conditions(clause: &Clause, description: Description) -> Vec<String> {
    let page =
        clause.body().iter().find(|literal| &**literal.descriptor() == "part_of").and_then(|it| it.args().first());
    let subject = clause.head().args().first();
    let called = |variable: &Name| match Some(variable) {
        own if own == subject => "it".to_owned(),
        own if own == page => "the page".to_owned(),
        _ => format!("block {variable}"),
    };
    let condition = |literal: &Literal| {
        let args: Vec<String> = literal.args().iter().map(called).collect();
        match (&*args, phrase(literal, &args, description)) {
            ([other], phrase) if other != "it" => format!("for {other}, {phrase}"),
            (_, phrase) => phrase,
        }
    };
    clause.body().iter().map(condition).collect()
}

fn phrase(literal: &Literal, args: &[String], description: Description) -> String {
    let name = &**literal.descriptor();
    let known =
        description.definitions().find(|it| it.name() == name && it.arity() == args.len()).map(|it| it.meaning());
    let meaning = match (name, known, args) {
        ("part_of", _, [_, block]) => format!("the page has a {block}"),
        (_, Some(meaning), [a, b]) => between(meaning, a, b),
        (_, Some(meaning), _) => meaning.to_owned(),
        (CLASS, ..) => "page's class".to_owned(),
        (LABEL, ..) => "label".to_owned(),
        (_, None, [_, _, ..]) => format!("value of {name} for {}", args.join(" and ")),
        (_, None, _) => format!("value of {name}"),
    };
    match literal.reference() {
        Reference::Is(Value::Bool(true)) if known.is_some() => meaning,
        Reference::Is(Value::Bool(false)) if known.is_some() => denied(&meaning),
        reference => {
            let meaning = meaning.strip_prefix("position of ").unwrap_or(&meaning);
            let (meaning, unit) = meaning.strip_suffix(", in percent").map_or((meaning, ""), |rest| (rest, "%"));
            let is_whole = ["its ", "the ", "one of", "what ", "how "].iter().any(|start| meaning.starts_with(start));
            let (article, pause) = (if is_whole { "" } else { "the " }, if meaning.contains(',') { "," } else { "" });
            format!("{article}{meaning}{pause} is {}{unit}", accepted(reference))
        }
    }
}

/// A relation's meaning with these in the places of A and B.
fn between(meaning: &str, a: &str, b: &str) -> String {
    let word = |word: &str| match word.split_at_checked(1) {
        Some(("A", rest @ ("" | ","))) => format!("{a}{rest}"),
        Some(("B", rest @ ("" | ","))) => format!("{b}{rest}"),
        _ => word.to_owned(),
    };
    meaning.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn denied(statement: &str) -> String {
    match (statement.split_once(" is "), statement.split_once(" has ")) {
        (Some((subject, rest)), _) => format!("{subject} is not {rest}"),
        (_, Some((subject, rest))) => format!("{subject} does not have {rest}"),
        _ => format!("it is not so that {statement}"),
    }
}

fn accepted(reference: &Reference) -> String {
    let value = |value: &Value| match value {
        _ if value.is_none() => "none".to_owned(),
        Value::Symbol(text) => format!("“{text}”"),
        _ => value.to_string(),
    };
    match reference {
        Reference::Between(low, high) => format!("from {} to {}", value(low), value(high)),
        Reference::Below(limit) => format!("under {}", value(limit)),
        Reference::AtMost(limit) => format!("at most {}", value(limit)),
        Reference::Above(limit) => format!("over {}", value(limit)),
        Reference::AtLeast(limit) => format!("at least {}", value(limit)),
        _ => reference.values().map(value).collect::<Vec<_>>().join(" or "),
    }
}

#[cfg(test)]
mod tests {
    fn words(rule: &str) -> Vec<String> {
        super::conditions(&indubi::logic::Program::parse_rules(rule).unwrap().clauses()[0], super::Description::Full)
    }

    #[test]
    fn each_kind_of_literal_reads_as_a_phrase() {
        let rule = "label(X) = date :- top(X) <= 200, span(X) in [10 .. 30], bold(X) = false, has_date(X) = false,
            just_above(Y, X), word(Y) in {dear, sir}, label(Y) = logo, blocks > 3, ink(X) = red, digits(X) >= 5.";
        let phrases = [
            "its top edge is at most 200",
            "the width, in percent of the content's, is from 10 to 30",
            "it is not bold",
            "it does not have a date or a year",
            "block Y is the nearest block above it",
            "for block Y, one of its words is “dear” or “sir”",
            "for block Y, the label is “logo”",
            "the number of blocks on the page is over 3",
            "the value of ink is “red”",
            "the share of digits is at least 5%",
        ];
        assert_eq!(words(rule), phrases);
        assert_eq!(
            words("class = invoice :- part_of(P, X), kind(X) = table."),
            ["the page has a block X", "for block X, what it is made of is “table”"]
        );
    }
}
