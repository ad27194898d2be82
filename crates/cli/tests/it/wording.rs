//! Rules in plain words: for every descriptor, and held against what the descriptors measure.

use crate::support::Desk;
use indubi::layout::{Block, Definition, Describer, Description, Page, Rect};
use indubi::logic::{Clause, DomainKind, Literal, Program, Reference, Value};
use indubi::{Model, Wording};
use std::collections::BTreeSet;
use std::fmt::Write;

/// A clause that has only this literal, with a head that suits it.
fn clause_of(definition: &Definition, reference: Reference) -> Clause {
    let head = match definition.arity() {
        0 => Literal::new("class", [""; 0], "a"),
        _ if definition.is_of_lines() => Literal::new("line_label", ["X"], "a"),
        _ => Literal::new("label", ["X"], "a"),
    };
    let args = match (definition.name(), definition.arity()) {
        ("in_block", _) => &["X", "Y"][..],
        (_, arity) => &["Y", "X"][2 - arity..],
    };
    Clause::new(head, vec![Literal::new(definition.name(), args.iter().copied(), reference)]).unwrap()
}

fn intervals(low: Value, high: Value) -> [Reference; 5] {
    [
        Reference::AtMost(high.clone()),
        Reference::Below(high.clone()),
        Reference::AtLeast(low.clone()),
        Reference::Above(low.clone()),
        Reference::Between(low, high),
    ]
}

/// Each kind of reference that a descriptor can take, and how many of the first are worth reading.
fn references(description: Description, definition: &Definition) -> (Vec<Reference>, usize) {
    let mut program = Program::default();
    Describer::new(description).declare(&mut program);
    let domain = program.schema().get(definition.name()).unwrap().domain();
    let values: Vec<Value> = match domain.values().cloned().collect::<Vec<_>>() {
        _ if domain.is_numeric() => [3.0, 0.0, 1.0, 20.0].map(Value::from).into(),
        listed if listed.is_empty() => vec![if definition.name() == "number_form" { "99/99" } else { "dea" }.into()],
        listed => listed,
    };
    let mut all: Vec<Reference> = values.iter().cloned().map(Reference::Is).collect();
    all.push(Reference::OneOf(values.clone()));
    if domain.is_numeric() {
        all.splice(0..0, intervals(2.0.into(), 20.0.into()));
    } else if domain.kind() == DomainKind::Ordinal {
        all.extend(intervals(values[1].clone(), values[3].clone()));
    }
    (all, if domain.is_numeric() { 1 } else { values.len() })
}

#[test]
fn every_descriptor_has_words_for_each_kind_of_reference() {
    let (mut shown, mut listed) = (String::new(), BTreeSet::new());
    for &description in Description::ALL {
        for definition in description.definitions() {
            let (references, worth_reading) = references(description, definition);
            for (at, reference) in references.into_iter().enumerate() {
                let clause = clause_of(definition, reference);
                let words = Wording::from(description).conditions(&clause).remove(0);
                let line = format!("{:<44} {words}", clause.body()[0].to_string());
                assert_ne!(words, Wording::of_rows(&Program::default()).conditions(&clause)[0], "no words: {line}");
                assert!(!words.contains(['_', '#']), "{line}");
                assert!(words.split([' ', ',', '\'']).all(|word| !["A", "B"].contains(&word)), "{line}");
                let mut values = clause.body()[0].reference().values().map(Value::text);
                assert!(values.all(|it| it == "dea" || !words.contains(&format!("“{it}”"))), "a bare symbol: {line}");
                if at < worth_reading && listed.insert(line.clone()) {
                    writeln!(shown, "{line}").unwrap();
                }
            }
        }
    }
    insta::assert_snapshot!(shown);
}

/// Each clause of these rules, and then its words.
fn read_aloud(rules: &str) -> String {
    let model = Model::parse(rules).unwrap();
    let (wording, concepts) = (model.wording(), model.concepts());
    let read = |clause: &Clause| {
        let concept = concepts.iter().find(|it| it.name() == clause.head().descriptor()).unwrap();
        let body: Vec<String> = clause.body().iter().map(ToString::to_string).collect();
        let (conclusion, conditions) = (wording.conclusion(clause, concept), wording.conditions(clause).join("; "));
        format!("{}\n    {conclusion} {conditions}\n", body.join(", "))
    };
    model.program().clauses().iter().map(read).collect()
}

#[test]
fn signs_stand_ins_counts_and_tokens_are_read_rightly() {
    let intervals = [
        ("below_main", "<= -680|>= -720|<= 30|> 30|in [-20 .. 30]|in [-30 .. -20]|<= 0|< 0|>= 0|= 0"),
        ("gap_above", ">= 700|= 1000|< 1000|<= 700|<= 1000|in [5 .. 1000]|<= -5|>= -5|in [-5 .. 30]|<= 0|>= 0|= 0"),
        ("words", "<= 0|= 1|<= 2.5|> 2.5|< 1|>= 0|in [0 .. 3]|in [2 .. 5]|in {1, 3}|< 0"),
        ("rank_from_top", "<= 1|= 2|<= 3|> 1|>= 4|in [2 .. 3]|= 11|>= 1"),
        ("top", "= 412.5|< 0.7"),
        ("number_form", r#"= "999999"|= "9"|in {"99", "9999", "99/99/9999", "a9.99"}"#),
        ("stem", "in {de, jal, kua}"),
        ("has_date", "in {false, true}"),
    ];
    let clauses = intervals.iter().flat_map(|(descriptor, references)| {
        references.split('|').map(move |reference| format!("label(X) = a :- {descriptor}(X) {reference}.\n"))
    });
    insta::assert_snapshot!(read_aloud(&clauses.collect::<String>()));
}

#[test]
fn variables_columns_and_decisions_have_their_nouns() {
    let of_pages = r#"
        setting description = plain. setting dates_in_sent = day_first.
        concept link/2 : weighted. concept line_label/1 : weighted.
        label(X) = a :- part_of(P, X), part_of(P, Y), kind(Y) = table, class in {letter, ""}.
        class = a :- part_of(P, X), just_above(X, Y), word(Y) in {dear, sir}, usual_gap in [-4 .. -2].
        class = "" :- kind(X) = image, blocks <= 2.5.
        line_label(X) = a :- in_block(X, B), label(B) = "", line_above(Y, X), line_indent(Y) <= -5 with weight -2.
        line_label(X) = "" :- line_below(X, Y), line_label(Y) = a.
        link(Q, A) :- label(Q) = question, direction(Q, A) in {left, above_left}, gap_across(Q, A) <= 40.
        link(Q, A) = false :- nearness(Q, A) > 1.
        label(X) = b :- ink(X) = red, just_left(Y, X), ink_is_missing(Y), sent(X) <= 20210305."#;
    let of_rows = "
        setting task = table. setting dates_in_sent = day_first.
        label(X) = a :- width(X) <= 200, kind(X) in {p, q}, smoker(X), age_is_missing(X) = false.
        label(X) = b :- sent(X) in [20210305 .. 20210401.143].";
    insta::assert_snapshot!(read_aloud(of_pages) + "\n" + &read_aloud(of_rows));
}

/// What was seen in place of the first literal that fails on the top block of a page, if any does.
fn seen(description: &str, body: &str, top_block: Rect) -> Option<String> {
    let main = Block::new("main", Rect::new(100.0, 300.0, 900.0, 800.0).unwrap()).with_text("Dear reader");
    let page =
        Page::new("page", Some((1000.0, 1000.0)), vec![Block::new("top", top_block).with_label("a"), main]).unwrap();
    let rules = format!("setting description = {description}. label(X) = a :- {body}.");
    let model = Model::parse(&rules).unwrap();
    let answers = model.labeller().unwrap().explain(&page).unwrap();
    let found = answers.blocks()[0].fired().first().or(answers.blocks()[0].telling_miss()).unwrap();
    model.wording().failures(&model.program().clauses()[0], found).into_iter().flatten().next()
}

#[test]
fn a_failed_condition_says_what_was_measured() {
    let cases = [
        ("top(X) >= 500", "its top is 10% down the page"),
        ("below_main(X) >= 0", "its middle is 68% of the page's height above the bottom of the largest block"),
        ("gap_above(X) <= 700", "there is no block above it"),
        ("gap_below(X) <= 20", "the nearest block below it is 16% of the page's height away"),
        ("indent(X) >= 0", "there is no block above it"),
        ("words(X) >= 1", "it has no words"),
        ("digits(X) >= 50", "it has no text"),
        ("word(X) in {dear, sir}", "it does not have the word “dear” or “sir”"),
        ("rank_from_top(X) >= 2", "it is the first from the top"),
        ("font_size(X) >= 9", "its font is not known"),
        ("bold(X)", "its font is not known"),
        ("just_below(Y, X), top(Y) >= 900", "block Y's top is 30% down the page"),
        ("has_date(X)", "it has no date or year"),
        ("just_below(X, Y)", "it is not the nearest block below block Y"),
        ("ink(X) = red", "ink is missing"),
    ];
    for (literal, expected) in cases {
        assert_eq!(seen("full", literal, Rect::new(200.0, 100.0, 400.0, 140.0).unwrap()).as_deref(), Some(expected));
    }
}

#[test]
fn a_symbolic_size_is_said_as_the_lengths_that_it_is_measured_for() {
    let said = |width: f64| seen("symbolic", "width(X) = smallest", Rect::new(0.0, 0.0, width, 9.0).unwrap());
    for start in [12, 25, 50, 100, 170, 280, 450, 700].map(f64::from) {
        let percent = format!("{}%", start / 10.0);
        assert!(said(start).unwrap().contains(&format!("at least {percent}")), "{start}");
        assert!(said(start - 0.1).is_none_or(|words| words.contains(&format!("less than {percent}"))), "{start}");
    }
}

#[test]
fn explain_has_plain_words_for_a_table_and_its_dates() {
    let desk = Desk::new();
    let rows = (10..28).map(|day| format!("2021-03-{day},{},{}\n", day % 3, if day < 19 { "early" } else { "late" }));
    let table = format!("sent,width,label\n{}", rows.collect::<String>());
    desk.put("t.csv", &table).ok("learn t.csv --target label -o t.rules");
    let text = desk.ok("explain t.rules t.csv");
    assert!(text.contains("sent is 2021-03-1") && text.contains("but sent is 2021-03-"), "{text}");
    assert!(!text.contains("202103") && !text.contains('%'), "{text}");
}
