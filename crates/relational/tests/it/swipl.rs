//! SWI-Prolog runs exported models, and must decide as the classifier does.
//!
//! `cargo test` needs only Rust, so these tests are ignored there, and `cargo xtask verify clauses` runs them.

use crate::{MOLECULES, PIECES, SQUARES, folder, lineage, model};
use indubi_classify::{Classifier, Workspace};
use indubi_facts::Facts;
use indubi_logic::{Clause, Concept, Example, Literal, Object, Program, Reference, Strategy, Value};
use indubi_relational::{Task, atom, complete_facts_to_prolog, facts_to_prolog, to_prolog};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Enough of Aleph to load a background, whose own warnings don't count.
const HARNESS: &str = r"
:- op(200, fy, #).
:- encoding(utf8).
modeh(_, _). modeb(_, _). determination(_, _). set(_, _).
:- multifile message_hook/3.
:- dynamic quiet/0.
message_hook(_, warning, _) :- quiet.
background(File) :- assertz(quiet), consult(File), retractall(quiet).
show(Example, Head) :- findall(V-S, indubi_decide(Example, Head, V, S), [Value-Score]), format('~w\t~15f~n', [Value, Score]).
";

/// What Prolog is given beside the model.
#[derive(Clone, Copy, PartialEq)]
enum Given<'a> {
    Background(&'a Path),
    Facts,
    /// With complete heads, as pages have.
    CompleteFacts,
}

/// Compares each decision, and gives the number of different ones.
fn compare(model: &Program, examples: &[Example], given: Given<'_>) -> usize {
    let mut data = Vec::new();
    let mut goal = "forall(indubi_head(E, H, _), show(E, H))";
    match given {
        Given::Background(file) => {
            let atoms = examples
                .iter()
                .flat_map(|it| it.heads().iter().map(move |head| format!("case({}).\n", atom(it, head))));
            data = format!(":- background({file:?}).\n{}", atoms.collect::<String>()).into_bytes();
            goal = "forall(case(H), show(_, H))";
        }
        Given::Facts => examples.chunks(2).for_each(|some| facts_to_prolog(some, &mut data).unwrap()),
        Given::CompleteFacts => complete_facts_to_prolog(examples, &mut data).unwrap(),
    }
    let (data, program) = (String::from_utf8(data).unwrap(), to_prolog(model).unwrap());
    let folder = folder(&[("harness.pl", HARNESS), ("data.pl", &data), ("model.pl", &program)]);
    let goal = format!("set_stream(user_output, encoding(utf8)), {goal}");
    let args = ["-q", "-f", "none", "-g", &goal, "-t", "halt", "harness.pl", "data.pl", "model.pl"];
    let output = Command::new("swipl").args(args).current_dir(folder.path()).output().expect("swipl is not installed");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{program}");

    let (classifier, output) = (Classifier::new(model, examples).unwrap(), String::from_utf8(output.stdout).unwrap());
    let (mut lines, mut seen) = (output.lines(), std::collections::BTreeSet::new());
    for example in examples {
        let mut facts = Facts::new(classifier.schema(), example).unwrap();
        if given == Given::CompleteFacts {
            facts.complete_heads();
        }
        for decision in classifier.decide_facts(&mut facts, &mut Workspace::default()).unwrap() {
            let (value, score) = lines.next().unwrap().split_once('\t').unwrap();
            let agrees =
                value == decision.value().text() && (score.parse::<f64>().unwrap() - decision.score()).abs() < 1e-9;
            assert!(agrees, "{value} {score} is not {decision:?} in {}\n{program}", example.name());
            seen.insert((value, score));
        }
    }
    assert_eq!(lines.next(), None);
    seen.len()
}

/// A clause grown from the facts of an example, with now and then a variable or a value that is not the example's.
fn random_clause(example: &Example, program: &Program, rng: &mut ChaCha8Rng) -> Option<Clause> {
    let head = example.heads().choose(rng)?;
    let facts: Vec<_> =
        example.tables().iter().flat_map(|it| it.facts().map(move |fact| (it.descriptor(), fact))).collect();
    let name = |object: &Object| format!("X{}", object.index());
    let (mut known, mut body) = (head.args().to_vec(), Vec::new());
    for step in 0..known.len() + rng.random_range(0..4) {
        let anchors = head.args().get(step..=step).unwrap_or(&known);
        let linked: Vec<_> = facts.iter().filter(|it| it.1.0.iter().any(|arg| anchors.contains(arg))).collect();
        let (descriptor, (args, observed)) = **linked.choose(rng)?;
        let (value, mut args) = (observed.values().next()?.clone(), args.to_vec());
        let domain = program.schema().get(descriptor)?.domain();
        let other = domain.value(rng.random_range(0..domain.values().len().max(1))).cloned();
        let reference = match (other, rng.random_range(0..10)) {
            (Some(other), 0) => Reference::Is(other),
            (Some(other), 1) if other != value => Reference::OneOf(vec![value, other]),
            (None, 0..4) => Reference::AtMost(value),
            (None, 4..8) => Reference::AtLeast(value),
            (None, 8) => Reference::Above(value),
            _ => Reference::Is(value),
        };
        if rng.random_ratio(1, 12) {
            args[0] = *known.choose(rng)?;
        }
        body.push(Literal::new(descriptor.clone(), args.iter().map(name), reference));
        known.extend(args);
    }
    Clause::new(Literal::new(head.descriptor().clone(), head.args().iter().map(name), head.value()?.clone()), body).ok()
}

/// Random models of three kinds. The weighted one's score shows each clause that holds.
fn compare_random_models(task: &Task, given: Given<'_>) {
    let (mut rng, program) = (ChaCha8Rng::seed_from_u64(7), task.program());
    let concept: &Concept = &program.concepts()[0];
    let is_true = |clause: &Clause| *clause.value() == Value::Bool(true);
    for (strategy, count, only_true) in
        [(Strategy::Weighted, 150, false), (Strategy::Covering, 12, false), (Strategy::Covering, 3, true)]
    {
        let mut model = model(task, "");
        model.declare_concept(concept.clone().with_strategy(strategy));
        for _ in 0..count * 20 {
            let clause = random_clause(program.examples().choose(&mut rng).unwrap(), program, &mut rng);
            if let Some(clause) = clause.filter(|it| model.clauses().len() < count && (!only_true || is_true(it))) {
                let clause = clause.with_may_coincide(rng.random());
                model
                    .add_clause(clause.with_weight(rng.random_range(-0.3..0.3)).with_counts(rng.random_range(0..3), 1));
            }
        }
        let different = compare(&model, program.examples(), given);
        assert!(different > 1 || strategy == Strategy::Covering, "the clauses tell no examples apart");
    }
}

/// `alike` finds nothing unless both of its arguments are bound.
const PARCELS: [(&str, &str); 3] = [
    (
        "t.b",
        ":- modeh(1, full(+van)). :- modeb(*, carries(+van, -parcel)). :- modeb(1, alike(+parcel, +parcel)).
        :- modeb(1, frail(+parcel)).
        alike(A, B) :- A \\= B, size(A, S), size(B, S).
        carries(v1, p1). carries(v1, p2). carries(v2, p3). carries(v2, p4). carries(v3, p5). frail(p2). frail(p3). frail(p5).
        size(p1, s). size(p2, s). size(p3, s). size(p4, l). size(p5, l).",
    ),
    ("t.f", "full(v1)."),
    ("t.n", "full(v2). full(v3)."),
];

#[test]
#[ignore = "needs SWI-Prolog"]
fn targets_that_read_targets_agree_over_cycles() {
    let rng = &mut ChaCha8Rng::seed_from_u64(9);
    let bias = "head_pred(way, 2). head_pred(safe, 1). enable_recursion.
        body_pred(road, 2). body_pred(apart, 2). body_pred(lit, 1).";
    let models = [
        "way(X, Y) :- road(X, Y). way(X, Y) :- way(X, Z), road(Z, Y). safe(X) :- way(X, Y), lit(Y).",
        "way(X, Y) :- road(X, Y). way(X, Y) :- way(X, Z), way(Z, Y). safe(X) :- lit(X), way(X, Y) = false, lit(Y).",
        "safe(X) :- lit(X). safe(X) :- way(Y, X). way(X, Y) :- safe(X), road(X, Y).",
        "way(X, Y) :- apart(X, Y), lit(Y) = false. safe(X) :- way(X, Y), road(Y, Z), apart(Z, X).",
        "way(X, Y) :- road(X, Y). way(X, Y) :- road(X, Z), way(Z, Y). safe(X) :- way(X, X). concept safe/1 : weighted.",
    ];
    for (rules, with) in models.iter().flat_map(|rules| [(rules, ")."), (rules, ") with may_coincide.")]) {
        let roads: String = (0..8).map(|at| format!("road(n{at}, n{}). ", rng.random_range(0..8))).collect();
        let background = format!("{roads} lit(n1). lit(n5). apart(A, B) :- A \\= B, road(A, C), road(B, D), C \\== D.");
        let example = |at: usize| format!("pos(way(n{}, n{})). neg(safe(n{})). ", at / 8, at % 8, at % 8);
        let folder =
            folder(&[("bias.pl", bias), ("bk.pl", &background), ("exs.pl", &(0..64).map(example).collect::<String>())]);
        let task = Task::read(folder.path()).unwrap();
        let (model, background) = (model(&task, &rules.replace(").", with)), folder.path().join("bk.pl"));
        assert!(compare(&model, task.program().examples(), Given::Background(&background)) > 1, "{rules}");
    }
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn models_of_a_class_argument_agree() {
    let background = PARCELS[0].1.replace("full(+van)", "load(+van, #load)");
    let folder = folder(&[("t.b", &background), ("t.f", "load(v1, twins). load(v2, 'Mixed'). load(v3, 1).")]);
    compare_random_models(&Task::read(folder.path()).unwrap(), Given::Background(&folder.path().join("t.b")));
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn models_of_tasks_agree() {
    let tasks = [
        (folder(&MOLECULES), "toxic.b"),
        (folder(&SQUARES), "near.b"),
        (folder(&PIECES), "bk.pl"),
        (lineage(), "bk.pl"),
        (folder(&PARCELS), "t.b"),
    ];
    for (folder, background) in &tasks {
        compare_random_models(&Task::read(folder.path()).unwrap(), Given::Background(&folder.path().join(background)));
    }
    let (task, background) = (Task::read(tasks[2].0.path()).unwrap(), tasks[2].0.path().join("bk.pl"));
    for (rules, different) in [("", 1), ("good(S) :- piece(S, P), on(Q, P).", 2)] {
        assert_eq!(compare(&model(&task, rules), task.program().examples(), Given::Background(&background)), different);
    }
    let invented = model(&task, "good(S) :- piece(S, P), top(P). top(P) :- on(P, Q), round(Q).");
    assert_eq!(compare(&invented, task.program().examples(), Given::Facts), 2);
}

#[test]
#[ignore = "needs SWI-Prolog, and in INDUBI_TASKS the background files of some tasks, separated as in PATH"]
fn models_of_given_tasks_agree() {
    let files: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("INDUBI_TASKS").expect("INDUBI_TASKS")).collect();
    for file in files {
        println!("{}", file.display());
        compare_random_models(&Task::read(&file).unwrap(), Given::Background(&file.canonicalize().unwrap()));
    }
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn models_of_tables_agree() {
    let row = |it: usize| {
        format!("{},{},{}\n", it % 7, ["it's", "a\\b", "", "dynamic"][it % 4], ["Größe", "b. c", "[]"][it % 3])
    };
    let folder = folder(&[("t.csv", &format!("length,is,number\n{}", (0..30).map(row).collect::<String>()))]);
    compare_random_models(&Task::read_table(folder.path().join("t.csv"), "number").unwrap(), Given::Facts);
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn models_of_pages_agree() {
    let declarations = "descriptor size/1 : ordinal {small, medium, large}.
        descriptor form/1 : tree {angular {wedge, box}, curved {ring, egg}}.";
    let pages = r#"
        "p/1.xml": class = ?, label(a) = ?, label(b) = ?, label(c) = ? :- over(a, b), over(b, c), over(c, a) = false,
            size(a) = large, size(b) = small, size(c) = medium, form(a) = angular, form(c) = ring, width(b) = 1e-9.
        p2: class = ?, label(a) = ?, label(b) = ? :- over(a, a), size(b) = medium, form(a) = box, width(a) = 30, ink = 3.
        p3: class = ?, label(a) = ?, label(b) = ? :- over(a, b), label(a) = title, width(b) = -2.
        p4: class = ? :- over(a, b), over(b, c), width(b) = 30, width(c) = 30, ink = 4.
        p5: class = ?, label(b) = ? :- over(a, b), over(c, a), size(a) = large, form(a) = box, width(a) = 30, ink = 4."#;
    let pages = Program::parse_facts(&format!("{declarations}{pages}")).unwrap();
    let rules = r#"
        label(X) = title :- size(X) > small, form(X) in {wedge, box} with weight 2, right 5, wrong 0.
        label(X) = "Main#Text" :- over(Y, X), label(Y) = title with weight 1.5.
        label(X) = note :- over(X, Y) = false, form(X) = curved, size(X) in [small .. medium].
        label(X) = note :- width(X) in {30, -2}, ink >= 3 with weight 0.5.
        label(X) = "" :- over(X, Y), width(Y) < 0.5 with weight 0.25, right 9, wrong 0.
        class = letter :- label(X) = note, over(Y, X).
        class = form :- over(X, X)."#;
    let weighted =
        "concept label/1 : weighted threshold 0.4 temperature 0.7 bias {note: -0.2, title: 0.1} favour {note: 0.4}.
        concept class/0 : weighted bias {letter: 0.3, form: 0}.";
    let counted = weighted.replace("favour", "counts {note {1, -2, 0.5}, title {-1}, unused {3}} favour");
    for concepts in ["", weighted, &counted] {
        let model = Program::parse_rules(&format!("{declarations}{rules}\n{concepts}")).unwrap();
        assert!(compare(&model, pages.examples(), Given::Facts) >= 5);
    }
}

/// Examples of six objects with random facts, among them cycles and loops. Each asks of a third of the tuples of each
/// concept, and now and then states one of `values` for a tuple.
fn random_graphs(concepts: &[Concept], values: [&str; 2]) -> Program {
    const OBJECTS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
    let mut rng = ChaCha8Rng::seed_from_u64(12);
    let pairs: Vec<String> = OBJECTS.iter().flat_map(|from| OBJECTS.map(|to| format!("{from}, {to}"))).collect();
    let singles = OBJECTS.map(String::from).to_vec();
    let mut some = |name: &str, arity: usize, value: &str, share: f64| -> Vec<String> {
        let tuples = if arity == 1 { &singles } else { &pairs };
        tuples.iter().filter(|_| rng.random_bool(share)).map(|args| format!("{name}({args}) = {value}")).collect()
    };
    let mut text = String::new();
    for example in 0..60 {
        let mut heads = Vec::new();
        let mut facts =
            [some("parent", 2, "true", 0.15), some("first", 1, "true", 0.25), some("size", 1, "9", 0.4)].concat();
        for concept in concepts {
            heads.extend(some(concept.name(), concept.arity(), "?", 0.33));
        }
        facts.extend(some(concepts[0].name(), concepts[0].arity(), values[example % 2], 0.05));
        if !heads.is_empty() && !facts.is_empty() {
            text += &format!("e{example}: {} :- {}.\n", heads.join(", "), facts.join(", "));
        }
    }
    Program::parse_facts(&text).unwrap()
}

fn compare_on_random_graphs(rules: &str, values: [&str; 2]) {
    let model = Program::parse_rules(rules).unwrap();
    let graphs = random_graphs(&model.decided_concepts(), values);
    for given in [Given::Facts, Given::CompleteFacts] {
        assert!(compare(&model, graphs.examples(), given) > 1, "{rules} says the same of everything");
    }
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn recursive_models_agree() {
    let steps = [
        "ancestor(X, Z) :- parent(X, Y), ancestor(Y, Z).",
        "ancestor(X, Z) :- ancestor(X, Y), parent(Y, Z).",
        "ancestor(X, Z) :- ancestor(X, Y), ancestor(Y, Z).",
    ];
    let readers = "noble(X) :- ancestor(Y, X), first(Y).
        apart(X) :- parent(X, Y), ancestor(Y, X) = false.
        apart(X) :- parent(X, Y), apart(Y), noble(Y) = false.";
    for step in steps {
        for readers in ["", readers] {
            compare_on_random_graphs(&format!("ancestor(X, Y) :- parent(X, Y). {step} {readers}"), ["true", "false"]);
        }
    }
    let mutual = "even(X) :- first(X). even(Y) :- parent(X, Y), odd(X). odd(Y) :- parent(X, Y), even(X).";
    compare_on_random_graphs(mutual, ["true", "false"]);
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn models_with_a_second_pass_agree() {
    let clauses = "f(X) :- first(X) with weight 3. f(Y) :- parent(X, Y), f(X) with weight 3.";
    for rules in [
        &format!("concept f/1 : weighted bias {{false: 1, true: 0}}. {clauses}"),
        &format!("{clauses} f(X) = false :- size(X) > 5."),
        &format!("{clauses} f(X) :- parent(X, Y), f(Y) = false, size(Y) > 5."),
    ] {
        compare_on_random_graphs(rules, ["true", "false"]);
    }
    compare_on_random_graphs("f(X) = a :- first(X). f(Y) = a :- parent(X, Y), f(X) = a.", ["a", "b"]);
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn ties_are_broken_alike() {
    // In binary, 1.1 + 2.2 is more than 3.3.
    for (split, whole) in [("a", "b"), ("b", "a")] {
        let clauses = format!(
            "f(X) = {split} :- first(X) with weight 1.1. f(X) = {split} :- first(X) with weight 2.2.
             f(X) = {whole} :- size(X) > 5 with weight 3.3."
        );
        for settings in ["", "threshold 0.5", "temperature 0.7", "counts {a {0.5, -1}, b {0.5, -1}}"] {
            let concept = format!("concept f/1 : weighted {settings} bias {{a: 0, b: 0}}.");
            compare_on_random_graphs(&format!("{concept} {clauses}"), ["a", "b"]);
        }
    }
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn counted_models_agree_whatever_is_asked() {
    let counted = "concept f/1 : weighted counts {a {0.5, -3}}. f(X) = a :- size(X) > 5 with weight 2.";
    let near = "f(X) = b :- near(X, Y). near(X, Z) :- parent(X, Y), parent(Y, Z).";
    for others in [
        "",
        "g(X) :- parent(X, Y), f(Y) = a.",
        "f(X) = b :- parent(Y, X), f(Y) = a with weight 1.5.",
        "f(X) = b :- g(X). g(X) :- first(X).",
        near,
        &format!("{near} near(X, Z) :- near(X, Y), parent(Y, Z)."),
        &format!("{near} near(X, Y) = false :- parent(X, Y)."),
    ] {
        compare_on_random_graphs(&format!("{counted} {others}"), ["a", "b"]);
    }
    let of_pairs = "concept f/2 : weighted counts {a {0.5, -3}}. f(X, Y) = a :- parent(X, Y) with weight 2.";
    for others in ["", "g(X) :- f(X, Y) = a."] {
        compare_on_random_graphs(&format!("{of_pairs} {others}"), ["a", "b"]);
    }
}
