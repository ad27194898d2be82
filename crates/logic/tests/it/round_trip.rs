use indubi_logic::{Clause, Example, Literal, Program, Reference, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn symbol() -> impl Strategy<Value = String> {
    prop_oneof![any::<String>(), "[a-zA-Z_\"\\\\\n%.]{0,4}", "in|v|with|true|format|1|1e3"]
}

fn number() -> impl Strategy<Value = f64> {
    prop_oneof![any::<u64>().prop_map(f64::from_bits).prop_filter("finite", |it| it.is_finite()), -1e3..1e3]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn printing_and_parsing_gives_the_same_program(name in symbol(), text in symbol(), a in number(), b in number()) {
        let (descriptor, value) = (format!("{name}s"), Value::from(text.as_str()));
        let mut example = Example::new(name.as_str());
        let object = example.object(&text);
        example.add_head("Is it", &[object], Some(value.clone()));
        example.add_fact(&descriptor, &[object], value.clone());
        example.add_fact("n", &[object], a);
        example.add_fact("n", &[object], Reference::Between(a.min(b).into(), a.max(b).into()));
        let body = vec![
            Literal::new(descriptor, ["X"], Reference::OneOf(vec![value.clone(), "z".into()])).with_weight(b),
            Literal::new("n", ["X"], Reference::Below(b.into())),
        ];
        let clause = Clause::new(Literal::new("Is it", ["X"], value.clone()), body).unwrap().with_name(text.as_str());
        let mut program = Program::default();
        program.set(name, value);
        program.add_example(example);
        program.add_clause(clause.with_weight(a % 1e6).with_counts(3, 1));
        prop_assert_eq!(Program::parse_rules(&program.to_string()).unwrap(), program);
    }

    #[test]
    fn any_text_parses_or_renders_its_faults(text in r#"([a-zX\[\](){},.:=<>?@"%\\\n 1é/-]|:-|::>|descriptor | in ){0,30}"#) {
        match Program::parse_facts(&text) {
            Ok(program) => prop_assert_eq!(Program::parse_facts(&program.to_string()).unwrap(), program),
            Err(error) => prop_assert!(error.render("f", &text).contains("--> f:")),
        }
    }
}
