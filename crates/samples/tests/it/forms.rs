use crate::labelled;
use indubi_layout::{Block, Page};
use indubi_samples::form;
use std::collections::BTreeSet;

#[test]
fn a_form_has_its_fields_and_about_twice_as_many_blocks() {
    for fields in [0, 5, 6, 25, 159, 160, 333, 1000] {
        let page = [form(fields, fields, 0)];
        assert_eq!(labelled(&page, "question").len(), fields);
        assert!(page[0].blocks().len().abs_diff(2 * fields) <= 4 + fields / 8, "{fields}");
        assert!(page[0].height() < 6.0 * page[0].width());
    }
    assert_eq!(labelled(&[form(0, usize::MAX, 0)], "question").len(), 10_000);
}

#[test]
fn each_answer_lies_beside_or_under_a_question() {
    let page = [form(0, 300, 1)];
    let (questions, answers) = (labelled(&page, "question"), labelled(&page, "answer"));
    let (mut beside, mut under) = (0, 0);
    for answer in answers.iter().map(|block| block.rect()) {
        let mut rects = questions.iter().map(|block| block.rect());
        let close = |gap: f64, most: f64| (0.0..=most).contains(&gap);
        if rects.clone().any(|rect| close(answer.x0() - rect.x1(), 30.0) && (answer.y0() - rect.y0()).abs() <= 1.0) {
            beside += 1;
        } else {
            assert!(rects.any(|rect| close(answer.x0() - rect.x0(), 6.0) && close(answer.y0() - rect.y1(), 8.0)));
            under += 1;
        }
    }
    assert!(beside > 50 && under > 50 && beside + under < 290, "{beside} beside, {under} under");
}

#[test]
fn text_alone_does_not_tell_questions_from_answers() {
    let pages: Vec<Page> = (0..20).map(|index| form(index, 25, 2)).collect();
    let questions: BTreeSet<&str> = labelled(&pages, "question").into_iter().map(Block::text).collect();
    let answers = labelled(&pages, "answer");
    assert!(answers.iter().filter(|answer| questions.contains(answer.text())).count() * 3 > answers.len());
    assert!(questions.iter().any(|text| text.ends_with(':')));
    assert!(!labelled(&pages, "").is_empty() && !labelled(&pages, "header").is_empty());
}
