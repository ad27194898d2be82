use crate::block;
use indubi_layout::{Block, Kind, Page};
use indubi_segment::frames;
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

/// A justified line of words 10 high that all read `text`. Its spaces fall elsewhere at each `y`.
fn line(text: &str, x0: f64, x1: f64, y: f64) -> Vec<Block> {
    let mut rng = ChaCha8Rng::seed_from_u64((x0 + 1000.0 * y) as u64);
    let (mut words, mut x) = (Vec::new(), x0);
    while x < x1 {
        let end = x + rng.random_range(15.0..45.0);
        let end = if end > x1 - 15.0 { x1 } else { end };
        words.push(block([x, y, end, y + 10.0]).with_text(text));
        x = end + 5.0;
    }
    words
}

fn paragraph(text: &str, x0: f64, x1: f64, y: f64, lines: usize) -> Vec<Block> {
    let indent = |at| if at == 0 { 15.0 } else { 0.0 };
    (0..lines).flat_map(|at| line(text, x0 + indent(at), x1, y + 14.0 * at as f64)).collect()
}

/// The different words of each frame.
fn contents(blocks: Vec<Block>) -> Vec<String> {
    let content = |frame: &Block| {
        let mut words: Vec<&str> = frame.text().split(' ').collect();
        words.dedup();
        words.join(" ")
    };
    frames(blocks).iter().map(content).collect()
}

fn book_page() -> Vec<Block> {
    [
        line("number", 50.0, 65.0, 20.0),
        line("title", 180.0, 320.0, 20.0),
        paragraph("first", 50.0, 450.0, 48.0, 6),
        paragraph("second", 50.0, 450.0, 132.0, 6),
        line("5", 34.0, 43.0, 160.0),
        paragraph("left", 50.0, 245.0, 216.0, 9),
        paragraph("right", 255.0, 450.0, 216.0, 9),
        line("catch", 420.0, 450.0, 342.0),
    ]
    .concat()
}

#[test]
fn a_book_page_falls_into_its_parts() {
    assert_eq!(contents(book_page()), ["number", "title", "first", "second", "5", "left", "right", "catch"]);
}

#[test]
fn a_space_over_a_gutter_does_not_split_the_line_above_two_columns() {
    let last = [line("text", 50.0, 245.0, 104.0), line("text", 255.0, 450.0, 104.0)].concat();
    let columns = [paragraph("left", 50.0, 245.0, 128.0, 9), paragraph("right", 255.0, 450.0, 128.0, 9)].concat();
    let crossing = vec![block([50.0, 90.0, 200.0, 100.0]), block([205.0, 90.0, 450.0, 100.0])];
    let crossing = crossing.into_iter().map(|word| word.with_text("text")).collect();
    let page = [paragraph("text", 50.0, 450.0, 48.0, 3), crossing, last, columns].concat();
    assert_eq!(contents(page), ["text", "left", "right"]);
}

#[test]
fn neither_order_nor_unit_matters() {
    let mut words = book_page();
    let expected = frames(words.clone());
    words.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    assert_eq!(frames(words.clone()), expected);
    for scale in [1e-3, 1e4] {
        let scaled = words.iter().map(|word| {
            let rect = word.rect();
            block([rect.x0(), rect.y0(), rect.x1(), rect.y1()].map(|edge| edge * scale)).with_text(word.text())
        });
        assert_eq!(contents(scaled.collect()), contents(book_page()));
    }
}

#[test]
fn whole_lines_keep_their_columns() {
    let column = |text, x| {
        (0..6).map(move |at| f64::from(at) * 13.0).map(move |y| block([x, y, x + 200.0, y + 10.0]).with_text(text))
    };
    assert_eq!(contents(column("left", 0.0).chain(column("right", 212.0)).collect()), ["left", "right"]);
}

#[test]
fn a_change_of_type_starts_a_frame() {
    let set =
        |text, y, points, bold| block([0.0, y, 200.0, y + 10.0]).with_text(text).with_font_size(points).with_bold(bold);
    let lines = [("a", 0.0, 14.0, true), ("b", 13.0, 10.0, true), ("c", 26.0, 10.0, false), ("d", 39.0, 10.0, false)];
    let found = frames(lines.map(|(text, y, points, bold)| set(text, y, points, bold)).to_vec());
    let found: Vec<_> = found.iter().map(|f| (f.text(), f.font_size().unwrap(), f.bold().unwrap())).collect();
    assert_eq!(found, [("a", 14.0, true), ("b", 10.0, true), ("c d", 10.0, false)]);
}

#[test]
fn a_list_marker_stays_with_its_item() {
    let mut words: Vec<Block> = (0..8).flat_map(|at| line("item", 30.0, 300.0, f64::from(at) * 14.0)).collect();
    words.push(block([10.0, 0.0, 20.0, 10.0]).with_text("1."));
    assert_eq!(contents(words), ["1. item"]);
}

#[test]
fn hebrew_is_read_from_the_right() {
    let words = vec![block([0.0, 0.0, 30.0, 10.0]).with_text("עולם"), block([34.0, 0.0, 64.0, 10.0]).with_text("שלום")];
    assert_eq!(contents(words), ["שלום עולם"]);
}

#[test]
fn rules_pass_through_and_part_the_text() {
    let rule = |edges, kind| Block::new("b1", block(edges).rect()).with_kind(kind);
    let cell = |text, x, y| block([x, y, x + 40.0, y + 10.0]).with_text(text);
    let mut blocks = vec![cell("a", 0.0, 0.0), cell("b", 46.0, 0.0), cell("c", 0.0, 13.0)];
    assert_eq!(contents(blocks.clone()), ["a b c"]);
    blocks.extend([rule([43.0, -1.0, 43.0, 30.0], Kind::VerLine), rule([0.0, 11.5, 90.0, 11.5], Kind::HorLine)]);
    let found = frames(blocks);
    let found: Vec<_> = found.iter().map(|block| (block.id(), block.text())).collect();
    assert_eq!(found, [("b1", ""), ("b2", "a"), ("b3", "b"), ("b4", ""), ("b5", "c")]);
}

#[test]
fn no_word_is_lost_whatever_the_boxes() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for round in 0..300 {
        let scale = [1.0, 1e-300, 1e305, 0.0][round % 4];
        let count = rng.random_range(0..80);
        let words = (0..count).map(|_| {
            let [x, y, width, height] = [100, 100, 30, 12].map(|most| f64::from(rng.random_range(0..most)) * scale);
            block([x, y, x + width, y + height]).with_text("w")
        });
        let page = Page::new("page", None, frames(words.collect())).unwrap();
        assert_eq!(page.blocks().iter().map(|frame| frame.text().matches('w').count()).sum::<usize>(), count);
    }
}

#[test]
fn the_number_of_a_verse_stands_apart() {
    let ends = [200.0, 240.0, 170.0, 260.0, 215.0, 185.0, 230.0];
    let verses = ends.into_iter().zip(0..).flat_map(|(end, at)| line("verse", 20.0, end, f64::from(at) * 14.0));
    assert_eq!(contents(verses.chain(line("625", 272.0, 290.0, 42.0)).collect()), ["verse", "625"]);
}

#[test]
fn notes_set_closer_than_the_text_stay_one_frame() {
    let text = (0..5).flat_map(|at| line("text", 0.0, 400.0, f64::from(at) * 20.0));
    let notes = [paragraph("one", 0.0, 400.0, 120.0, 4), paragraph("two", 0.0, 400.0, 176.0, 4)].concat();
    assert_eq!(contents(notes.clone()), ["one", "two"]);
    assert_eq!(contents(text.chain(notes).collect()), ["text", "one two"]);
}

#[test]
fn the_longest_line_of_a_ragged_column_stays_in_it() {
    let ends = [185.0, 170.0, 186.0, 160.0, 184.0, 200.0, 175.0, 185.0, 150.0, 165.0, 178.0];
    let row =
        |(end, at)| [line("left", 0.0, end, f64::from(at) * 13.0), line("right", 210.0, 400.0, f64::from(at) * 13.0)];
    assert_eq!(contents(ends.into_iter().zip(0..).flat_map(row).flatten().collect()), ["left", "right"]);
}
