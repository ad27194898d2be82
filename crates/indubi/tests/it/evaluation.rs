use crate::support::{TITLES, letter, put};
use indubi::evaluate::Confusion;
use indubi::layout::{Label, Page};
use indubi::{Data, Grouping, Inputs, Model, Trainer};

#[test]
fn cross_validation_agrees_with_learning_and_testing_by_hand() {
    let mut pages: Vec<Page> = (0..9).map(letter).collect();
    pages[2] = pages[2].clone().with_labels(|_, _| Label::Empty);
    pages[5] = pages[5].clone().with_labels(|at, block| if at < 3 { Label::Unjudged } else { block.label().clone() });
    let (data, trainer) = (Data::from(pages.clone()), Trainer::default());
    let folds = data.folds(3, Grouping::Page, 0).unwrap();
    assert_eq!(folds.iter().map(Option::is_none).collect::<Vec<_>>(), (0..9).map(|at| at == 2).collect::<Vec<_>>());

    let mut expected = Confusion::new();
    for fold in (0..3).map(Some) {
        let side = |tested: bool| pages.iter().zip(&folds).filter(move |it| (*it.1 == fold) == tested).map(|it| it.0);
        let labeller = trainer.learn_pages(side(false)).unwrap().model().labeller().unwrap();
        for page in side(true) {
            let decided = labeller.label(page.clone()).unwrap();
            let pairs =
                page.blocks().iter().zip(decided.blocks()).map(|(a, b)| (a.label().as_str(), b.label().as_str()));
            expected.extend(pairs.filter(|pair| pair.0 != "?"));
        }
    }
    let evaluation = trainer.cross_validate(&data, &folds).unwrap();
    assert_eq!(evaluation.scores("label").unwrap().confusion(), &expected);
    assert_eq!(evaluation.scores("label").unwrap().calibration().unwrap().total(), expected.total());
    assert_eq!((evaluation.folds().len(), evaluation.concepts().count()), (3, 1));
}

#[test]
fn a_test_counts_omissions_and_commissions() {
    let folder = tempfile::tempdir().unwrap();
    let rows = ["90,title", "90,note", "90,", "10,title", "10,", "90,?"].map(|row| format!("p,100,100,0,0,9,{row}\n"));
    let table =
        put(folder.path(), "t.csv", format!("page,page_width,page_height,x0,y0,y1,x1,label\n{}", rows.concat()));
    let evaluation = Model::parse(TITLES).unwrap().test(&Inputs::new([table]).load().unwrap(), 0.0).unwrap();
    let scores = evaluation.scores("label").unwrap();
    let confusion = scores.confusion();
    assert_eq!((confusion.total(), confusion.omissions(), confusion.commissions()), (5, 1, 2));
    assert!(scores.calibration().is_none());
}

#[test]
fn groups_stay_on_one_side() {
    let folder = tempfile::tempdir().unwrap();
    (0..9).for_each(|at| _ = crate::support::put_letter(folder.path(), &format!("v{}/{at}.xml", at / 3), at));
    let data = Inputs::new([folder.path()]).with_class_from_folder(true).load().unwrap();
    for grouping in [Grouping::Folder, Grouping::Class] {
        let folds = data.folds(10, grouping, 0).unwrap();
        assert_eq!(folds.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>(), [3, 3, 3]);
    }
}

#[test]
fn the_heads_of_a_task_are_tested_once_each_even_where_they_share_a_body() {
    let folder = tempfile::tempdir().unwrap();
    let edges: String = (0..400).map(|at| format!("next(n{at}, n{}).\n", (at + 1) % 400)).collect();
    let marks: String = (0..400).step_by(3).map(|at| format!("red(n{at}).\n")).collect();
    let examples = (0..400).map(|at| format!("{}(f(n{at})).\n", if (at + 1) % 400 % 3 == 0 { "pos" } else { "neg" }));
    put(folder.path(), "bk.pl", edges + &marks);
    put(folder.path(), "exs.pl", examples.collect::<String>());
    let data = Inputs::new([folder.path()]).load().unwrap();
    let evaluation = Trainer::default().cross_validate(&data, &data.folds(4, Grouping::Page, 0).unwrap()).unwrap();
    let tested: Vec<_> = evaluation.folds().iter().map(|fold| fold.scores("f").unwrap().confusion().total()).collect();
    assert_eq!(tested, [100; 4]);
    assert!(evaluation.scores("f").unwrap().confusion().accuracy() > 0.95);
}
