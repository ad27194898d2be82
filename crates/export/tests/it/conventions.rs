use crate::support::{block, page};
use indubi_export::Conventions;
use indubi_layout::Page;

/// Two columns of two paragraphs, and an aside within the first.
fn read_as(order: [usize; 5], shift: u32) -> Page {
    let blocks = [
        block("a", [100, 100 + shift, 480, 400]),
        block("aside", [100, 420, 480, 440]).with_label("aside"),
        block("b", [100, 500, 480, 900]),
        block("c", [520, 100, 900, 440]),
        block("d", [520, 500, 900, 900]),
    ];
    page(blocks).with_reading_order(order)
}

#[test]
fn conventions_are_learned_kept_as_settings_and_hold_on_a_new_page() {
    let cases = [
        ([0, 1, 2, 3, 4], &[][..]),
        ([0, 2, 3, 4, 1], &[("order_of_aside", "after_text")]),
        ([0, 1, 3, 2, 4], &[("order_columns", "until_gap")]),
        ([3, 4, 0, 1, 2], &[("order_direction", "right_to_left")]),
    ];
    for (order, settings) in cases {
        let learned = Conventions::learn(&[0, 5, 10].map(|shift| read_as(order, shift))).unwrap();
        assert_eq!(learned.settings().iter().map(|(name, value)| (&**name, *value)).collect::<Vec<_>>(), settings);
        assert_eq!(Conventions::from_settings(settings.iter().copied()).unwrap(), learned);
        assert_eq!(learned.order(&read_as(order, 20).with_reading_order([])), order);
    }
}

#[test]
fn one_slip_among_pages_is_no_convention() {
    let pages = [read_as([0, 1, 2, 3, 4], 0), read_as([1, 0, 2, 3, 4], 5), read_as([0, 1, 2, 3, 4], 10)];
    assert_eq!(Conventions::learn(&pages), Some(Conventions::default()));
}

#[test]
fn pages_without_an_order_teach_nothing() {
    assert_eq!(Conventions::learn([&read_as([0, 1, 2, 3, 4], 0).with_reading_order([])]), None);
}

#[test]
fn a_mistyped_value_is_named_with_those_that_would_do() {
    let error = Conventions::from_settings([("description", "plain"), ("order_columns", "rows")]).unwrap_err();
    let known = "always, unless_tabular, until_gap, never";
    assert_eq!(error.to_string(), format!("the model's setting `order_columns` cannot be `rows`; give one of {known}"));
}
