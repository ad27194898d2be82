use crate::{facts, folder, model};
use indubi_logic::{Domain, Program, Schema};
use indubi_relational::{TableOptions, Task};
use indubi_sheet::{Categories, Frame, Series};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn frame(name: &str, columns: Vec<(&str, Series)>) -> Frame {
    let add = |frame: Frame, (header, series): &(&str, Series)| frame.with_column(*header, series.clone()).unwrap();
    columns.iter().fold(Frame::new(name, columns[0].1.len()), add)
}

fn texts(cells: &[&str]) -> Series {
    Series::Texts(cells.iter().collect())
}

fn categories(names: &[&str], codes: &[u32]) -> Categories {
    Categories::new(names.iter().map(|&name| name.into()).collect(), codes.into())
}

fn as_csv(frame: &Frame) -> String {
    let columns: Vec<_> = frame.columns().map(|(_, series)| series.to_cells()).collect();
    let header: Vec<&str> = frame.columns().map(|(header, _)| header).collect();
    let row = |row: usize| columns.iter().map(|cells| cells.get(row)).collect::<Vec<_>>().join(",") + "\n";
    header.join(",") + "\n" + &(0..frame.rows()).map(row).collect::<String>()
}

fn load(columns: Vec<(&str, Series)>, model: Option<&Program>) -> Result<Task, String> {
    let options = TableOptions::default().with_frame(frame("t", columns));
    let task = match model {
        Some(model) => Task::read_for_with(model, "t", &options),
        None => Task::read_table_with("t", "kind", &options),
    };
    task.map_err(|error| error.to_string())
}

#[test]
fn typed_columns_give_what_their_text_would() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for rows in 1..40 {
        let mut whole = |most: i64| -> Vec<Option<i64>> {
            (0..rows).map(|_| random.random_bool(0.8).then(|| random.random_range(-most..most))).collect()
        };
        let columns = vec![
            ("Row ID", Series::Integers((0..rows).map(|row| Some(1000 + row)).collect())),
            ("count", Series::Integers(whole(9))),
            (
                "Mass (g)",
                Series::Numbers(whole(999).iter().map(|it| it.map_or(f64::NAN, |it| it as f64 / 4.0)).collect()),
            ),
            ("ripe", Series::Truths(whole(9).iter().map(|it| it.map(|it| it > 0)).collect())),
            ("picked", Series::Times(whole(2_000_000_000))),
            ("sold", Series::Times(whole(20_000).iter().map(|it| it.map(|days| days * 86_400)).collect())),
            ("kind", Series::Texts((0..rows).map(|_| *["melon", "plum"].choose(&mut random).unwrap()).collect())),
        ];
        let folder = folder(&[("t.csv", &as_csv(&frame("t", columns.clone())))]);
        let (typed, plain) =
            (load(columns, None).unwrap(), Task::read_table(folder.path().join("t.csv"), "kind").unwrap());
        assert_eq!(typed.program().to_string(), plain.program().to_string());
        assert_eq!(typed.skipped(), plain.skipped());
    }
}

#[test]
fn categories_are_taken_as_they_are() {
    let column = || Series::Categories(categories(&["10", "NA", "north", "North", ""], &[0, 1, 2, 3, 4, 9]));
    let task = load(vec![("x", column()), ("kind", column())], None).unwrap();
    let examples = task.program().examples();
    let values: Vec<String> = examples.iter().flat_map(facts).filter(|fact| fact.starts_with("x(")).collect();
    assert_eq!(values, ["x(1)=10", "x(2)=NA", "x(3)=north", "x(4)=North"]);
    let classes: Vec<_> = examples.iter().map(|it| it.heads()[0].value().map(|value| value.text())).collect();
    assert_eq!(
        classes,
        [Some("10"), Some("NA"), Some("north"), Some("North"), Some(""), None].map(|it| it.map(String::from))
    );
}

#[test]
fn categories_with_an_order_keep_it() {
    let sizes = Series::Categories(categories(&["small", "medium", "large"], &[2, 0]).with_order(true));
    let task = load(vec![("size", sizes), ("kind", texts(&["a", "b"]))], None).unwrap();
    assert_eq!(
        *task.program().schema().get("size").unwrap().domain(),
        Domain::ordinal(["small", "medium", "large"]).unwrap()
    );
}

#[test]
fn a_model_says_what_a_column_of_another_type_holds() {
    let truths = ("ripe", Series::Truths(vec![Some(true), Some(false)]));
    let task = load(vec![truths, ("code", texts(&["7", "x"])), ("kind", texts(&["a", "b"]))], None).unwrap();
    let model = model(&task, "kind(X) = a :- ripe(X), code(X) = \"7\".");
    let numbers = |ripe: f64| vec![("ripe", Series::Numbers(vec![ripe])), ("code", Series::Numbers(vec![7.0]))];
    assert_eq!(facts(&load(numbers(1.0), Some(&model)).unwrap().program().examples()[0]), ["code(1)=7", "ripe(1)"]);
    let refusal = "t: row 1: `2` in column ripe is neither true nor false; correct it";
    assert_eq!(load(numbers(2.0), Some(&model)).unwrap_err(), refusal);
}

#[test]
fn headers_that_would_share_a_name_keep_their_own() {
    let flags = |first| Series::Integers(vec![Some(first), Some(1 - first)]);
    let task = load(vec![("pH<7", flags(1)), ("pH>7", flags(0)), ("kind", texts(&["a", "b"]))], None).unwrap();
    assert_eq!(facts(&task.program().examples()[0]), ["pH<7(1)=1", "pH>7(1)=0"]);

    // One of them alone is still known, in a file and in capitals too.
    let model = model(&task, "kind(X) = a :- \"pH>7\"(X) <= 0.");
    assert!(Task::reads_column(&model, "pH>7") && !Task::reads_column(&model, "pH=7"));
    let folder = folder(&[("t.csv", "PH>7,other\n0,5\n")]);
    assert_eq!(
        facts(&Task::read_for(&model, folder.path().join("t.csv")).unwrap().program().examples()[0]),
        ["pH>7(1)=0"]
    );

    let of_gaps = "setting task = table. setting target = kind. kind(X) = a :- \"pH>7_is_missing\"(X).";
    let task =
        load(vec![("pH>7", Series::Integers(vec![None]))], Some(&Program::parse_rules(of_gaps).unwrap())).unwrap();
    assert_eq!(facts(&task.program().examples()[0]), ["pH>7_is_missing(1)"]);

    let twice = vec![("x", flags(1)), ("kind", flags(0)), ("Kind", flags(1))];
    assert_eq!(load(twice, None).unwrap_err(), "t: two columns are called `kind`; rename one");
}

#[test]
fn related_frames_give_what_their_files_would() {
    let ids = |ids: &[i64]| Series::Integers(ids.iter().copied().map(Some).collect());
    let customers = frame("customers", vec![("id", ids(&[1, 2, 3])), ("left", texts(&["yes", "no", "no"]))]);
    // A gap has made floats of the key.
    let keys = Series::Numbers(vec![1.0, 1.0, 3.0, f64::NAN]);
    let orders = frame("orders", vec![("customer_id", keys), ("amount", ids(&[620, 40, 80, 5]))]);
    let folder = folder(&[("customers.csv", &as_csv(&customers)), ("orders.csv", &as_csv(&orders))]);
    let files = ["customers.csv", "orders.csv"].map(|name| folder.path().join(name));
    let plain = Task::read_related(&files, "left", &TableOptions::default()).unwrap();
    let options = TableOptions::default().with_frame(customers).with_frame(orders);
    let typed = Task::read_related(&["customers".into(), "orders".into()], "left", &options).unwrap();
    assert_eq!(typed.keys(), ["orders.customer_id=customers.id"]);
    assert_eq!(typed.program().to_string(), plain.program().to_string());
}

#[test]
fn a_frame_refuses_what_is_no_value() {
    let refusal = |series| Frame::new("t", 2).with_column("x", series).unwrap_err().to_string();
    assert!(refusal(Series::Numbers(vec![1.0, f64::INFINITY])).starts_with("row 2: column x holds an infinity"));
    assert!(refusal(Series::Times(vec![Some(i64::MAX), None])).starts_with("row 1: column x"));
    assert!(refusal(texts(&["a"])).starts_with("column x has 1 cells and the table 2 rows"));
}

#[test]
fn a_few_numbers_give_the_range_that_all_would() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(2);
    for rows in 3..60 {
        let number = |_| match random.random_range(0..20) {
            0..3 => f64::NAN,
            3 => random.random_range(-99.0..99.0),
            _ => random.random_range(-50..50).into(),
        };
        let numbers: Vec<f64> = [7.0].into_iter().chain((1..rows).map(number)).collect();
        let task = load(vec![("x", Series::Numbers(numbers)), ("kind", texts(&vec!["a"; rows]))], None).unwrap();
        let plain = Schema::default().infer(task.program().examples(), []).unwrap();
        assert_eq!(task.program().schema().get("x").unwrap().domain(), plain.get("x").unwrap().domain());
    }
}
