use crate::{facts, folder, model};
use indubi_logic::Program;
use indubi_relational::Task;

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
        "x,X,kind\n1,2,a\n".into(),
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
