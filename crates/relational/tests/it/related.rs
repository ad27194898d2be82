//! Tables that keys join.

use crate::{facts, folder, model};
use indubi_relational::{Error, TableOptions, Task};
use std::path::PathBuf;

const SHOP: [(&str, &str); 4] = [
    ("customers.csv", "id,age,left\n1,30,yes\n2,41,no\n3,52,no\n"),
    ("orders.csv", "id,customer_id,amount\n1,1,600\n2,1,20\n3,2,70\n"),
    ("items.csv", "order_id,product_id,returned\n1,2,yes\n3,2,no\n"),
    ("products.csv", "id,price\n1,5\n2,9\n"),
];

const MOLECULES: [(&str, &str); 3] = [
    ("molecule.csv", "name,active\nm1,yes\nm2,no\n"),
    ("atom.csv", "atom,of,element\na1,m1,c\na2,m1,o\na3,m2,c\n"),
    ("bond.csv", "from,to,order\na1,a2,2\n"),
];

fn with_files(files: &[(&str, &str)], read: impl Fn(&[PathBuf]) -> Result<Task, Error>) -> Result<Task, String> {
    let folder = folder(files);
    let paths: Vec<PathBuf> = files.iter().map(|(name, _)| folder.path().join(name)).collect();
    read(&paths).map_err(|error| error.to_string().replace(folder.path().to_str().unwrap(), "")[1..].to_owned())
}

fn read(files: &[(&str, &str)], target: &str, keys: &[&str]) -> Result<Task, String> {
    let options = keys.iter().copied().fold(TableOptions::default(), TableOptions::with_key);
    with_files(files, |paths| Task::read_related(paths, target, &options))
}

fn sorted_facts(task: &Task, example: usize) -> Vec<String> {
    let mut all = facts(&task.program().examples()[example]);
    all.sort();
    all
}

#[test]
fn a_row_has_the_rows_that_its_keys_lead_to_and_no_others() {
    let task = read(&SHOP, "left", &[]).unwrap();
    assert_eq!(
        task.keys(),
        ["items.order_id=orders.id", "items.product_id=products.id", "orders.customer_id=customers.id"]
    );
    let expected = [
        "age(2)=41",
        "count_of_items(orders:3)=1",
        "count_of_orders(2)=1",
        "items(orders:3,items:2)",
        "items_returned(items:2)=no",
        "orders(2,orders:3)",
        "orders_amount(orders:3)=70",
        "products(items:2,products:2)",
        "products_price(products:2)=9",
    ];
    assert_eq!(sorted_facts(&task, 1), expected);
    assert_eq!(sorted_facts(&task, 2), ["age(3)=52", "count_of_orders(3)=0"]);
}

#[test]
fn a_table_that_joins_two_rows_of_another_is_a_relation() {
    let task = read(&MOLECULES, "molecule.active", &[]).unwrap();
    assert_eq!(task.keys(), ["atom.of=molecule.name", "bond.from=atom.atom", "bond.to=atom.atom"]);
    let facts = sorted_facts(&task, 0);
    assert!(facts.contains(&"bond_order(atom:a1,atom:a2)=2".into()) && facts.contains(&"bond(atom:a1,atom:a2)".into()));
}

#[test]
fn a_key_may_lead_within_a_table_and_never_shows_a_class() {
    let staff = ("staff.csv", "id,boss_id,age,quit\n1,,60,no\n2,1,30,yes\n3,1,35,no\n");
    let task = read(&[staff, ("leave.csv", "staff_id,days\n1,9\n2,4\n")], "quit", &[]).unwrap();
    let expected =
        ["age(2)=30", "age(staff:1)=60", "count_of_leave(2)=1", "count_of_leave(staff:1)=1", "leave(2,leave:2)"];
    assert_eq!(
        sorted_facts(&task, 1),
        [&expected[..], &["leave_days(leave:2)=4", "staff_boss_id(2,staff:1)"]].concat()
    );
}

#[test]
fn tables_as_people_save_them_give_the_same_examples() {
    let saved = [
        ("Products.CSV", "ID;Price\n1.0;5,0\n2.0;9,0\n"),
        ("items.csv", "Items sold\n\nOrder ID\tProduct ID\tReturned\n1.0\t2\tyes\n3.0\t2\tno\n"),
        SHOP[1],
        SHOP[0],
    ];
    let [clean, saved] = [&SHOP, &saved].map(|files| read(files, "Left", &[]).unwrap());
    assert_eq!(clean.program().examples(), saved.program().examples());
}

#[test]
fn a_key_that_names_and_cells_do_not_show_can_be_told() {
    let files = [SHOP[0], ("orders.csv", "buyer,amount\n1,600\n1,20\n9,5\n")];
    let message = read(&files, "left", &[]).unwrap_err();
    assert_eq!(
        message,
        "orders.csv: no key joins it to the other tables; name one, as in --key orders.COLUMN=customers.COLUMN"
    );
    for key in ["orders.buyer=customers.id", "Customers.ID = orders.csv.buyer"] {
        let task = read(&files, "left", &[key]).unwrap();
        assert_eq!(task.keys(), ["orders.buyer=customers.id"]);
        assert_eq!(task.skipped().to_string(), "skipped 1 of the cells of orders.buyer: they name no row of customers");
    }
}

#[test]
fn a_model_reads_new_tables_by_its_own_keys_under_any_names() {
    let task = read(&SHOP, "left", &[]).unwrap();
    let mut model = model(&task, "left(X) = yes :- orders(X, Y), orders_amount(Y) >= 500.");
    model.set("note", "kept");
    let new = [("new.csv", "id,age\n2,41\n"), ("orders_2025.csv", SHOP[1].1), SHOP[2], SHOP[3]];
    let read_for =
        |files: &[(&str, &str)]| with_files(files, |it| Task::read_related_for(&model, it, &TableOptions::default()));
    let again = read_for(&new).unwrap();
    assert_eq!(sorted_facts(&again, 0), sorted_facts(&task, 1));
    assert_eq!(again.program().examples()[0].heads()[0].value(), None);

    assert!(read_for(&SHOP[..3]).unwrap_err().contains("the model needs the table products too"));
    let without_amount = [SHOP[0], ("orders.csv", "id,customer_id\n1,1\n"), SHOP[2], SHOP[3]];
    assert!(read_for(&without_amount).unwrap_err().contains("the model tests `orders_amount`, and no table has"));
}

#[test]
fn errors_give_the_file_and_a_remedy() {
    let twice = [("customers.csv", "id,left\n1,yes\n1,no\n"), SHOP[1]];
    let messages = [
        read(&SHOP, "lift", &[]),
        read(&SHOP, "id", &[]),
        read(&SHOP, "left", &["orders.customer=customers.id"]),
        read(&SHOP, "left", &["orders.customer_id"]),
        read(&twice, "left", &["orders.customer_id=customers.id"]),
        read(&twice, "left", &[]),
        read(&[SHOP[0], ("orders.csv", "id,customer_id\n")], "left", &[]),
        read(&[SHOP[0], ("more.csv", SHOP[0].1)], "customers.left", &[]),
    ];
    insta::assert_snapshot!(messages.map(|it| it.unwrap_err()).join("\n"));
}
