//! Holds the reader of rows to the `csv` crate.

use indubi_sheet::{Error, Header, MAX_ROW_MB, Rows};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const HEADER: &str = "a,b,c\n";
const PIECES: [&str; 14] =
    [",", ",", "\"", "\"\"", ",\"", "\",", "\n", "\r\n", "\r", " ", "\u{a0}", "é", "7", "a longer cell"];

fn rows(file: &[u8]) -> Rows<&[u8]> {
    Rows::new(file, Header::candidates(HEADER).next().unwrap()).unwrap()
}

fn assert_agrees(file: &str) {
    let mut plain = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(file.as_bytes());
    let (mut rows, mut record, mut start) = (rows(file.as_bytes()), csv::StringRecord::new(), 0);
    let (mut lines_read, line_ends) = (0, |text: &str| text.matches('\n').count() as u64);
    loop {
        // A faulty row has its cells all the same.
        let is_found = rows.advance().unwrap_or(true);
        assert_eq!(is_found, plain.read_record(&mut record).unwrap(), "{file:?}");
        let raw = &file[start..plain.position().byte() as usize];
        assert_eq!(rows.raw(), raw.as_bytes(), "{file:?}");
        assert!(rows.cells().eq(record.iter().map(str::trim)), "{file:?}");
        let above = &raw[..raw.len() - raw.trim_start_matches(['\r', '\n']).len()];
        assert_eq!(rows.line(), lines_read + line_ends(above) + 1, "{file:?}");
        if !is_found {
            return;
        }
        start += raw.len();
        lines_read += line_ends(raw);
    }
}

#[test]
fn any_text_is_split_as_the_csv_crate_splits_it() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for case in 0..1000 {
        // The long ones have rows across the ends of what is read at a time.
        let length = if case < 3 { 50_000 } else { random.random_range(0..30) };
        let text: String = (0..length).map(|_| *PIECES.choose(&mut random).unwrap()).collect();
        assert_agrees(&format!("{HEADER}{text}"));
    }
}

#[test]
fn a_header_is_split_as_the_csv_crate_splits_it() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..200 {
        let mark = *["", "\u{feff}"].choose(&mut random).unwrap();
        let pieces = (0..random.random_range(0..12)).map(|_| *PIECES.choose(&mut random).unwrap());
        let head: String = ["Title\n", mark].into_iter().chain(pieces).collect();
        for header in Header::candidates(&head).filter(|header| header.separator() == b',') {
            let mut plain = csv::Reader::from_reader(&head.as_bytes()[header.title().len()..]);
            assert!(header.cells().eq(plain.headers().unwrap().iter().map(str::trim)), "{head:?}");
        }
    }
}

#[test]
fn a_row_may_be_long_but_not_endless() {
    assert_agrees(&format!("{HEADER}1,\"{}\",3\n4,5,6", "line\n".repeat(100_000)));

    let endless = format!("{HEADER}1,\"{}", "x".repeat((MAX_ROW_MB + 1) << 20));
    let mut rows = rows(endless.as_bytes());
    assert!(rows.advance().unwrap());
    for _ in 0..2 {
        assert!(matches!(rows.advance(), Err(Error::RowTooLong)) && rows.line() == 2);
    }
}

#[test]
fn reading_goes_on_past_a_row_that_is_not_utf8() {
    let mut rows = rows(b"a,b,c\n1,\xe9,3\n4,5,6\n");
    assert!(rows.advance().unwrap());
    assert!(matches!(rows.advance(), Err(Error::NotUtf8)) && rows.is_blank());
    assert!(rows.advance().unwrap() && rows.cell(0) == "4" && rows.line() == 3);
}
