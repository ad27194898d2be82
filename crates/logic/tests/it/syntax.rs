use indubi_logic::{DomainKind, Program, Reference, Value};

const TOUR: &str = r#"
    % Every kind of statement.
    descriptor depth/1 : real [0 .. 640] density {0: 3, 100: 1}.
    descriptor rows/1  : integer [0..200].
    descriptor ink/1   : nominal {black, red, "Prussian blue"} open.
    descriptor size/1  : ordinal {small, medium, large} cost 2 weight 3.
    descriptor form/1  : ordered tree {angular {wedge, box}, curved {ring, egg}}.
    descriptor over/2  : boolean.
    concept part/1 : weighted uses {depth, over} bias {"": 0, title:-1.5} counts {title {1, -2}}.

    card: part(a) = title, part(b) = ? :- over(a, b), over(b, a) = false, depth(a) = 4.45e1, size(b) in {small, medium}.
    top: part(X) = title :- over(X, Y) @ 2, depth(X) in [30 .. 60], form(Y) = curved, rows(Y) >= 100 with right 4, pinned.
    [over(x1, x2)] [size(x2) = small..medium] v [ink(x1) = black, red] ::> [class = three].
"#;

#[test]
fn every_statement_reads_and_prints() {
    let program = Program::parse_rules(TOUR).unwrap();
    assert_eq!(Program::parse_rules(&program.to_string()).unwrap(), program);
    insta::assert_snapshot!(program);
}

#[test]
fn vl21_arguments_are_objects_in_facts_and_variables_in_rules() {
    let text = "[over(x1, x2)] ∧ [size(x2) = small] ::> [class = three].";
    let (facts, rules) = (Program::parse_facts(text).unwrap(), Program::parse_rules(text).unwrap());
    assert_eq!(facts.examples()[0].to_string(), "e1: class = three :-\n    over(x1, x2),\n    size(x2) = small.");
    assert_eq!(rules.clauses()[0].to_string(), "class = three :-\n    over(X1, X2), size(X2) = small.");
}

#[test]
fn points_and_signs_lex_as_meant() {
    let program = Program::parse_rules("f(X) :- a(X) in [1..5], b(X) in [-2.5..+1e2], c(X) >= 100.").unwrap();
    let references: Vec<_> = program.clauses()[0].body().iter().map(|literal| literal.reference().clone()).collect();
    let between = |low: f64, high: f64| Reference::Between(low.into(), high.into());
    assert_eq!(references, [between(1.0, 5.0), between(-2.5, 100.0), Reference::AtLeast(100.into())]);
}

#[test]
fn keywords_can_name_descriptors() {
    let program = Program::parse_facts("format(a) = v :- weight(a) = 3, with(a, v), concept = open.").unwrap();
    assert_eq!(program.examples()[0].tables().len(), 3);
    assert_eq!(Program::parse_facts(&program.to_string()).unwrap(), program);
}

#[test]
fn domains_are_inferred_open_and_sorted() {
    let program = Program::parse_facts("c = y :- n(a) = 3, r(a) = 1, r(b) = 0.5, s(a) = z, s(b) = k, t(a).").unwrap();
    let schema = program.schema().infer(program.examples(), []).unwrap();
    let domain = |name| schema.get(name).unwrap().domain();
    assert_eq!(domain("n").kind(), DomainKind::Integer);
    assert_eq!(domain("r").to_string(), "real [0.5 .. 1] open");
    assert!(domain("s").values().eq(&[Value::from("k"), Value::from("z")]));
    assert_eq!(domain("t").kind(), DomainKind::Boolean);
}

#[test]
fn a_base_rate_is_printed_only_beside_a_clause_that_is_mostly_wrong() {
    let clause = indubi_logic::Program::parse_rules("t(X) :- big(X).").unwrap().clauses()[0].clone();
    let printed = |right, wrong, share| clause.clone().with_counts(right, wrong).with_base_rate(share).to_string();
    assert!(printed(1, 3, 0.04).ends_with("wrong 3.  % right in 25%, against a base rate of 4%"));
    assert!(printed(1, 3, 0.00026).ends_with("of 0.03%"));
    assert!(printed(3, 3, 0.04).ends_with("wrong 3."));
}
