use crate::support::{column, markdown, page, typed};

#[test]
fn notes_are_anchored_at_their_marks_and_not_at_other_numbers() {
    let text = typed(100, &["See p. 1 or 2.1 on 2 hives.1 Bees hum,² and", "sting3 (twice). 4 They die."]);
    let notes = ["1 Varro, book", "3 of the work.", "2 Pliny.", "3. Virgil.", "4 Aristotle.", "5 Lost."];
    let expected = [
        "See p. 1 or 2.1 on 2 hives.[^1] Bees hum,[^2] and sting[^3] (twice).[^4] They die.[^5]",
        "[^1]: Varro, book 3 of the work.",
        "[^2]: Pliny.",
        "[^3]: Virgil.",
        "[^4]: Aristotle.",
        "[^5]: Lost.",
    ];
    assert_eq!(markdown([page([text, typed(900, &notes).with_label("footnote")])]), expected);
}

#[test]
fn a_note_goes_on_over_the_page_but_not_over_a_missing_one() {
    let first = || column(1, &[("", "Bees hum.*)"), ("footnote", "*) So says Var-")]);
    let next = |number| column(number, &[("", "Wasps sting.*)"), ("footnote", "ro. *) So Pliny.")]);
    assert_eq!(
        markdown([first(), next(2)]),
        ["Bees hum.[^n1]", "[^n1]: So says Varro.", "Wasps sting.[^n2]", "[^n2]: So Pliny."]
    );
    assert_eq!(
        markdown([first(), next(3)])[1..4],
        ["[^n1]: So says Var-", "Wasps sting.[^n2][^n3]", "[^n2]: So Pliny."]
    );
}

#[test]
fn a_note_without_an_anchor_never_splits_a_word() {
    let pages = [column(1, &[("", "They make ho-"), ("footnote", "Varro.")]), column(2, &[("", "ney.")])];
    assert_eq!(markdown(pages), ["They make honey.[^n1]", "[^n1]: Varro."]);
}

#[test]
fn a_page_of_nothing_but_notes_keeps_them() {
    assert_eq!(
        markdown([column(1, &[("footnote", "7 Varro. 8 Pliny.")])]),
        ["[^7][^8]", "[^7]: Varro.", "[^8]: Pliny."]
    );
}
