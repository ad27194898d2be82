//! Documents, lines and links, as rules see them.

use indubi_layout::{Block, Describer, Description, Folio, Link, Page, Question, Rect, Target, bind_documents};

fn block(id: &str, [x0, y0, x1, y1]: [u32; 4], text: &str) -> Block {
    Block::new(id, Rect::new(x0.into(), y0.into(), x1.into(), y1.into()).unwrap()).with_text(text)
}

fn page(blocks: Vec<Block>) -> Page {
    Page::new("p", Some((1000.0, 1000.0)), blocks).unwrap()
}

/// Each fact about the page, as it is printed.
fn facts(page: &Page) -> Vec<String> {
    let text = Describer::new(Description::Plain).describe(page).to_string();
    text.lines().map(|line| line.trim().trim_end_matches([',', '.']).to_owned()).collect()
}

#[track_caller]
fn assert_says(page: &Page, wanted: &[&str], unwanted: &[&str]) {
    let text = facts(page).join(", ") + ",";
    let says = |fact: &str| text.contains(&format!(" {fact},"));
    wanted.iter().for_each(|fact| assert!(says(fact), "{fact} is not in {text}"));
    unwanted.iter().for_each(|fact| assert!(!says(fact), "{fact} is in {text}"));
}

/// A page of a book, whose printed number is 20 more than its place.
fn leaf(number: u32) -> Page {
    let prose = ["Ferns have no seeds", "Mosses hold water", "A lichen is two beings", "Oaks outlive us"];
    page(vec![
        block("head", [100, 40, 600, 60], "Annals of Botany").with_font_size(8.0),
        block("number", [850, 40, 900, 60], &(number + 20).to_string()).with_font_size(8.0),
        block("year", [100, 950, 200, 970], "1887").with_font_size(14.0),
        block("body", [100, 100, 900, 900], &prose[number as usize % 4].repeat(9)).with_font_size(10.0),
    ])
}

fn book(numbers: &[u32], folio: fn(&'static str, u32) -> Folio) -> Vec<Page> {
    bind_documents(numbers.iter().map(|&number| leaf(number).with_folio(folio("annals", number))).collect())
}

#[test]
fn a_page_knows_what_recurs_and_counts_up_though_pages_are_missing_and_shuffled() {
    let pages = book(&[4, 1, 3], Folio::new);
    let of_any = [
        "repeats_on_nearby_pages(head)",
        "counts_up_with_page(number)",
        "font_size_in_document(head) = 80",
        "font_rank(year) = 1",
        "font_rank(head) = 3",
    ];
    pages
        .iter()
        .for_each(|it| assert_says(it, &of_any, &["repeats_on_nearby_pages(body)", "counts_up_with_page(year)"]));
    assert_says(&pages[0], &["is_last_page", "page_side = left", "pages_before = 3"], &["is_first_page"]);
    assert_says(&pages[1], &["is_first_page", "page_side = right"], &["is_last_page"]);
}

#[test]
fn nothing_recurs_on_a_loose_page_or_across_documents() {
    let apart = bind_documents(vec![leaf(1).with_folio(Folio::new("a", 1)), leaf(2).with_folio(Folio::new("b", 2))]);
    let far = book(&[2, 40], Folio::new);
    for page in [&leaf(2), &apart[1], &far[0], &book(&[1, 2], Folio::new)[1].clone().into_loose()] {
        let unwanted = ["repeats_on_nearby_pages(head)", "counts_up_with_page(number)", "is_first_page"];
        assert_says(page, &["font_size_in_document(head) = 80"], &unwanted);
    }
}

#[test]
fn files_in_one_folder_are_a_document_only_if_their_numbers_count_up() {
    let reads_documents = |pages: Vec<Page>| {
        let labelled: Vec<Page> = pages.into_iter().map(|page| page.with_labels(|_, it| it.id().into())).collect();
        Describer::for_training(Description::Plain, &labelled).reads_documents()
    };
    let unrelated = |folio: fn(&'static str, u32) -> Folio| {
        bind_documents((1..=4).map(|number| leaf(1).with_folio(folio("folder", number))).collect())
    };
    assert!(reads_documents(book(&[1, 2, 3, 4], Folio::assumed)));
    assert!(reads_documents(unrelated(Folio::new)));
    assert!(!reads_documents(unrelated(Folio::assumed)));
    assert!(!reads_documents((1..=4).map(leaf).collect()));
}

#[test]
fn a_line_is_measured_along_its_text_in_either_direction() {
    for turn in [|rect| rect, |[x0, y0, x1, y1]: [u32; 4]| [y0, x0, y1, x1]] {
        let lines = vec![
            block("first", turn([140, 100, 500, 140]), "Of Ferns"),
            block("second", turn([100, 150, 500, 170]), "They have no seeds,"),
            block("third", turn([100, 180, 300, 200]), "but spores."),
        ];
        let page = page(vec![block("b", turn([100, 100, 500, 200]), "").with_lines(lines)]);
        let wanted = [
            "in_block(first, b)",
            "line_thickness(first) = 200",
            "line_indent(first) = 40",
            "line_length(third) = 50",
            "line_number(third) = 3",
            "lines_after(first) = 2",
        ];
        assert_says(&page, &wanted, &["kind(first) = text"]);
    }
}

/// A column of questions, each with a row of so many answers.
fn form(rows: u32, answers: u32) -> Page {
    let cell = |row: u32, column: u32| {
        let (x, y) = (column * 100, row * 30);
        let label = if column == 0 { "question" } else { "answer" };
        block(&format!("r{row}c{column}"), [x, y, x + 80, y + 20], "").with_label(label)
    };
    let blocks = (0..rows).flat_map(|row| (0..=answers).map(move |column| cell(row, column)));
    Page::new("form", None, blocks.collect()).unwrap().with_links([Link::new(0, 1)])
}

fn asked_links(page: &Page) -> Vec<Link> {
    let link = |question| if let Question::Link(link) = question { Some(link) } else { None };
    Describer::for_target(Target::LINK, &[page]).questions(page).into_iter().filter_map(link).collect()
}

#[test]
fn the_head_of_a_row_may_link_to_its_farthest_cell() {
    let page = form(20, 30);
    assert!(asked_links(&page).contains(&Link::new(0, 30)));
    assert!(!asked_links(&page).contains(&Link::new(1, 30)));
    assert_says(&form(2, 2), &["leads_row(r0c0, r0c2)", "direction(r0c0, r0c2) = left", "choice(r0c0, r0c2) = 2"], &[]);
}

#[test]
fn the_pairs_grow_in_line_with_the_blocks() {
    let page = form(200, 9);
    assert!((5 * 2000..12 * 2000).contains(&asked_links(&page).len()));
}

#[test]
fn links_and_order_are_no_facts() {
    let page = form(3, 1);
    let body = |page: &Page| facts(page).into_iter().filter(|fact| !fact.contains("link(")).collect::<Vec<_>>();
    assert_eq!(body(&page), body(&page.clone().with_links([Link::new(2, 3)]).with_reading_order([5, 4, 0])));
}
