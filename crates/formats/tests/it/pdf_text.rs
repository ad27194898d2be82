//! The text of a PDF, however its glyphs are drawn.

use crate::typesetting::{at, column, sized, texts, typeset};

/// The text of the only block that these operators show.
fn shown(operators: &str) -> String {
    read(&format!("BT /F 10 Tf 100 700 Td {operators} ET"))
}

fn read(content: &str) -> String {
    texts(typeset(content).blocks()).join(" | ")
}

#[test]
fn fake_bold_is_read_once_and_is_bold() {
    let each_letter = |draw: &dyn Fn(f64, &str) -> String| -> String {
        "All well".chars().zip(0..).map(|(letter, at)| draw(100.0 + 5.0 * f64::from(at), &letter.to_string())).collect()
    };
    let ways = [
        format!("2 Tr {}", at(100.0, 100.0, "All well")),
        format!("2 Tr {}", each_letter(&|x, letter| at(x, 100.0, letter))),
        each_letter(&|x, letter| at(x, 100.0, letter) + &at(x + 0.3, 100.0, letter) + &at(x, 100.3, letter)),
        at(100.0, 100.0, "All well") + &at(100.4, 100.0, "All well"),
        column(100.0, 100.0, &["All", "well"]) + &column(100.4, 100.2, &["All", "well"]),
    ];
    for content in ways {
        let page = typeset(&content);
        assert_eq!((texts(page.blocks()), page.blocks()[0].bold()), (vec!["All well"], Some(true)), "{content}");
    }
}

#[test]
fn a_copy_that_adds_no_ink_is_not_bold() {
    let line = at(100.0, 100.0, "All well");
    for content in [line.repeat(2), format!("3 Tr {} 0 Tr {line}", at(100.5, 100.0, "All well"))] {
        let page = typeset(&content);
        assert_eq!((texts(page.blocks()), page.blocks()[0].bold()), (vec!["All well"], Some(false)));
    }
}

#[test]
fn spaced_letters_are_words() {
    for points in [0.5, 1.4, 2.0, 4.0, 7.0] {
        assert_eq!(shown(&format!("{points} Tc (MINUTES OF 2024) Tj")), "MINUTES OF 2024");
        assert_eq!(shown(&format!("{points} Tc [(W) 40 (AVE) -330 (TO) -330 (ME)] TJ")), "WAVE TO ME");
    }
    assert_eq!(shown("(das ist ) Tj 2 Tc (gesperrt) Tj 0 Tc ( gesetzt) Tj"), "das ist gesperrt gesetzt");
    assert_eq!(shown("(A B S T R A C T  O N E) Tj"), "ABSTRACT ONE");
}

#[test]
fn words_of_one_letter_stay_words() {
    assert_eq!(shown("[(vitamins) -300 (C) -300 (A) -300 (B) -300 (help)] TJ"), "vitamins C A B help");
    assert_eq!(shown("[(3) -300 (1) -300 (2) -300 (5)] TJ"), "3 1 2 5");
    assert_eq!(shown("(A B C D E F) Tj"), "A B C D E F");
    assert_eq!(shown("(x y a) Tj"), "x y a");
}

#[test]
fn a_space_is_where_it_is_seen() {
    assert_eq!(shown("[(to ) 500 (day)] TJ"), "today");
    assert_eq!(read(&(at(115.0, 100.0, "day is") + &at(100.0, 100.0, "Sun"))), "Sunday is");
}

#[test]
fn right_to_left_text_is_in_the_order_of_reading() {
    let cases = [
        ("םלוע םולש", "שלום עולם"),
        (".םויה Linux Mint םע 1948 תנשב", "בשנת 1948 עם Linux Mint היום."),
        ("the word םולש means peace", "the word שלום means peace"),
        // Brackets by their shape, and by their meaning.
        ("בוט (םלוע) םולש", "שלום (עולם) טוב"),
        ("בוט )םלוע( םולש", "שלום (עולם) טוב"),
        ("םול\u{5b8}ש", "ש\u{5b8}לום"),
        // Presentation forms, with the ligature of lam and alef.
        ("٢٠٢٤ \u{fee1}\u{fefc}\u{feb3}", "سلام ٢٠٢٤"),
    ];
    for (seen, meant) in cases {
        assert_eq!(read(&at(100.0, 100.0, seen)), meant);
    }
}

#[test]
fn right_to_left_text_may_be_drawn_from_the_right() {
    let letters =
        "שלום עולם".chars().zip(0..).map(|(letter, n)| at(200.0 - 5.0 * f64::from(n), 100.0, &letter.to_string()));
    assert_eq!(read(&letters.collect::<String>()), "שלום עולם");
    assert_eq!(read(&(at(125.0, 100.0, "םולש") + &at(100.0, 100.0, "םלוע"))), "שלום עולם");
}

#[test]
fn actual_text_replaces_its_glyphs() {
    let span = |text: &str, operators: &str| format!("/Span << /ActualText {text} >> BDC {operators} EMC ");
    assert_eq!(shown(&(span("(office)", "(oXce) Tj") + "( hours) Tj")), "office hours");
    assert_eq!(shown(&format!("(a ) Tj {} (ity) Tj", span("<FEFF0106>", "(c) Tj"))), "a Ćity");
    assert_eq!(shown(&span("(\\223ve \\240)", "(5E) Tj")), "five €");
    assert_eq!(shown(&span("(outer)", &format!("/P BMC (a) Tj EMC {} (c) Tj", span("(inner)", "(b) Tj")))), "outer");
    assert_eq!(shown(&format!("(a) Tj {} (b) Tj", span("()", "(#) Tj"))), "a b");
    assert_eq!(shown(&span("<FEFF05E905DC05D505DD>", "(####) Tj")), "שלום");
    assert_eq!(shown(&span("(one two)", "(###) Tj 0 -12 Td (###) Tj")), "one two");
    // Whoever joins the lines must see that the word goes on.
    assert_eq!(shown(&format!("(hy) Tj {} 0 -12 Td (phen) Tj", span("<FEFF00AD>", "(-) Tj"))), "hy- phen");
    assert_eq!(shown("EMC (unmatched) Tj /Span << /ActualText (x) >> BDC"), "unmatched");
}

#[test]
fn accents_join_their_letters() {
    assert_eq!(shown("[(caf´) 500 (e na¨) 500 (ıve c) 500 (¸a)] TJ"), "café naïve ça");
    assert_eq!(shown("(cafe\u{301} x^2 ~ `a`) Tj"), "café x^2 ~ `a`");
}

#[test]
fn glyphs_are_spelled_as_they_are_typed() {
    assert_eq!(shown("(\u{f0b7} o\u{fb03}ce \u{fb06}op\u{a0}\u{f731}\u{f739} de\u{ad}) Tj"), "• office stop 19 de-");
}

#[test]
fn raised_digits_do_not_run_into_the_text() {
    let raised = |text: &str| format!("/F 6 Tf 4 Ts ({text}) Tj /F 10 Tf 0 Ts ");
    assert_eq!(shown(&format!("(in 2011) Tj {} (, the 2) Tj {}", raised("3"), raised("nd"))), "in 2011³, the 2nd");
    assert_eq!(shown(&format!("{} (See there.) Tj", raised("12"))), "12 See there.");
    assert_eq!(shown("(H) Tj /F 6 Tf -2 Ts (2) Tj /F 10 Tf 0 Ts (O) Tj"), "H2O");
}

#[test]
fn small_capitals_and_a_drop_capital_are_part_of_their_words() {
    assert_eq!(shown("(S) Tj /F 8 Tf (MALL) Tj"), "SMALL");
    let beside = column(120.0, 100.0, &["nce upon a time there was a", "king who had three daughters"]);
    let content = beside + &at(100.0, 124.0, "and no son at all.") + &sized(36.0, 100.0, 112.0, "O");
    assert_eq!(read(&content), "Once upon a time there was a king who had three daughters and no son at all.");
}

#[test]
fn a_slanting_stamp_stays_out_of_the_text() {
    let stamp = "BT /F 10 Tf 0.8 0.6 -0.6 0.8 110 670 Tm (DRAFT COPY) Tj ET";
    assert_eq!(
        read(&(column(100.0, 100.0, &["one two three", "four five six"]) + stamp)),
        "one two three four five six | DRAFT COPY"
    );
}

#[test]
fn vertical_text_is_read_down_and_from_the_right() {
    let down = |x: f64, text: &str| -> String {
        text.chars().zip(0..).map(|(letter, n)| at(x, 100.0 + 10.0 * f64::from(n), &letter.to_string())).collect()
    };
    assert_eq!(read(&format!("200 Tz {}", down(100.0, "天地玄黄") + &down(86.0, "宇宙洪荒"))), "天地玄黄宇宙洪荒");
}
