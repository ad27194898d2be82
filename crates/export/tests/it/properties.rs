use crate::support::{block, column, export, page, typed};
use indubi_export::{Format, Role};
use indubi_layout::{Block, Folio, Page};
use pulldown_cmark::{Event, Options, Parser, Tag};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const FURNITURE: [Role; 5] = [Role::Header, Role::Footer, Role::PageNumber, Role::Catchword, Role::SignatureMark];

/// Pages of blocks with any role anywhere. Each has words of its own, `w1x`, `w2x` and so on, among signs.
fn random_pages(rng: &mut ChaCha8Rng) -> Vec<Page> {
    let (roles, mut count): (Vec<Role>, _) = (Role::all().collect(), 0);
    let before = ["", "", "", "1 ", "2. ", "*) ", "• ", "  É", "(a) ", "蜂 ", "³"];
    let after = ["", "", ".", ".1", " é-", "\u{ad}", ",2", "*)", " 蜂", "³"];
    let mut random_block = |rng: &mut ChaCha8Rng, at: u32| {
        let lines: Vec<String> = (0..rng.random_range(1..4))
            .map(|_| {
                count += 1;
                format!("{}w{count}x{}", before.choose(rng).unwrap(), after.choose(rng).unwrap())
            })
            .collect();
        let [x, y] = [0; 2].map(|_| rng.random_range(0..900));
        let block = match rng.random_bool(0.5) {
            true => typed(100 * at, &lines.iter().map(String::as_str).collect::<Vec<_>>()),
            false => block(&lines.join(" "), [x, y, x + 300, y + 100]),
        };
        block.with_label(if rng.random_bool(0.4) { "" } else { roles.choose(rng).unwrap().name() })
    };
    let random_page = |number: u32| {
        let blocks: Vec<Block> = (0..rng.random_range(0..9)).map(|at| random_block(rng, at)).collect();
        page(blocks).with_folio(Folio::new(["a", "b"][number as usize / 6], number + number / 4))
    };
    (1..8).map(random_page).collect()
}

fn words(text: &str) -> Vec<u32> {
    let mut words: Vec<u32> = text.split('w').filter_map(|rest| rest.split_once('x')?.0.parse().ok()).collect();
    words.sort_unstable();
    words
}

#[test]
fn every_word_of_every_kept_block_appears_once() {
    let mut rng = ChaCha8Rng::seed_from_u64(14);
    for _ in 0..300 {
        let pages = random_pages(&mut rng);
        let text_of = |is_kept: &dyn Fn(&&Block) -> bool| -> String {
            pages.iter().flat_map(Page::blocks).filter(is_kept).map(Block::text).collect()
        };
        let is_text =
            |block: &&Block| Role::named(block.label().as_str()).is_none_or(|role| !FURNITURE.contains(&role));
        for (format, expected) in [
            (Format::Markdown, text_of(&is_text)),
            (Format::Text, text_of(&is_text)),
            (Format::Tei, text_of(&|_| true)),
            (Format::Table, text_of(&|_| true)),
        ] {
            let written = export(format, pages.clone());
            assert_eq!(words(&written), words(&expected), "{written}");
            assert!(format != Format::Tei || roxmltree::Document::parse(&written).is_ok(), "{written}");
        }
    }
}

/// Text that is full of markup, and has nothing that composing would change.
fn markup(rng: &mut ChaCha8Rng) -> String {
    let parts = [
        "*", "_", "`", "#", "<b>", "&amp;", "[", "](x)", "!", "\\", "|", "~~", "$", "+", "=", "9", ".", ")", "é",
        "]]>", "\"", ":", "--",
    ];
    let word = |_| (0..rng.random_range(1..4)).map(|_| *parts.choose(rng).unwrap()).collect::<String>();
    (0..3).map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_users_text_stays_text() {
    let mut rng = ChaCha8Rng::seed_from_u64(14);
    let options =
        Options::ENABLE_FOOTNOTES | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    for _ in 0..3000 {
        let (label, text) =
            (*["paragraph", "heading", "quote", "verse", "table", "code"].choose(&mut rng).unwrap(), markup(&mut rng));
        let pages = || [column(1, &[(label, &text)])];
        let markdown = export(Format::Markdown, pages());
        let mut shown = String::new();
        for event in Parser::new_ext(&markdown, options) {
            match event {
                Event::Text(text) => shown += &text,
                Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::List(_)) => panic!("{markdown}"),
                _ => {}
            }
        }
        assert_eq!(shown.trim_end(), text, "{markdown}");
        let xml = export(Format::Tei, pages());
        assert!(roxmltree::Document::parse(&xml).unwrap().descendants().any(|it| it.text() == Some(&text)), "{xml}");
    }
}

#[test]
fn control_characters_reach_no_output() {
    for (&format, role) in Format::ALL.iter().flat_map(|format| Role::all().map(move |role| (format, role))) {
        let page =
            column(1, &[(role.name(), "a\0b\u{1b}c\u{b}d"), ("\u{7}\"", "e")]).with_folio(Folio::new("\u{1}", 1));
        let written = export(format, [page]);
        assert!(!written.contains(|c: char| c.is_control() && c != '\n'), "{written:?}");
    }
}
