use crate::support::Desk;

/// Two documents, whose pages are listed in no order.
const BOOKS: &str = "\
page,document,page_number,block,x0,y0,x1,y1,text,label
a2,bees,2,b1,100,100,900,700,ney.,
w1,../wasps,1,b1,100,100,900,700,They sting.,
a1,bees,1,b1,100,100,900,700,They make ho-,
a1,bees,1,b2,100,20,300,40,On Bees,running head
";

fn desk() -> Desk {
    let desk = Desk::with_rules();
    desk.put("books.csv", BOOKS);
    desk
}

#[test]
fn a_tables_pages_become_documents() {
    let outcome = desk().run("export books.csv --to markdown");
    assert_eq!(outcome.out, "They make honey.\n\n---\n\nThey sting.\n");
    assert_eq!(outcome.err, "Left out of the text: 1 `running head`. --role LABEL=body keeps one.\n");
}

#[test]
fn a_model_decides_the_labels_first() {
    let desk = desk();
    let table = |options: &str| desk.ok(&format!("export pages.csv --to table --drop logo {options}"));
    assert!(table("").ends_with("two,,4 May 1997,Gone fishing\n"), "{}", table(""));
    assert!(table("--model m.rules").ends_with("two,,,\"4 May 1997\nGone fishing\"\n"));
}

#[test]
fn a_folder_gets_a_file_for_each_document_and_keeps_an_edited_one() {
    let desk = desk();
    desk.ok("export books.csv --to text -o out");
    desk.ok("export books.csv --to text -o out --role running_head=body");
    assert_eq!(
        [desk.read("out/bees.txt"), desk.read("out/wasps.txt")],
        ["On Bees\n\nThey make honey.\n", "They sting.\n"]
    );
    desk.put("out/bees.txt", "my edition");
    let outcome = desk.run("export books.csv --to text -o out");
    assert!(outcome.status == 1 && outcome.err.contains("bees.txt: it was edited"), "{outcome}");
    assert_eq!(desk.read("out/bees.txt"), "my edition");
}

#[test]
fn one_file_loses_neither_an_edit_nor_an_input() {
    let desk = desk();
    desk.put("all.md", "my edition").ok("export books.csv --to markdown -o all.md");
    assert_eq!(desk.read("all.md.bak"), "my edition");
    assert_eq!(desk.run("export books.csv --to table -o books.csv").status, 2);
    assert_eq!(desk.run("export pages.csv --model m.rules --to text -o m.rules").status, 2);
    assert_eq!(desk.run("export missing.csv --to tei -o none.xml").status, 1);
    assert!(!desk.path("none.xml").exists());
}

#[test]
fn mistakes_are_named() {
    let desk = desk();
    desk.put("odd.rules", "setting order_columns = rows.\nlabel(X) = logo :- kind(X) = image.");
    insta::assert_snapshot!(desk.transcript(&[
        "export books.csv --to text -q --drop runing_head",
        "export books.csv --to text --role note=fotnote",
        "export books.csv --to text --rows page",
        "export books.csv --to text --model odd.rules",
    ]));
}

#[test]
fn a_model_learns_where_a_label_is_read_and_decides_as_before() {
    let desk = Desk::new();
    let table = |[text, aside]: [&str; 2]| {
        let page = |at: u32| {
            format!(
                "p{at},text,100,{},900,900,body,{text}\np{at},aside,100,50,{},80,aside,{aside}\n",
                200 + at,
                300 + at
            )
        };
        format!("page,block,x0,y0,x1,y1,label,order\n{}", (1..=6).map(page).collect::<String>())
    };
    desk.put("ordered.csv", table(["1", "2"])).put("plain.csv", table(["", ""]));
    desk.ok("learn ordered.csv -o ordered.rules");
    desk.ok("learn plain.csv -o plain.rules");
    assert!(desk.read("ordered.rules").contains("setting order_of_aside = after_text."));
    assert!(!desk.read("plain.rules").contains("order_"));
    assert_eq!(desk.ok("apply ordered.rules ordered.csv"), desk.ok("apply plain.rules plain.csv"));

    let first_block = |model: &str| {
        let lines = desk.ok(&format!("export plain.csv --model {model} --to json"));
        serde_json::from_str::<serde_json::Value>(lines.lines().next().unwrap()).unwrap()["blocks"][0]["id"].clone()
    };
    assert_eq!([first_block("ordered.rules"), first_block("plain.rules")], ["text", "aside"]);
}
