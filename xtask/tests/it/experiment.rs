use crate::{FIXTURES, xtask};
use indubi::layout::Description;
use indubi::learn::Learner;
use indubi::logic::Strategy;
use indubi::{Inputs, Trainer};

/// The report with its padding squeezed out, and without the cells that are times.
fn untimed(report: &str) -> String {
    let mut timed_column = None;
    let line = |line: &str| {
        let mut cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let named = cells.iter().position(|cell| cell.ends_with(", ms"));
        timed_column = named.filter(|&column| column > 1).or(timed_column.filter(|_| cells.len() > 1));
        timed_column.map(|column| cells.remove(column));
        (named != Some(1) && !line.starts_with("| --")).then(|| cells.join(" | ").trim().to_owned())
    };
    report.lines().filter_map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_report() {
    let report = untimed(&xtask(&["experiment", "--all"]));
    for entropy in ["1.836592", "1.000000", "2.157801", "1.590723"] {
        assert!(report.contains(&format!("| {entropy} | {entropy} |")), "{report}");
    }
    insta::assert_snapshot!(report);

    // The fixture holds the same letters.
    let on_file = untimed(&xtask(&["experiment", "--data", &format!("{FIXTURES}/letters.csv")]));
    assert!(report.contains(&on_file[on_file.find("The paper had 30").unwrap()..]), "{on_file}");
}

fn rules(fixture: &str, strategy: Strategy, description: Description) -> String {
    let data = Inputs::new([format!("{FIXTURES}/{fixture}")]).load().unwrap();
    let trainer = Trainer::new(Learner::default().with_strategy(strategy)).with_description(description);
    trainer.learn(&data).unwrap().model().program().to_string()
}

#[test]
fn the_rules() {
    insta::assert_snapshot!("letters_symbolic", rules("letters.csv", Strategy::Covering, Description::Symbolic));
    insta::assert_snapshot!("letters_mixed", rules("letters.csv", Strategy::Covering, Description::Paper));
    insta::assert_snapshot!("office_covering", rules("office-train.csv", Strategy::Covering, Description::Symbolic));
    insta::assert_snapshot!("office_weighted", rules("office-train.csv", Strategy::Weighted, Description::Plain));
}
