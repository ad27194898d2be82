use crate::support::{letter, put};
use indubi::layout::{Describer, Description, Label, Page};
use indubi::learn::Learner;
use indubi::logic::{Program, Strategy};
use indubi::{Error, Inputs, Model, Trainer};

fn letters() -> Vec<Page> {
    (0..8).map(letter).collect()
}

fn concepts(model: &Model) -> Vec<String> {
    model.concepts().iter().map(|concept| concept.name().to_string()).collect()
}

#[test]
fn learns_the_concepts_that_the_pages_have() {
    let learn = |trainer: Trainer, pages: &[Page]| trainer.learn_pages(pages).map(|it| concepts(it.model()));
    let classed: Vec<_> =
        letters().into_iter().zip(["a", "b"].iter().cycle()).map(|(it, &class)| it.with_class(class)).collect();
    let bare: Vec<_> = letters().into_iter().map(|page| page.with_labels(|_, _| Label::Empty)).collect();
    assert_eq!(learn(Trainer::default(), &letters()).unwrap(), ["label"]);
    assert_eq!(learn(Trainer::default(), &classed).unwrap(), ["class", "label"]);
    assert_eq!(learn(Trainer::default().with_concept("class"), &classed).unwrap(), ["class"]);
    assert_eq!(learn(Trainer::default().with_concept("label"), &classed).unwrap(), ["label"]);
    assert!(matches!(learn(Trainer::default().with_concept("class"), &letters()), Err(Error::UnknownConcept { .. })));
    assert!(matches!(learn(Trainer::default(), &bare), Err(Error::NoLabels)));
}

#[test]
fn neither_the_order_nor_the_names_of_pages_change_the_model() {
    let mut pages = letters();
    pages.insert(3, letter(77).with_labels(|_, _| Label::Empty));
    let others = pages.iter().rev().zip(0..).map(|(it, at)| it.clone().with_name(format!("{at}"))).collect();
    let [one, other] = [pages, others].map(|pages| Trainer::default().learn_pages(&pages).unwrap().model().to_string());
    assert_eq!(one, other);
    assert!(!one.contains("uses"));
}

#[test]
fn keeps_the_rules_the_language_and_the_description_of_the_start() {
    let start = "setting description = paper. concept label/1 : covering uses {width, height}.
                 mine: label(X) = logo :- kind(X) = image.";
    let trained = Trainer::default().starting_from(Model::parse(start).unwrap()).learn_pages(&letters()).unwrap();
    let program: &Program = trained.model().program();
    assert_eq!(program.setting("description"), Some(&Description::Paper.name().into()));
    assert_eq!(program.concept("label").unwrap().uses().unwrap().len(), 2);
    let (mine, learned): (Vec<_>, Vec<_>) =
        program.clauses().iter().partition(|it| it.name().is_some_and(|it| &**it == "mine"));
    assert!(mine.len() == 1 && !learned.is_empty());
    assert!(learned.iter().flat_map(|it| it.body()).all(|it| ["width", "height"].contains(&&**it.descriptor())));
}

#[test]
fn learning_one_concept_again_leaves_the_other_as_it_was() {
    let classed: Vec<_> =
        letters().into_iter().zip(["a", "b"].iter().cycle()).map(|(it, &class)| it.with_class(class)).collect();
    let both = Trainer::default().learn_pages(&classed).unwrap().into_model();
    let covering = Trainer::new(Learner::default().with_strategy(Strategy::Covering)).with_concept("label");
    let again = covering.starting_from(both.clone()).learn_pages(&classed[..4]).unwrap().into_model();
    assert_eq!(again.program().concept("class"), both.program().concept("class"));
    let of_class = both.program().clauses().iter().filter(|clause| &**clause.head().descriptor() == "class");
    for name in of_class.flat_map(|clause| clause.body()).map(|literal| literal.descriptor()) {
        assert_eq!(again.program().schema().get(name), both.program().schema().get(name));
    }
}

#[test]
fn a_learners_lookahead_holds_on_pages() {
    let learn = |trainer: Trainer| trainer.learn_pages(&letters()).unwrap().model().to_string();
    let on_the_learner = learn(Trainer::new(Learner::default().with_lookahead(0)));
    assert_eq!(on_the_learner, learn(Trainer::default().with_lookahead(0)));
    assert_ne!(on_the_learner, learn(Trainer::default()));
}

#[test]
fn pages_teach_what_their_descriptions_do() {
    let (pages, learner) = (letters(), Learner::default().with_strategy(Strategy::Covering).with_lookahead(1));
    let (describer, mut program) = (Describer::for_training(Description::Full, &pages), Program::default());
    describer.declare(&mut program);
    let describe = |page| describer.describe(page).retain_heads(|head| &**head.descriptor() == "label");
    let plain = learner.learn(&program, &pages.iter().map(describe).collect::<Vec<_>>()).unwrap();
    let direct = Trainer::new(learner).with_description(Description::Full).learn_pages(&pages).unwrap().into_model();
    assert_eq!(direct.program().clauses(), plain.program().clauses());
    assert_eq!(direct.program().schema(), plain.program().schema());
}

#[test]
fn a_table_teaches_what_its_rows_do_as_examples_and_in_any_order() {
    let row = |at: usize| {
        let (mass, colour) = (at * 37 % 50, ["red", "green", "", "blue"][at * 7 % 4]);
        let is_melon = (mass > 20 && colour != "red") != at.is_multiple_of(11);
        format!("{}.5,{colour},{}\n", mass, if is_melon { "melon" } else { "cherry" })
    };
    let folder = tempfile::tempdir().unwrap();
    let read = |rows: String| {
        let path = put(folder.path(), "t.csv", format!("mass,colour,kind\n{rows}"));
        Inputs::new([path]).with_target("kind").examples().0
    };
    let learn = |examples: indubi::Examples| Trainer::default().learn(&examples.into()).unwrap().model().to_string();
    let table = read((0..90).map(row).collect());
    let plain = learn(table.task().unwrap().program().clone().into());
    assert!(plain.contains("mass(X)"), "{plain}");
    assert_eq!(learn(table), plain);
    assert_eq!(learn(read((0..90).rev().map(row).collect())), plain);
}
