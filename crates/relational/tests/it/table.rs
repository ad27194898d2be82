use crate::{facts, folder, model};
use indubi_facts::Facts;
use indubi_logic::{Descriptor, Domain, DomainKind, Example, Program, Schema};
use indubi_relational::Task;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

const CLEAN: &str = "id,Mass (g),colour,ripe,Kind
f1,1200.5,green,true,melon
f2,7,,false,cherry
f3,,dark red,TRUE,cherry
f4,-0.25,green,false,
";

fn load(text: &str, model: Option<&Program>) -> Result<Task, String> {
    let folder = folder(&[("t.csv", text)]);
    let path = folder.path().join("t.csv");
    let task = model.map_or_else(|| Task::read_table(&path, "kind"), |model| Task::read_for(model, &path));
    task.map_err(|error| error.to_string().replace(path.to_str().unwrap(), "t.csv"))
}

#[test]
fn rows_are_examples() {
    let task = load(CLEAN, None).unwrap();
    insta::assert_snapshot!(format!("{}\n\n{}", task.skipped(), task.program()));
}

#[test]
fn a_table_as_spreadsheets_save_it_is_the_same() {
    let variants = [
        CLEAN.replace(',', ";").replace('.', ",").replace("1200", "1.200"),
        CLEAN.replace(',', "\t").replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("{CLEAN}Total,1207.25,,,\n"),
        CLEAN.replace("7,,false,cherry", "7,,false,Ｃherry."),
        format!("\u{feff}Fruit by kind,,,,\nkind\n\n{}\n,,,,\n", CLEAN.replace(',', " , ")),
        CLEAN.replace("1200.5", "\"1,200.50\"").replace("-0.25", "\u{2212}2.5e-1").replace(",,", ",NA,"),
        CLEAN.replace("7,,false,cherry", "7,?,False,Cherry").replace("Kind", "KIND"),
        CLEAN.replace("f3", "id,Mass (g),colour,ripe,Kind\nf3").replace('\n', ",\n"),
    ];
    for variant in variants {
        assert_eq!(load(&variant, None).unwrap().program(), load(CLEAN, None).unwrap().program(), "{variant}");
    }
}

#[test]
fn a_model_fixes_the_types_and_needs_no_target() {
    let model = model(&load("size,code,kind\n1,x,a\n2,7,b\n3,big,a\n", None).unwrap(), "kind(X) = a :- size(X) < 2.");
    let task = load("Code,note,SIZE\n7,,2.5\nBIG,,1\n", Some(&model)).unwrap();
    let [first, second] = task.program().examples() else { panic!() };
    assert_eq!([facts(first), facts(second)], [["code(1)=7", "size(1)=2.5"], ["code(2)=big", "size(2)=1"]]);
    assert_eq!((&**first.name(), first.heads()[0].value()), ("kind(1)", None));
    assert_eq!(task.skipped().to_string(), "skipped column note: the model does not use it");
    assert!(load("code,other\n7,1\n", Some(&model)).unwrap_err().contains("there is no column `size`"));
    assert!(load("code,size\n7,big\n", Some(&model)).unwrap_err().starts_with("t.csv:2: `big` in column size"));
}

#[test]
fn faults_name_the_line_and_the_cause() {
    let numbered = |row: fn(usize) -> String| format!("x,kind\n{}", (0..40).map(row).collect::<String>());
    let tables = [
        "".to_owned(),
        "x,kind\n".into(),
        "x,kinds\n1,a\n".into(),
        "x,x,kind\n1,2,a\n".into(),
        "x,kind\n1,a\n\n2,5,b\n".into(),
        "x,kind\n1,a\n2".into(),
        "x,kind\n1,a\n2,\"b\n3,c\n".into(),
        "x;kind\n1,234;a\n".into(),
        "x,kind\n1,\u{fffd}\n".into(),
        "id,kind\n1,a\n2,b\n".into(),
        numbered(|it| format!("{},a\n", if it == 5 { "1O".into() } else { it.to_string() })),
        numbered(|it| format!("a,{it}\n")),
    ];
    insta::assert_snapshot!(tables.map(|table| load(&table, None).unwrap_err()).join("\n"));
}

/// A table with these cells in the column `x`, and two classes.
fn with_column(cells: &[&str]) -> String {
    let rows = cells.iter().zip(["a", "b"].iter().cycle()).map(|(cell, class)| format!("\"{cell}\",{class}\n"));
    format!("x,kind\n{}", rows.collect::<String>())
}

/// What each row says of `x` and its gaps, without the row's name.
fn values(task: &Task) -> Vec<String> {
    let without_name =
        |fact: &String| format!("{}{}", &fact[..fact.find('(').unwrap()], &fact[fact.find(')').unwrap() + 1..]);
    let row = |example: &Example| facts(example).iter().map(without_name).collect::<Vec<_>>().join(" ");
    task.program().examples().iter().map(row).collect()
}

fn classes(task: &Task) -> Vec<String> {
    let class = |example: &Example| example.heads()[0].value().map_or("?".to_owned(), |class| class.text());
    task.program().examples().iter().map(class).collect()
}

#[test]
fn a_dash_among_numbers_is_a_gap_and_among_categories_a_category() {
    let clean = load(&with_column(&["1", "", "2.5", ""]), None).unwrap();
    assert_eq!(values(&clean)[..2], ["x=1 x_is_missing=false", "x_is_missing"]);
    for gap in ["-", "–", ".", "none", "#DIV/0!"] {
        assert_eq!(load(&with_column(&["1", gap, "2.5", "NA"]), None).unwrap().program(), clean.program(), "{gap}");
    }
    assert_eq!(values(&load(&with_column(&["+", "-"]), None).unwrap()), ["x=+", "x=-"]);
}

#[test]
fn a_model_finds_its_gaps_and_its_categories_in_a_new_table() {
    let model = model(&load(&with_column(&["1", "2.5", "many", ""]), None).unwrap(), "kind(X) = a :- x_is_missing(X).");
    let read = load(&with_column(&["1.0", "2,50", "Many"]), Some(&model)).unwrap();
    assert_eq!(values(&read), ["1", "2.5", "many"].map(|x| format!("x={x} x_is_missing=false")));
}

#[test]
fn classes_that_are_numbers_match_in_any_spelling() {
    let model = model(&load("x,kind\n1,1\n2,2\n", None).unwrap(), "kind(X) = \"1\" :- x(X) < 2.");
    assert_eq!(classes(&load("x,kind\n1,1.0\n2,2.00\n", Some(&model)).unwrap()), ["1", "2"]);
}

#[test]
fn the_class_na_is_kept_among_codes_and_always_told_of() {
    let read = |others: [&str; 2]| {
        let task = load(&format!("x,kind\n1,NA\n2,{}\n3,{}\n", others[0], others[1]), None).unwrap();
        (classes(&task).remove(0), task.notices().concat())
    };
    let told = |rest: &str| format!("`NA` in column kind (1 of 3 rows) is read as {rest}");
    assert_eq!(read(["EU", "APAC"]), ("NA".into(), told("a class; if it means that a row has none, add --ignore NA")));
    assert_eq!(read(["Asia", "Asia"]).0, "NA");
    assert_eq!(read(["yes", "no"]), ("?".into(), told("no class; if it is one, add --rename NA=NA")));
    assert_eq!(values(&load(&with_column(&["NA", "EU"]), None).unwrap()), ["x=NA", "x=EU"]);
}

#[test]
fn dates_are_ordered_in_any_spelling() {
    let spellings = [
        ["2021-03-05", "2020-12-25"],
        ["05/03/2021", "25/12/2020"],
        ["3/5/21", "12/25/20"],
        ["5.3.2021", "25.12.2020"],
        ["5 March 2021", "Dec 25, 2020"],
    ];
    for dates in spellings {
        assert_eq!(values(&load(&with_column(&dates), None).unwrap()), ["x=20210305", "x=20201225"], "{dates:?}");
    }
    // Twenty different days do not only tell the rows apart.
    let days: Vec<String> = (1..=20).map(|day| format!("2021-03-{day:02}")).collect();
    let task = load(&with_column(&days.iter().map(String::as_str).collect::<Vec<_>>()), None).unwrap();
    assert_eq!(values(&task)[19], "x=20210320");
}

#[test]
fn ambiguous_dates_are_decided_by_the_model_or_another_column_or_told_of() {
    let unclear = with_column(&["05/03/2021", "06/04/2021"]);
    assert!(load(&unclear, None).unwrap().notices()[0].contains("whether the day or the month comes first"));
    let beside = load("x,y,kind\n05/03/2021,12/25/2020,a\n", None).unwrap();
    assert_eq!(values(&beside), ["x=20210503 y=20201225"]);

    let learned_from = |dates| model(&load(&with_column(dates), None).unwrap(), "kind(X) = a :- x(X) >= 20210101.");
    assert_eq!(values(&load(&unclear, Some(&learned_from(&["12/25/2020"]))).unwrap()), ["x=20210503", "x=20210604"]);
    let refusal = load(&unclear, Some(&learned_from(&["2020-12-25"]))).unwrap_err();
    assert!(refusal.starts_with("t.csv:2: `05/03/2021` in column x may have its day or its month first"), "{refusal}");
}

#[test]
fn columns_declare_and_store_what_the_rows_do_as_examples() {
    let choices: [&[&str]; 4] =
        [&["1", "-2.5", "7", ""], &["red", "Red", "blue", "?"], &["true", "false", ""], &["a", "b", "b", ""]];
    let (mut random, mut facts) = (rand_chacha::ChaCha8Rng::seed_from_u64(5), Facts::default());
    for _ in 0..40 {
        let rows = (0..6).map(|_| choices.map(|cells| *cells.choose(&mut random).unwrap()).join(","));
        let task = load(&format!("mass,colour,ripe,kind\n3,red,true,a\n{}", rows.collect::<Vec<_>>().join("\n")), None);
        let task = task.unwrap();
        let (table, schema, examples) = (task.table().unwrap(), task.program().schema(), task.program().examples());

        let kind = |it: &Descriptor| if it.domain().is_numeric() { DomainKind::Integer } else { it.domain().kind() };
        let unknown: Schema = schema.iter().map(|it| it.clone().with_domain(Domain::unknown(kind(it)))).collect();
        assert_eq!(*schema, unknown.infer(examples, []).unwrap());
        for (row, example) in examples.iter().enumerate() {
            let plain = Facts::new(schema, example).unwrap();
            table.write(row, schema, &mut facts).unwrap();
            assert_eq!((facts.name(), facts.fingerprint()), (plain.name(), plain.fingerprint()));
        }
    }
}
