//! PDF.

use crate::scan::{BLOCKS, boxes, print};
use indubi_formats::{Cause, Source};
use indubi_layout::{Kind, Page};
use std::io::Write;

fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [format!("<< {entries} /Length {} >>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

/// A PDF of 602 by 800 points, from the further entries and the content of each page.
///
/// `/R` and `/B` are regular and bold fonts, `/Scan` is an image, and `/Loop` is a form that draws itself twice.
pub fn pdf(pages: &[(&str, &str)], trailer: &str) -> Vec<u8> {
    let kids: Vec<String> = (0..pages.len()).map(|at| format!("{} 0 R", 5 + 2 * at)).collect();
    let font = |name| format!("<< /Type /Font /Subtype /Type1 /BaseFont /{name} >>");
    let resources = format!(
        "/Resources << /Font << /R {} /B {} >> /XObject << /Scan 3 0 R /Loop 4 0 R >> >>",
        font("Helvetica"),
        font("Times-Bold")
    );
    let mut objects = vec![
        b"<< /Type /Catalog /Pages 2 0 R >>".to_vec(),
        format!(
            "<< /Type /Pages /Kids [{}] /Count {} /MediaBox [0 0 602 800] {resources} >>",
            kids.join(" "),
            pages.len()
        )
        .into(),
        stream("/Subtype /Image /Width 301 /Height 400 /ColorSpace /DeviceGray /BitsPerComponent 8", &print()),
        stream(
            "/Subtype /Form /BBox [0 0 9 9]",
            format!("{} /Loop Do /Loop Do", "1 g 0 0 1 1 re f ".repeat(100)).as_bytes(),
        ),
    ];
    for (entries, content) in pages {
        objects.push(format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R {entries} >>", objects.len() + 2).into());
        objects.push(stream("", content.as_bytes()));
    }
    let (mut file, size) = (b"%PDF-1.4\n".to_vec(), objects.len() + 1);
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let end = format!("{table}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, end.into()].concat()
}

fn page(entries: &str, content: &str) -> Page {
    Source::from_bytes("a.pdf", pdf(&[(entries, content)], "")).pages().unwrap().remove(0)
}

fn texts(page: &Page) -> Vec<&str> {
    page.blocks().iter().map(|block| block.text()).collect()
}

pub const LETTER: &str = "BT /B 20 Tf 100 700 Td (Thanks) Tj ET \
    BT /R 1 Tf 10 0 0 10 100 650 Tm [(Dear) -280 (S) 15 (ir,)] TJ 0 -1.2 Td (we \\256nd it well.) Tj ET";

#[test]
fn text_has_its_place_size_and_weight() {
    let page = page("", LETTER);
    let found: Vec<_> = page.blocks().iter().map(|b| (b.id(), b.text(), b.font_size(), b.bold())).collect();
    assert_eq!(
        found,
        [("b1", "Thanks", Some(20.0), Some(true)), ("b2", "Dear Sir, we find it well.", Some(10.0), Some(false))]
    );
    // The widths of these six letters in Times Bold add up to 3,224 thousandths of the size.
    assert_eq!(boxes(&page)[0].1, [100.0, 85.0, 164.48, 104.0]);
}

#[test]
fn a_page_is_read_as_it_is_shown() {
    let upright = page("", LETTER);
    let sideways = page("/Rotate 90 /MediaBox [0 0 800 602]", &format!("0 1 -1 0 800 0 cm {LETTER}"));
    assert_eq!((sideways.width(), sideways.blocks()), (602.0, upright.blocks()));
    for turn in [90, 180, 270] {
        let mut found =
            texts(&page(&format!("/Rotate {turn}"), LETTER)).iter().map(|text| text.to_string()).collect::<Vec<_>>();
        found.sort();
        assert_eq!(found, ["Dear Sir, we find it well.", "Thanks"]);
    }
    let cropped = page("/CropBox [50 680 400 750]", LETTER);
    assert_eq!(boxes(&cropped), [(Kind::Text, [50.0, 35.0, 114.48, 54.0])]);
}

#[test]
fn text_drawn_twice_is_read_once() {
    assert_eq!(texts(&page("", "BT /R 12 Tf 100 700 Td (in shadow) Tj 0.3 -0.2 Td (in shadow) Tj ET")), ["in shadow"]);
}

#[test]
fn rules_images_and_drawings_are_blocks() {
    let drawn = "0.9 g 90 640 300 40 re f 0 g 2 w 100 600 m 200 600 l S 200 600 m 299 600 l S 50 400 1 150 re f \
        q 100 0 0 50 100 300 cm /Scan Do Q 300 100 m 400 100 l 350 200 l f BT /R 8 Tf 340 120 Td (A) Tj ET";
    let page = page("", &format!("{LETTER} {drawn}"));
    let expected = [
        (Kind::HorLine, [99.0, 199.0, 300.0, 201.0]),
        (Kind::VerLine, [50.0, 250.0, 51.0, 400.0]),
        (Kind::Image, [100.0, 450.0, 200.0, 500.0]),
        (Kind::Graphic, [300.0, 600.0, 400.0, 700.0]),
    ];
    assert_eq!((&boxes(&page)[2..], texts(&page)[5]), (&expected[..], "A"));
}

#[test]
fn a_page_without_text_is_a_scan() {
    let in_points = BLOCKS.map(|(kind, edges)| (kind, edges.map(|edge| 2.0 * edge)));
    assert_eq!(boxes(&page("", "602 0 0 800 0 0 cm /Scan Do")), in_points);
    assert_eq!(boxes(&page("/Rotate 90 /MediaBox [0 0 800 602]", "0 602 -800 0 800 0 cm /Scan Do")), in_points);
}

#[test]
fn letters_turned_into_outlines_are_text() {
    let letter = |at: u32| format!("q 1 0 0 1 {} {} cm 0 0 m 5 0 l 3 6 l f Q ", 120 + at % 30 * 6, 690 - at / 30 * 12);
    let found = boxes(&page("", &(0..90).map(letter).collect::<String>()));
    assert_eq!((found.len(), found[0].0, found[0].1.map(f64::round)), (1, Kind::Text, [120.0, 104.0, 299.0, 134.0]));
}

#[test]
fn a_scan_with_hidden_text_is_its_text() {
    assert_eq!(texts(&page("", "q 602 0 0 800 0 0 cm /Scan Do Q BT 3 Tr /R 9 Tf 80 600 Td (read) Tj ET")), ["read"]);
}

#[test]
fn a_stamp_in_the_margin_does_not_hide_a_scan() {
    let stamped = page("", "q 602 0 0 800 0 0 cm /Scan Do Q BT /R 9 Tf 250 20 Td (Digitised) Tj ET");
    assert_eq!(boxes(&stamped)[..2], BLOCKS.map(|(kind, edges)| (kind, edges.map(|edge| 2.0 * edge))));
}

#[test]
fn pages_are_numbered_and_may_be_blank() {
    let pages = Source::from_bytes("a.pdf", pdf(&[("", ""), ("", LETTER)], "")).pages().unwrap();
    let found: Vec<_> = pages.iter().map(|page| (page.name(), page.blocks().len())).collect();
    assert_eq!(found, [("a.pdf#1", 0), ("a.pdf#2", 2)]);
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let whole = pdf(&[("", LETTER)], "");
    let lock =
        format!("/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{0}> /U <{0}> >>", "ab".repeat(32));
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "truncated"),
        (whole[..whole.len() - 30].to_vec(), "truncated"),
        (pdf(&[("", LETTER)], &lock), "encrypted and needs a password"),
        (b"%PDF-1.4\nnothing\n%%EOF".to_vec(), "damaged"),
    ];
    for (bytes, cause) in cases {
        let message = Source::from_bytes("a.pdf", bytes).pages().unwrap_err().to_string();
        assert!(message.starts_with("a.pdf: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_page_that_draws_without_end_is_refused() {
    let error = Source::from_bytes("a.pdf", pdf(&[("", "/Loop Do")], "")).pages().unwrap_err();
    assert!(matches!(error.cause(), Cause::Limit { .. }), "{error}");
}

#[test]
fn a_stream_that_unpacks_past_the_limit_is_refused() {
    let packed = |bytes: &[u8], times: usize| {
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
        encoder.write_all(bytes).unwrap();
        encoder.flush().unwrap();
        let (header, blocks) = encoder.get_ref().split_at(2);
        [header, &blocks.repeat(times)].concat()
    };
    let read = |data: &[u8]| {
        let unused = [b"99 0 obj\n", &stream("/Filter /FlateDecode", data)[..], b"\nendobj\n"].concat();
        let mut file = pdf(&[("", LETTER)], "");
        let trailer = file.windows(7).position(|word| word == b"startxr").unwrap();
        file.splice(trailer..trailer, unused);
        Source::from_bytes("a.pdf", file).pages()
    };
    let spaces = vec![b' '; 1 << 20];
    assert_eq!(texts(&read(&packed(&spaces, 2)).unwrap()[0]).len(), 2);
    let bomb = packed(&spaces, 258);
    for data in [packed(&bomb, 1), bomb] {
        assert!(matches!(read(&data).unwrap_err().cause(), Cause::Limit { limit: 256, .. }));
    }
}
