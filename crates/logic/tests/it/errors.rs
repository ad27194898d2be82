use indubi_logic::Program;

fn messages(text: &str) -> Vec<String> {
    let error = Program::parse_rules(text).unwrap_err();
    error.diagnostics().iter().map(|fault| fault.message().to_owned()).collect()
}

#[test]
fn several_faults_are_shown_with_carets() {
    let text = "\
descriptor size/1 : ordinal {small, large} cots 2.
descriptor ink/1 : nominal {black, red} density {black: 1, red: -1}.
descriptor age/1 : integer [0 .. 9] density {}.
descriptor hue/1 : nominal {green, blue}.
f(X) :- hue(X) = gren, hue(X) > blue.
f(X) :- g(Y).
f(X) :- g(X), g(Y).
f(X) :- g(X) h(X).
f(X) :- g(X, X), k(X) = Big.
f(X) :- n(X) in [5 .. 1], n(X) = few.
f(X) :- s(X) = \"open.
f(X) :- r(X, b).
f(X) :- g(X)";
    insta::assert_snapshot!(Program::parse_rules(text).unwrap_err().render("bad.rules", text));
}

#[test]
fn a_declaration_holds_wherever_it_stands() {
    assert!(messages("f(X) :- w(X) = 700. descriptor w/1 : real [0 .. 640].")[0].starts_with("700 is outside"));
}

#[test]
fn a_head_without_arguments_needs_a_connected_body() {
    assert!(Program::parse_rules("class = a :- blocks > 3, w(X) > 1, over(X, Y).").is_ok());
    assert!(messages("class = a :- w(X) > 1, w(Y) > 1.")[0].contains("not linked"));
}

#[test]
fn a_newer_format_is_refused_by_name_and_nothing_else_is_said() {
    let faults = messages("format 7. new ~ syntax. descriptor a/1 : cubic.");
    assert_eq!(faults.len(), 1);
    assert!(faults[0].contains("format 7"));
}

#[test]
fn limits_are_refusals() {
    assert!(messages(&format!("descriptor t/1 : tree {}.", "{a ".repeat(100_000)))[0].contains("64 deep"));
    let chain: Vec<_> = (0..70).map(|n| format!("r(X{n}, X{})", n + 1)).collect();
    assert!(messages(&format!("f(X0) :- {}.", chain.join(", ")))[0].contains("64 variables"));
    assert_eq!(messages(&"$ . ".repeat(1000)).len(), 25);
    assert!(messages("f(X) :- w(X) > 1e999.")[0].contains("too large"));
}
