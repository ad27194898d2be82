//! Writing straight into the store gives what describing a page and then storing that example gives.

use indubi_facts::Facts;
use indubi_layout::{Block, Describer, Description, Folio, Kind, Link, Page, Rect, Target, bind_documents};
use indubi_logic::{Descriptor, Domain, Example, Object, Program, Schema};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const WORDS: &[&str] =
    &["Dear", "dear", "Straße", "3/5/97", "1997", "no.", "東京都庁", "(a)", "TOTAL:", "\u{a0}", "é", "-"];
const LABELS: &[&str] = &["", "?", "date", "title"];

fn random_page(random: &mut ChaCha8Rng) -> Page {
    let block = |number: usize| {
        let [x, y, width, height] = [9, 9, 5, 3].map(|most| f64::from(100 * random.random_range(0..most)));
        let text: Vec<&str> = (0..random.random_range(0..5)).map(|_| *WORDS.choose(random).unwrap()).collect();
        // A block may have the name that the page's own object would get.
        let id = if number == 5 { "page".to_owned() } else { format!("b{number}") };
        Block::new(id, Rect::new(x, y, x + width, y + height).unwrap())
            .with_text(text.join(" "))
            .with_kind(*Kind::ALL.choose(random).unwrap())
            .with_label(*LABELS.choose(random).unwrap())
            .with_extra("ink".into(), *["red", "blue", ""].choose(random).unwrap())
    };
    let mut all: Vec<Block> = (0..14).map(block).collect();
    let (last_lines, first_lines) = (all.split_off(10), all.split_off(8));
    all[0] = all[0].clone().with_lines(first_lines);
    all[3] = all[3].clone().with_lines(last_lines);
    all.truncate(random.random_range(0..=8));
    let links = (1..all.len()).filter(|_| random.random_bool(0.2)).map(|to| Link::new(to / 2, to)).collect::<Vec<_>>();
    let page = Page::new("p", Some((1300.0, 1100.0)), all).unwrap().with_links(links);
    page.with_class(*LABELS.choose(random).unwrap())
}

/// Pages of one document, and then some loose ones.
fn random_pages(random: &mut ChaCha8Rng) -> Vec<Page> {
    let page = |number| match random_page(random) {
        page if number < 10 => page.with_folio(Folio::new("d", number)),
        page => page,
    };
    bind_documents((1..=12).map(page).collect())
}

/// All that the store holds, as text.
fn contents(facts: &Facts, schema: &Schema) -> Vec<String> {
    let objects = (0..facts.objects() as u32).map(|object| facts.object_name(Object::new(object)).to_owned());
    let mut lines: Vec<String> = objects.chain(facts.heads().map(|head| format!("{head:?}"))).collect();
    for (position, descriptor) in schema.iter().enumerate() {
        facts.for_each(position, |args, code| {
            lines.push(format!("{} {args:?} {:?}", descriptor.name(), facts.decode(descriptor.domain(), code)));
        });
    }
    lines
}

#[test]
fn the_store_holds_what_the_example_says() {
    let mut random = ChaCha8Rng::seed_from_u64(12);
    let mut facts = Facts::default();
    for round in 0..60 {
        let description = Description::ALL[round / 2 % Description::ALL.len()];
        let pages = random_pages(&mut random);
        let describer = [Describer::new(description), Describer::for_training(description, &pages)][round % 2].clone();
        let examples: Vec<Example> = pages.iter().map(|page| describer.describe(page)).collect();
        let mut program = Program::default();
        describer.declare(&mut program);
        // The later pages have symbols and descriptors that the schema lacks.
        let schema = program.schema().infer(&examples[..2], []).unwrap();
        let bound = describer.bind(&schema);
        for (page, example) in pages.iter().zip(&examples) {
            let questions = bound.write_answered(page, |_| true, &mut facts).unwrap();
            assert_eq!(questions, describer.questions(page));
            assert_eq!(contents(&facts, &schema), contents(&Facts::new(&schema, example).unwrap(), &schema));
        }
    }
}

#[test]
fn a_page_that_a_schema_forbids_is_refused_in_the_same_words() {
    let block = Block::new("b", Rect::new(0.0, 0.0, 500.0, 100.0).unwrap()).with_kind(Kind::Image);
    let (page, describer) = (Page::new("p", Some((1e3, 1e3)), vec![block]).unwrap(), Describer::new(Description::Full));
    for descriptor in [
        Descriptor::new("width", 1, Domain::real(0.0, 10.0).unwrap()),
        Descriptor::new("width", 2, Domain::real(0.0, 10.0).unwrap().open()),
        Descriptor::new("kind", 1, Domain::nominal(["text", "table"]).unwrap()),
    ] {
        let schema = Schema::from_iter([descriptor]);
        let refusal = describer.bind(&schema).write(&page, &mut Facts::default()).unwrap_err();
        assert_eq!(refusal, Facts::new(&schema, &describer.describe(&page)).unwrap_err());
    }
}

#[test]
fn heads_are_the_pages_questions_and_have_no_answer_unless_asked() {
    let page = random_page(&mut ChaCha8Rng::seed_from_u64(3)).with_class("letter");
    let (bound, mut facts) = (Describer::new(Description::Paper).bind(&Schema::default()), Facts::default());
    bound.write(&page, &mut facts).unwrap();
    assert_eq!(facts.heads().filter(|head| head.value.is_none()).count(), 1 + page.blocks().len());
    bound.with_targets(|target| target == Target::CLASS).write_answered(&page, |_| true, &mut facts).unwrap();
    assert_eq!(facts.heads().map(|head| head.value.cloned()).collect::<Vec<_>>(), [Some("letter".into())]);
}
