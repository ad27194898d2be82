use crate::support::Desk;

/// The commands that the help lists.
fn commands(desk: &Desk) -> Vec<String> {
    let help = desk.ok("--help");
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    lines.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").map(String::from).collect()
}

#[test]
fn every_option_is_in_the_manual_the_completions_and_the_docs() {
    let desk = Desk::new();
    let docs = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/commands.md")).unwrap();
    let places = [
        ("manual", desk.ok("manual").replace("\\-", "-")),
        ("completions", desk.ok("completions bash")),
        ("docs", docs),
    ];
    assert!(commands(&desk).len() >= 10);
    for command in commands(&desk) {
        let help = desk.ok(&format!("{command} -h"));
        let words = help.lines().flat_map(|line| line.split_whitespace().take(2));
        let is_past_name = |c: char| !c.is_alphabetic() && c != '-';
        let options = words.filter(|word| word.starts_with("--")).filter_map(|word| word.split(is_past_name).next());
        for (word, (place, text)) in
            options.chain([&*command]).flat_map(|word| places.iter().map(move |place| (word, place)))
        {
            assert!(text.contains(word), "{word} of `{command}` is not in the {place}");
        }
    }
}

#[test]
fn what_the_demo_says_to_try_works() {
    let desk = Desk::new();
    let advice = desk.ok("demo 'my letters'");
    let commands: Vec<_> = advice.lines().filter_map(|line| line.strip_prefix("    indubi ")).collect();
    assert_eq!(commands.len(), 5);
    commands.iter().for_each(|arguments| _ = desk.ok(arguments));
    assert_eq!(desk.ok("demo 'my letters'"), advice);
    desk.put("my letters/new/letter031.xml", "mine");
    assert_eq!((desk.run("demo 'my letters'").status, &*desk.read("my letters/new/letter031.xml")), (1, "mine"));
}
