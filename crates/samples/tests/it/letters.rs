use crate::labelled;
use indubi_layout::{Label, Page};
use indubi_samples::{letter, letters};

#[test]
fn thirty_letters_have_about_the_papers_364_blocks() {
    let blocks: usize = letters(3000, 0).iter().map(|page| page.blocks().len()).sum();
    assert!((359..=369).contains(&(blocks / 100)), "{blocks}");
}

#[test]
fn each_label_is_usual_and_sometimes_missing() {
    let pages = letters(600, 1);
    let mut count = labelled(&pages, "").len();
    for label in ["sender", "receiver", "logo", "reference", "date"] {
        let with = pages.chunks(1).filter(|page| !labelled(page, label).is_empty()).count();
        assert!((500..600).contains(&with), "{label} is on {with} pages");
        count += labelled(&pages, label).len();
    }
    assert_eq!(count, pages.iter().flat_map(Page::blocks).count(), "there is a sixth label");
    assert!(pages.iter().all(|page| page.class() == &Label::Empty));
}

#[test]
fn an_id_does_not_tell_the_label() {
    let pages = letters(1200, 2);
    for label in ["sender", "receiver", "logo", "reference", "date"] {
        let blocks = labelled(&pages, label);
        for id in ["b1", "b2", "b5", "b9"] {
            let percent = 100 * blocks.iter().filter(|block| block.id() == id).count() / blocks.len();
            assert!((5..=11).contains(&percent), "{percent}% of {label} are {id}");
        }
    }
}

#[test]
fn any_letter_can_be_made_alone() {
    assert_eq!(letters(20, 3)[19], letter(19, 3));
    assert_eq!(letter(999_999, 3).name(), "letter-1000000");
    assert_ne!(letter(usize::MAX, 3).blocks(), letter(usize::MAX - 6, 3).blocks());
}
