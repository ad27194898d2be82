use crate::Case;
use indubi_logic::Matching;

#[track_caller]
fn check(domain: &str, wanted: &str, seen: &str, expected: f64) {
    let case = Case::parse(&format!("descriptor d/1 : {domain}. f(X) :- d(X) {wanted}. f(a) :- d(a) {seen}."));
    let score = case.score(Matching::Exact, 0.0).value();
    assert!((score - expected).abs() < 1e-6, "{domain}: wanted {wanted}, seen {seen}: {score} is not {expected}");
}

#[test]
fn the_closed_formulas_equal_direct_counts() {
    let shares = [3.0, 1.0, 0.0, 2.0, 5.0, 1.0, 4.0];
    for (size, uniform) in (2..=7).flat_map(|size| [(size, true), (size, false)]) {
        let share = |x: i32| if uniform { 1.0 } else { shares[x as usize] };
        let listed =
            |prefix: &str| (0..size).map(|x| format!("{prefix}{x}: {}", share(x))).collect::<Vec<_>>().join(", ");
        let density = |prefix| if uniform { String::new() } else { format!("density {{{}}}", listed(prefix)) };
        let symbols = (0..size).map(|x| format!("s{x}")).collect::<Vec<_>>().join(", ");
        for (wanted, seen) in (0..size).flat_map(|g| (0..size).map(move |e| (g, e))) {
            let count = |far: &dyn Fn(i32) -> bool| {
                let score = (0..size).filter(|&x| far(x)).map(share).sum::<f64>() / (0..size).map(share).sum::<f64>();
                if wanted == seen { 1.0 } else { score.min(0.999) }
            };
            let (linear, nominal) = (count(&|x| (x - wanted).abs() >= (seen - wanted).abs()), count(&|x| x != wanted));
            let (g, e) = (format!("= s{wanted}"), format!("= s{seen}"));
            check(&format!("ordinal {{{symbols}}} {}", density("s")), &g, &e, linear);
            check(&format!("nominal {{{symbols}}} {}", density("s")), &g, &e, nominal);
            check(
                &format!("integer [0 .. {}] {}", size - 1, density("")),
                &format!("= {wanted}"),
                &format!("= {seen}"),
                linear,
            );
        }
    }
}

#[test]
fn reals_score_from_the_nearer_end() {
    check("real [0 .. 100]", "in [30 .. 60]", "= 63", 0.94);
    check("real [0 .. 100]", "in [70 .. 90]", "= 20", 0.2);
    check("real [0 .. 100]", "< 50", "= 50", 0.999);
    check("real [0 .. 100] density {0: 3, 50: 1}", ">= 50", "= 40", 1.0 - 0.15 - 0.05);
    check("integer [0 .. 9]", "< 5", "= 6", 0.7);
}

#[test]
fn trees_count_leaves() {
    let tree = "tree {p {a, b}, q {c, d, e}}";
    check(tree, "= p", "= d", 0.8);
    check(&format!("ordered {tree}"), "= p", "= d", 0.4);
    check(tree, "= a", "= p", 0.9);
}

#[test]
fn uncertain_and_absent_values_score_their_mean() {
    check("nominal {a, b, c, d}", "= a", "in {a, b}", 0.875);
    check("nominal {a, b} density {a: 3, b: 1}", "= a", "in {a, b}", 0.75 + 0.25 * 0.25);
    check("nominal {a, b, c, d}", "= a", "= ?", 0.25 + 0.75 * 0.75);
    check("boolean", "= true", "= ?", 0.5);
    check("real [0 .. 10]", "<= 5", "= ?", 0.75);
    check("real [0 .. 10]", "<= 5", "in [4 .. 6]", 0.95);
}

#[test]
fn open_domains_take_what_they_have_not_seen() {
    check("nominal {a, b, c} open", "= a", "= new", 2.0 / 3.0);
    check("real [0 .. 100] open", "<= 90", "= 120", 0.5);
    check("integer [0 .. 4] open", "= 4", "= 5", 5.0 / 6.0);
}

#[test]
fn selector_weights_choose_the_must_relations() {
    let musts = |body: &str| Case::parse(&format!("f :- {body}. f :- p(a, b).")).rule[0].must_relations();
    assert_eq!(musts("u(X), p(X, Y), q(X, Y) @ 2"), [2]);
    assert_eq!(musts("p(A, B) @ 3, p(B, C) @ 4, p(C, D) @ 3"), [0, 1, 2]);
    assert_eq!(musts("p(A, B) @ 3, p(B, C) @ 0, p(C, D) @ 3, u(A) @ 9"), [1, 2, 3]);
}

#[test]
fn too_few_objects_score_nothing() {
    assert_eq!(Case::parse("f(X) :- r(X, Y), r(Y, Z). f(a) :- r(a, b).").score(Matching::Exact, 0.0).value(), 0.0);
}
