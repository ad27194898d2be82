//! Aleph and Popper tasks, and plain tables.

use crate::support::Desk;
use std::ops::Range;

/// Trains with two cars each. A train is heavy if a car weighs more than 50.
fn trains(numbers: Range<usize>) -> (String, Vec<(String, bool)>) {
    let mass = |train: usize, car: usize| [10, 20, 30, 80, 90][(train * 7 + car * train / 2) % 5];
    let cars = numbers
        .clone()
        .flat_map(|t| (0..2).map(move |c| format!("car(t{t}, c{t}_{c}). mass(c{t}_{c}, {}.5).\n", mass(t, c))));
    (cars.collect(), numbers.map(|t| (format!("heavy(t{t})"), (0..2).any(|c| mass(t, c) > 50))).collect())
}

#[test]
fn a_popper_task_with_its_test_set() {
    let desk = Desk::new();
    for (folder, numbers) in [("task", 0..30), ("task/test", 100..120)] {
        let (background, examples) = trains(numbers);
        let examples =
            examples.iter().map(|(atom, holds)| format!("{}({atom}).\n", if *holds { "pos" } else { "neg" }));
        desk.put(&format!("{folder}/bk.pl"), background).put(&format!("{folder}/exs.pl"), examples.collect::<String>());
    }
    desk.ok("learn task -o m.rules");
    let rows = desk.ok("apply m.rules task/test --format csv");
    let expected =
        trains(100..120).1.into_iter().map(|(atom, holds)| format!("{atom},{},heavy,{holds},", &atom[6..10]));
    assert!(expected.into_iter().all(|row| rows.contains(&row)), "{rows}");
    let heavy = &desk.json("evaluate task")["concepts"]["heavy"];
    assert_eq!((&heavy["examples"], &heavy["errors"]), (&20.into(), &0.into()));
    assert_eq!(desk.json("evaluate task --folds 3")["concepts"]["heavy"]["examples"], 30);
    assert!(desk.ok("convert m.rules --to prolog").contains("heavy("));
}

#[test]
fn an_aleph_task_with_its_folds() {
    let (desk, (background, examples)) = (Desk::new(), trains(0..30));
    let modes = ":- modeh(1, heavy(+train)). :- modeb(*, car(+train, -car)). :- modeb(1, mass(+car, -real)).
                 :- determination(heavy/1, car/2). :- determination(heavy/1, mass/2). :- set(noise, 3).\n";
    desk.put("t.b", format!("{modes}{background}"));
    for (stem, part) in [("t", &examples[..]), ("folds/t1", &examples[..10]), ("folds/t2", &examples[10..])] {
        for (extension, sign) in [("f", true), ("n", false)] {
            let atoms = part.iter().filter(|it| it.1 == sign).map(|it| format!("{}.\n", it.0));
            desk.put(&format!("{stem}.{extension}"), atoms.collect::<String>());
        }
    }
    assert_eq!(desk.json("evaluate t.b")["folds"], 2);
    let outcome = desk.run("learn t.b t.f t.n -o m.rules");
    assert!(outcome.status == 0 && outcome.err.contains("noise"), "{outcome}");
    assert_eq!(desk.run("learn t.b -o t.f").status, 2);
}

#[test]
fn a_plain_table_is_read_again_without_its_target() {
    let desk = Desk::new();
    let rows = (0..40).map(|at| {
        format!(
            "n{at},{},{},{}\n",
            at * 3 % 41,
            ["red", "blue"][at % 2],
            if at * 3 % 41 > 20 { "old" } else { "young" }
        )
    });
    desk.put("t.csv", format!("name,age,colour,group\n{}", rows.collect::<String>()))
        .put("new.csv", "name,age,colour\nann,39,red\nbob,2,\n");
    desk.ok("learn t.csv --target group -o m.rules");
    let rows = desk.json("apply m.rules new.csv");
    assert_eq!([&rows[0]["value"], &rows[1]["value"]], ["old", "young"]);
}

#[test]
fn a_bound_on_dates_is_a_date_and_a_gap_can_decide() {
    let desk = Desk::new();
    let row = |at: usize| {
        let (year, day, fee) = (2020 + at % 2, 13 + at % 15, if at.is_multiple_of(3) { "-" } else { "10" });
        format!("{day}/{}/{year},{fee},{},{}\n", if year == 2020 { 12 } else { 1 }, year == 2021, fee == "-")
    };
    desk.put("t.csv", format!("opened,fee,late,waived\n{}", (0..60).map(row).collect::<String>()));
    desk.ok("learn t.csv --target late -o late.rules --strategy covering");
    assert!(desk.read("late.rules").contains("late(X) :-\n    opened(X) >= 20210101\n"), "{}", desk.read("late.rules"));
    desk.ok("learn t.csv --target waived -o waived.rules --strategy covering");
    assert!(desk.read("waived.rules").contains("waived(X) :-\n    fee_is_missing(X)\n"));

    // Without the model, this table would have no gap to tell of.
    desk.put("new.csv", "fee\n10\n");
    assert!(desk.ok("convert new.csv --to facts --model waived.rules").contains("fee_is_missing(\"1\") = false"));
}

#[test]
fn learning_can_start_from_rules_that_take_a_column_for_categories() {
    let desk = Desk::new();
    let release = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/release-0.1");
    let learn = |start: &str| {
        desk.ok(&format!("learn '{release}/inputs/fruit.csv' --target kind --from '{start}' -o m.rules"));
        desk.read("m.rules")
    };
    assert!(learn(&format!("{release}/models/table.rules")).contains("stones_is_missing(X)"));
    desk.put("mine.rules", "kind(X) = \"2\" :- stones(X) = \"-\".");
    assert!(learn("mine.rules").contains("descriptor stones/1 : nominal"));
}

#[test]
fn a_recursive_task_is_learned_explained_and_exported() {
    let desk = Desk::new();
    let pairs = (0..12).flat_map(|a| (0..12).map(move |b| (a, b))).filter(|(a, b)| (a + 2 * b) % 3 != 0);
    let examples = pairs.map(|(a, b)| format!("{}(after(d{a}, d{b})).\n", if a < b { "pos" } else { "neg" }));
    desk.put("t/exs.pl", examples.collect::<String>())
        .put("t/bk.pl", (0..11).map(|day| format!("next(d{day}, d{}).\n", day + 1)).collect::<String>())
        .put("t/bias.pl", "head_pred(after, 2). body_pred(next, 2). enable_recursion.");
    let runs = ["learn t -o m.rules", "explain m.rules t --source 'after(d1,d5)'", "convert m.rules --to prolog"];
    insta::assert_snapshot!(desk.transcript(&runs));
    assert_eq!(desk.json("explain m.rules t --source 'after(d1,d5)'")[0]["derivation"].as_array().unwrap().len(), 4);

    let first = desk.read("m.rules");
    desk.ok("learn t --from m.rules -o m.rules");
    assert_eq!(desk.read("m.rules"), first);
}

#[test]
fn a_pinned_clause_keeps_its_meaning_in_a_task_that_allows_recursion_or_more_targets() {
    let desk = Desk::new();
    let pairs = || (0..8).flat_map(|a| (0..8).map(move |b| (a, b)));
    let sign = |holds| if holds { "pos" } else { "neg" };
    let near = pairs().map(|(a, b)| format!("{}(near(d{a}, d{b})).\n", sign(a == b || a + 1 == b)));
    let after = pairs().map(|(a, b)| format!("{}(after(d{a}, d{b})).\n", sign(a < b)));
    let bias = "head_pred(near, 2). body_pred(next, 2).";
    desk.put("t/exs.pl", near.chain(after).collect::<String>())
        .put("t/bk.pl", (0..7).map(|day| format!("next(d{day}, d{}).\n", day + 1)).collect::<String>())
        .put("t/bias.pl", bias);
    desk.ok("learn t -o m.rules");
    let pinned = "with right 8, wrong 0, pinned";
    desk.put("pinned.rules", desk.read("m.rules").replace("with right 8, wrong 0", pinned));
    let relearn = |bias: String| {
        desk.put("t/bias.pl", bias);
        desk.ok("learn t --from pinned.rules -o m.rules");
        desk.read("m.rules")
    };

    let plain = relearn(bias.into());
    assert!(plain.contains("right 8, wrong 0, pinned"), "{plain}");
    assert_eq!(relearn(format!("{bias} enable_recursion.")), plain);
    assert_eq!(relearn(format!("head_pred(after, 2). {bias}")), plain);
}

#[test]
fn related_tables_give_a_rule_across_them() {
    let desk = Desk::new();
    for (folder, first) in [("shop", 0), ("new", 1000)] {
        let (mut customers, mut orders, mut items) =
            ("id,age,left\n".to_owned(), "id,buyer,amount\n".to_owned(), "order_id,returned\n".to_owned());
        for customer in first..first + 120 {
            let mut has_left = false;
            for order in 3 * customer..3 * customer + customer % 4 {
                let (amount, is_returned) = (100 * (order * 7 % 11), order * 5 % 13 < 6);
                orders += &format!("{order},{customer},{amount}\n");
                items += &format!("{order},no\n{order},{}\n", if is_returned { "yes" } else { "no" });
                has_left |= amount > 500 && is_returned;
            }
            customers += &format!("{customer},{},{}\n", 20 + customer * 11 % 47, if has_left { "yes" } else { "no" });
        }
        for (name, text) in [("customers", customers), ("orders", orders), ("items", items)] {
            desk.put(&format!("{folder}/{name}.csv"), text);
        }
    }
    let options = "--target left --key orders.buyer=customers.id";
    let outcome = desk.run(&format!("learn shop {options} -o m.rules"));
    assert!(outcome.err.contains("joined by items.order_id=orders.id, orders.buyer=customers.id"), "{outcome}");
    let rule = "left(X) = yes :-\n    orders(X, Y), orders_amount(Y) >= 550, items(Y, Z), items_returned(Z) = yes\n";
    assert!(desk.read("m.rules").contains(rule), "{}", desk.read("m.rules"));
    assert_eq!(
        desk.json("apply m.rules new/orders.csv new/items.csv new/customers.csv").as_array().unwrap().len(),
        120
    );
    for test in ["evaluate new --model m.rules", &format!("evaluate shop {options} --test new")] {
        assert_eq!(desk.json(test)["concepts"]["left"]["errors"], 0);
    }
    assert_eq!(desk.run(&format!("learn shop {options} -o shop/orders.csv")).status, 2);
}

#[cfg(unix)]
#[test]
fn the_time_limit_ends_reading_that_would_never_end() {
    use std::process::Stdio;
    let desk = Desk::new();
    let mut command = desk.command("learn /dev/stdin -o m.rules --time-limit 0.1");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let _kept_open = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("the time limit was reached while the input was read"));
    assert!(output.status.code() == Some(1) && !desk.path("m.rules").exists());
}
