use indubi_facts::{Facts, widen_ranges};
use indubi_logic::{Domain, Program};

/// The domain of `w` after these facts have been seen.
fn widened(domain: &str, bodies: &[&str]) -> Domain {
    let mut schema = Program::parse_rules(&format!("descriptor w/1 : {domain}.")).unwrap().schema().clone();
    let store =
        |body: &&str| Facts::new(&schema, &Program::parse_facts(&format!("t(a) :- {body}.")).unwrap().examples()[0]);
    let examples: Vec<Facts> = bodies.iter().map(store).collect::<Result<_, _>>().unwrap();
    widen_ranges(&mut schema, &examples);
    schema[0].domain().clone()
}

#[test]
fn an_open_range_grows_to_hold_all_examples_and_never_shrinks() {
    let bodies = ["w(a) = -3", "w(a) = 4, w(a) = 6"];
    assert_eq!(widened("integer [0 .. 5] open", &bodies), Domain::integer(-3.0, 6.0).unwrap().open());
    assert_eq!(widened("integer [-9 .. 9] open", &bodies), Domain::integer(-9.0, 9.0).unwrap().open());
}

#[test]
fn a_fraction_makes_it_real_and_an_uncertain_value_counts_with_its_ends() {
    assert_eq!(widened("integer [0 .. 5] open", &["w(a) = 2.5"]), Domain::real(0.0, 5.0).unwrap().open());
    assert_eq!(widened("real [0 .. 5] open", &["w(a) in [4 .. 8]"]), Domain::real(0.0, 8.0).unwrap().open());
}

#[test]
fn a_closed_range_stays_closed() {
    assert_eq!(widened("integer [0 .. 5]", &["w(a) = 2"]), Domain::integer(0.0, 5.0).unwrap());
}
