use crate::support::{block, page};
use indubi_export::Conventions;
use indubi_layout::{Block, Kind, Page, Rect};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn read(page: &Page) -> Vec<&str> {
    Conventions::default().order(page).into_iter().map(|at| page.blocks()[at].text()).collect()
}

/// The blocks are listed as they are read.
#[track_caller]
fn assert_read_so(blocks: &[Block]) {
    let backwards = page(blocks.iter().rev().cloned().collect::<Vec<_>>());
    assert_eq!(read(&backwards), blocks.iter().map(Block::text).collect::<Vec<_>>());
}

#[test]
fn columns_are_read_to_their_end_past_a_gap_that_both_have() {
    assert_read_so(&[
        block("title", [300, 50, 700, 80]),
        block("left 1", [100, 100, 480, 400]),
        block("left 2", [100, 450, 480, 700]),
        block("right 1", [520, 100, 900, 400]),
        block("right 2", [520, 450, 900, 700]),
        block("spanning", [400, 720, 600, 750]),
        block("left 3", [100, 760, 480, 1200]),
        block("right 3", [520, 760, 900, 1200]),
    ]);
}

#[test]
fn a_rule_across_the_gutter_ends_the_columns() {
    assert_read_so(&[
        block("left 1", [100, 100, 480, 400]),
        block("right 1", [520, 100, 900, 400]),
        block("left 2", [100, 450, 480, 700]),
        block("right 2", [520, 450, 900, 700]),
        block("", [100, 424, 900, 426]).with_kind(Kind::HorLine),
    ]);
}

#[test]
fn boxes_may_overlap_and_lie_within_each_other() {
    assert_read_so(&[
        block("heading", [200, 85, 400, 110]),
        block("initial", [100, 100, 160, 160]),
        block("left 1", [100, 100, 515, 620]),
        block("left 2", [110, 600, 525, 1200]),
        block("right 1", [490, 90, 900, 500]),
        block("right 2", [500, 490, 910, 1200]),
        block("signed", [800, 1170, 900, 1195]),
    ]);
}

#[test]
fn a_form_and_numbered_formulas_are_read_in_rows() {
    assert_read_so(&[
        block("name", [100, 100, 200, 120]),
        block("Ada", [400, 100, 600, 120]),
        block("born", [100, 140, 200, 160]),
        block("1815", [400, 140, 500, 160]),
        block("text", [100, 200, 900, 400]),
        block("x = y", [200, 420, 700, 520]),
        block("(1)", [860, 460, 900, 480]),
        block("y = z", [200, 540, 700, 640]),
        block("(2)", [860, 580, 900, 600]),
    ]);
}

#[test]
fn roles_take_blocks_out_of_the_columns() {
    assert_read_so(&[
        block("head", [100, 40, 300, 60]).with_label("header"),
        block("7", [860, 40, 900, 60]).with_label("page number"),
        block("left 1", [100, 100, 480, 600]),
        block("gloss", [10, 650, 90, 700]).with_label("marginalia"),
        block("left 2", [100, 620, 480, 1100]),
        block("right", [520, 100, 900, 1200]),
        block("note", [100, 1120, 480, 1200]).with_label("footnote"),
        block("catch", [800, 1210, 900, 1230]).with_label("catch-word"),
    ]);
}

#[test]
fn each_page_of_a_spread_has_its_own_head() {
    let head = |text, left| block(text, [left, 40, left + 300, 60]).with_label("header");
    let blocks =
        [head("a", 100), block("b", [100, 100, 900, 1200]), head("c", 1100), block("d", [1100, 100, 1900, 1200])];
    assert_eq!(read(&Page::new("spread", Some((2000.0, 1400.0)), blocks.into()).unwrap()), ["a", "b", "c", "d"]);
}

#[test]
fn the_script_gives_the_direction() {
    assert_read_so(&[block("ראשון", [520, 100, 900, 700]), block("שני", [100, 100, 480, 700])]);
    assert_read_so(&[block("第一段横排文字", [100, 100, 480, 150]), block("第二段横排文字", [100, 200, 480, 250])]);
    assert_read_so(&[
        block("上段第一行文字", [800, 100, 860, 600]),
        block("上段第二行文字", [700, 100, 760, 600]),
        block("下段第一行文字", [800, 630, 860, 1200]),
        block("下段第二行文字", [700, 630, 760, 1200]),
    ]);
}

#[test]
fn the_files_own_order_is_kept_and_nothing_outside_it_is_lost() {
    let page = page([
        block("top", [100, 10, 900, 50]),
        block("second", [100, 100, 900, 300]).with_order(9),
        block("figure", [100, 320, 900, 500]),
        block("first", [100, 520, 900, 700]).with_order(4),
    ]);
    assert_eq!(read(&page), ["top", "first", "second", "figure"]);
}

#[test]
fn any_heap_of_boxes_has_one_order_whatever_their_sequence_and_ids() {
    let mut rng = ChaCha8Rng::seed_from_u64(14);
    let labels = ["", "", "", "heading", "header", "footnote", "marginalia", "drop-capital", "figure"];
    for _ in 0..300 {
        let scale = [1.0, 50.0, 1e300][rng.random_range(0..3)];
        let random = |at: usize| {
            let [x, y, width, height] = [20, 20, 9, 9].map(|most| scale * f64::from(rng.random_range(0..most)));
            let block = Block::new(at.to_string(), Rect::new(x, y, x + width, y + height).unwrap());
            block.with_text(at.to_string()).with_label(labels[rng.random_range(0..labels.len())])
        };
        let mut blocks: Vec<Block> = (0..25).map(random).collect();
        let first = page(blocks.clone());
        blocks.shuffle(&mut rng);
        let renamed = |(at, it): (usize, &Block)| {
            Block::new(at.to_string(), it.rect()).with_text(it.text()).with_label(it.label().clone())
        };
        assert_eq!(read(&first), read(&page(blocks.iter().enumerate().map(renamed).collect::<Vec<_>>())));
        let mut order = Conventions::default().order(&first);
        order.sort_unstable();
        assert_eq!(order, (0..25).collect::<Vec<_>>());
    }
}

#[test]
fn the_largest_pages_need_no_deep_stack() {
    let count = indubi_layout::MAX_BLOCKS as u32;
    let heap = |_: u32| [0_u32, 0, 9, 9];
    let grid = |at: u32| [at % 200 * 10, at / 200 * 10, at % 200 * 10 + 9, at / 200 * 10 + 9];
    let nest = |at: u32| [at, at, 2 * count - at, 2 * count - at];
    let stairs = |at: u32| if at.is_multiple_of(2) { [at, at, count + 2, at + 1] } else { [at - 1, at, at, count + 2] };
    for place in [&heap as &dyn Fn(u32) -> [u32; 4], &grid, &nest, &stairs] {
        let page = page((0..count).map(|at| block(&at.to_string(), place(at))).collect::<Vec<_>>());
        assert_eq!(Conventions::default().order(&page).len(), count as usize);
    }
}
