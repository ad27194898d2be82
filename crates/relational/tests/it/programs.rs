//! Generated background rules: each predicate has the facts that SWI-Prolog finds, or is skipped with a reason.

use crate::{facts, folder};
use indubi_relational::Task;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

const OBJECTS: [&str; 4] = ["a", "b", "c", "d"];
const NUMBERS: [&str; 6] = ["0", "1", "2", "-3", "7", "2.5"];
const PREDICATES: usize = 1500;

/// Prints each answer of each predicate for each object, or that there is an error or an answer with a variable.
const HARNESS: &str = r"
:- op(200, fy, #).
:- style_check(-singleton), style_check(-no_effect), style_check(-var_branches).
modeh(_, _).
modeb(_, Mode) :- functor(Mode, Name, _), assertz(asked(Name)).
answers(Name, X, Values) :- catch((findall(V, call(Name, X, V), Values), ground(Values)), _, fail), !.
answers(_, _, [error]).
main :- forall((asked(Name), member(X, [a, b, c, d]), answers(Name, X, Values), member(V, Values)),
               (number(V) -> F is float(V), format('~w ~w ~w ~w~n', [Name, X, V, F]) ; format('~w ~w ~w ~w~n', [Name, X, V, V]))).
";

struct Writer {
    random: ChaCha8Rng,
    /// The predicates so far, which later ones may call.
    written: usize,
}

impl Writer {
    fn pick(&mut self, items: &[&'static str]) -> &'static str {
        items.choose(&mut self.random).unwrap()
    }

    fn object(&mut self) -> &'static str {
        self.pick(&["X", "X", "Y", "Y", "Z", "a", "_"])
    }

    fn number(&mut self) -> &'static str {
        self.pick(&["V", "V", "N", "N", "N", "1", "2"])
    }

    fn expression(&mut self, depth: usize) -> String {
        let unary = ["-", "abs", "floor", "ceiling", "round", "truncate", "float", "sqrt"];
        let binary = ["+", "-", "*", "/", "//", "mod", "rem", "div", "min", "max", "**", "^"];
        match self.random.random_range(0..if depth == 0 { 2 } else { 5 }) {
            0 => self.pick(&["N", "N", "N", "V", "pi"]).to_owned(),
            1 => format!("({})", self.pick(&NUMBERS)),
            2 => format!("{}({})", self.pick(&unary), self.expression(depth - 1)),
            _ => format!("{}({}, {})", self.pick(&binary), self.expression(depth - 1), self.expression(depth - 1)),
        }
    }

    fn goal(&mut self, depth: usize) -> String {
        let equalities = ["=", "==", "\\=", "\\=="];
        match self.random.random_range(0..if depth == 0 { 15 } else { 19 }) {
            0..3 => format!("e({}, {})", self.object(), self.object()),
            3..6 => format!("n({}, {})", self.object(), self.number()),
            6 => format!("user:q({})", self.object()),
            7 => format!("{} {} {}", self.object(), self.pick(&equalities), self.object()),
            8 => format!("{} {} {}", self.number(), self.pick(&equalities), self.number()),
            9 => format!("dif({}, {})", self.object(), self.object()),
            10 => format!("{}({})", self.pick(&["var", "nonvar", "integer", "atom"]), self.pick(&["X", "Y", "N", "V"])),
            11 => format!("V is {}", self.expression(2)),
            12 => format!("{} {} {}", self.expression(1), self.pick(&["<", ">=", "=:=", "=\\="]), self.expression(0)),
            13 => format!("above({}, {})", self.number(), self.number()),
            14 if self.written == 0 => "true".to_owned(),
            14 => format!("p{}({}, {})", self.random.random_range(0..self.written), self.object(), self.number()),
            15..17 => format!("\\+ ({})", self.goals(depth - 1, 2)),
            _ => format!("({} {} {})", self.goals(depth - 1, 2), self.pick(&[";", "|"]), self.goals(depth - 1, 2)),
        }
    }

    fn goals(&mut self, depth: usize, most: usize) -> String {
        (0..self.random.random_range(1..=most)).map(|_| self.goal(depth)).collect::<Vec<_>>().join(", ")
    }

    /// Most start and end in facts, as a rule that leaves its head unbound is merely skipped.
    fn predicate(&mut self) -> String {
        let mut text = format!(":- modeb(*, p{}(+t, #value)).\n", self.written);
        for _ in 0..*[1, 1, 1, 2].choose(&mut self.random).unwrap() {
            let first = self.pick(&["n(X, N)", "e(X, Y), n(Y, N)", "n(X, N), e(Y, Z)", "true"]);
            let last = self.pick(&["n(X, V)", "n(Y, V), e(X, _)", "V = N, e(X, _)"]);
            let goals = match self.random.random_ratio(1, 4) {
                true => format!("n(X, N), V is {}", self.expression(2)),
                false => format!("{first}, {}, {last}", self.goals(2, 2)),
            };
            text += &format!("p{}(X, V) :- {goals}.\n", self.written);
        }
        self.written += 1;
        text
    }
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn background_rules_agree_or_are_skipped() {
    let mut writer = Writer { random: ChaCha8Rng::seed_from_u64(15), written: 0 };
    let mut background = ":- modeh(1, f(+t)).\nabove(A, B) :- nonvar(A), nonvar(B), A > B.\nq(a). q(c).
        e(a, b). e(a, c). e(b, b). e(c, d). e(d, a).
        n(a, 1). n(a, 7). n(b, 2). n(c, -3). n(c, 2.5). n(d, 0).\n"
        .to_owned();
    background.extend((0..PREDICATES).map(|_| writer.predicate()));
    let folder =
        folder(&[("t.b", &background), ("t.f", "f(a). f(b)."), ("t.n", "f(c). f(d)."), ("harness.pl", HARNESS)]);
    let arguments = ["-q", "-f", "none", "-g", "consult('t.b'), main", "-t", "halt", "harness.pl"];
    let output =
        Command::new("swipl").args(arguments).current_dir(folder.path()).output().expect("swipl is not installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut theirs = BTreeMap::<String, BTreeSet<String>>::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let [name, object, value, float] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        theirs.entry(format!("{name}({object})")).or_default().insert(comparable(if value == "error" {
            value
        } else {
            float
        }));
    }

    let task = Task::read(folder.path()).unwrap();
    let mut ours = BTreeMap::<String, BTreeSet<String>>::new();
    for fact in task.program().examples().iter().flat_map(facts) {
        let (term, value) = fact.split_once('=').unwrap();
        ours.entry(term.to_owned()).or_default().insert(comparable(value));
    }
    let skipped: BTreeMap<&str, &str> = task.skipped().iter().collect();
    let (mut evaluated, nothing) = (0, BTreeSet::new());
    for name in (0..PREDICATES).map(|at| format!("p{at}")) {
        if skipped.get(&*format!("{name}/2")).is_some_and(|&why| why != "it has no facts") {
            continue;
        }
        evaluated += 1;
        for call in OBJECTS.map(|object| format!("{name}({object})")) {
            let [ours, theirs] = [&ours, &theirs].map(|all| all.get(&call).unwrap_or(&nothing));
            let rules: Vec<&str> = background.lines().filter(|line| line.starts_with(&format!("{name}("))).collect();
            assert_eq!(ours, theirs, "{call} by\n{}", rules.join("\n"));
        }
    }
    assert!(
        evaluated > PREDICATES / 3 && ours.len() > PREDICATES / 2,
        "{evaluated} predicates, {} answers",
        ours.len()
    );
}

/// A number in one spelling, whichever program wrote it.
fn comparable(value: &str) -> String {
    value.parse::<f64>().map_or(value.to_owned(), |number| (number + 0.0).to_string())
}
