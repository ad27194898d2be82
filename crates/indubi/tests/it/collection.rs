//! Learning from a few labelled pages and the rest of their collection.

use crate::support::letter;
use indubi::layout::{Block, Description, Label, Page, Rect};
use indubi::{Data, Model, Trainer};

fn bare(page: Page) -> Page {
    page.with_labels(|_, _| Label::Empty)
}

fn learn(pages: &[Page]) -> Model {
    Trainer::default().learn_pages(pages).unwrap().into_model()
}

#[test]
fn counts_are_of_the_labelled_pages_alone() {
    let labelled: Vec<Page> = (0..5).map(letter).collect();
    let model = learn(&[labelled.clone(), (5..60).map(letter).map(bare).collect()].concat());
    let labeller = model.labeller().unwrap();
    let mut counts = vec![(0, 0); model.program().clauses().len()];
    for page in &labelled {
        for (why, block) in labeller.explain(page).unwrap().blocks().iter().zip(page.blocks()) {
            for fired in why.fired() {
                let (right, wrong) = &mut counts[fired.clause()];
                *(if fired.value().text() == block.label().as_str() { right } else { wrong }) += 1;
            }
        }
    }
    assert!(counts.len() >= 4 && counts.iter().all(|(right, _)| *right > 0), "{model}");
    assert!(model.program().clauses().iter().map(|clause| clause.counts().unwrap()).eq(counts), "{model}");
}

#[test]
fn a_fold_learns_from_the_pages_without_labels_and_never_from_its_own() {
    let pages: Vec<Page> = (0..6).map(letter).chain((6..40).map(letter).map(bare)).collect();
    let folds: Vec<Option<usize>> = (0..40).map(|at| (at < 2).then_some(0)).collect();
    let expected = learn(&pages[2..]).to_string();
    assert_ne!(expected, learn(&pages[2..6]).to_string());
    let evaluation = Trainer::default().cross_validate_with(&Data::Pages(pages), &folds, 0.0, |trained| {
        assert_eq!(trained.model().to_string(), expected);
        trained.into_model()
    });
    assert_eq!(evaluation.unwrap().folds().len(), 1);
}

#[test]
fn a_model_has_round_numbers_and_nothing_that_a_reader_cannot_see() {
    let model = learn(&(0..10).map(letter).collect::<Vec<_>>());
    let (concept, clauses) = (&model.concepts()[0], model.program().clauses());
    assert!(concept.favour().is_empty() && concept.temperature() == 1.0, "{model}");
    let numbers = clauses.iter().filter_map(|it| it.weight()).chain(concept.bias().iter().map(|it| it.1));
    assert!(numbers.into_iter().all(|number| (number * 10.0).round() / 10.0 == number), "{model}");
    let is_read = |name: &str| clauses.iter().flat_map(|it| it.body()).any(|it| &**it.descriptor() == name);
    assert!(model.program().schema().iter().all(|it| is_read(it.name()) || &**it.name() == "label"), "{model}");
}

#[test]
fn each_of_many_labels_that_one_clause_settles_gets_one() {
    const LABELS: usize = 120;
    let block = |page: usize, number: usize| {
        let top = (number * 37 + page * 11) as f64 % LABELS as f64;
        let rect = Rect::new(0.0, 10.0 * top, 50.0, 10.0 * top + 8.0).unwrap();
        let block = Block::new(format!("b{number}"), rect).with_extra("code".into(), format!("c{number}"));
        block.with_label(format!("field{number}").as_str())
    };
    let page = |at: usize| Page::new("p", None, (0..LABELS).map(|number| block(at, number)).collect()).unwrap();
    let model = learn(&(0..4).map(page).collect::<Vec<_>>());
    let mut values: Vec<String> = model.program().clauses().iter().map(|it| it.value().text()).collect();
    let clauses = values.len();
    values.dedup();
    assert_eq!((values.len(), clauses), (LABELS, LABELS), "{model}");
}

#[test]
fn rules_that_name_no_description_are_learned_on_in_the_plain_one_if_they_mean_the_same_there() {
    let with_column = letter(0).blocks()[0].clone().with_extra("place".into(), "attic");
    let pages = [letter(0), Page::new("p", None, vec![with_column]).unwrap()];
    for (body, page, expected) in [
        ("width(X) >= 500", 0, Description::Plain),
        ("place(X) = above", 0, Description::Plain),
        ("gap_above(X) >= 500", 0, Description::Full),
        ("place(X) = attic", 1, Description::Full),
    ] {
        let model = Model::parse(&format!("label(X) = mine :- {body}.")).unwrap();
        assert_eq!(model.with_description_for([&pages[page]]).description(), expected, "{body}");
    }
    let fault = Model::parse("label(X) = item :- opening(X) = bullet.").unwrap().check_pages(&pages).unwrap_err();
    assert!(fault.to_string().contains("`setting description = plain.`"), "{fault}");
}
