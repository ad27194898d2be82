//! Shares the reading of a table in memory among the threads.
//!
//! The table is cut where one page seems to end and the next to begin. That is a guess, since only reading from the
//! start tells what is inside quotes. A wrong guess leaves a quote open in the part before, and the table is then read
//! in one piece. So is a table with any other fault, or with a page whose rows lie in several parts.

use super::TableReader;
use super::read::Gathered;
use super::records::{FrameRows, Records};
use encoding_rs::{Encoding, UTF_8};
use hashbrown::HashSet;
use memchr::{memchr_iter, memchr2_iter};
use rayon::prelude::*;

/// The fewest bytes that are worth a thread.
const LEAST_PART: usize = 1 << 18;
/// The same in rows of a frame.
const LEAST_ROWS: usize = 4096;

impl TableReader {
    /// How many parts its head is best read in.
    pub(super) fn part_count(&self) -> usize {
        rayon::current_num_threads().min(match &self.rows {
            Records::File(_) => self.head.as_ref().len() / LEAST_PART,
            Records::Frame(rows) => rows.end() / LEAST_ROWS,
        })
    }

    /// The pages of a table that is all in its head, if reading it in about `count` parts is sure to give them.
    pub(super) fn gather_in_parts(&self, count: usize) -> Option<Vec<Gathered>> {
        let parts = match &self.rows {
            _ if count < 2 => return None,
            Records::File(_) => self.parts_of_file(count)?,
            Records::Frame(rows) => self.parts_of_frame(rows, count),
        };
        let parts: Vec<Gathered> = parts.into_par_iter().map(|part| part.gather().ok()).collect::<Option<_>>()?;
        share_no_page(&parts).then_some(parts)
    }

    fn parts_of_frame(&self, rows: &FrameRows, count: usize) -> Vec<Self> {
        let part = |range| self.with_rows(Records::Frame(rows.part(range)));
        let page_start_after = |row: usize| {
            let (mut rest, mut first_name) = (part(row..rows.end()), None);
            while rest.next_block().unwrap_or(false) {
                if first_name.get_or_insert_with(|| rest.page_name().to_owned()) != rest.page_name() {
                    return rest.rows.line() as usize - 1;
                }
            }
            rows.end()
        };
        let inner = (1..count).map(|part| page_start_after(part * rows.end() / count));
        let cuts: Vec<usize> = [0].into_iter().chain(inner).chain([rows.end()]).collect();
        cuts.windows(2).map(|cut| part(cut[0]..cut[1])).collect()
    }

    fn parts_of_file(&self, count: usize) -> Option<Vec<Self>> {
        let bytes = self.head.as_ref();
        if Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
            return None;
        }
        let mut cuts = vec![0];
        let mut row_start = self.header.sheet.title().len();
        for part in 1..count {
            row_start = row_start_after(bytes, row_start, part * bytes.len() / count)?;
            row_start = self.page_start_after(row_start)?;
            cuts.push(row_start);
        }
        cuts.push(bytes.len());
        cuts.windows(2).map(|cut| self.part(cut[0]..cut[1]).ok()).collect()
    }

    /// Where the page of the row at `row_start` gives way to another.
    fn page_start_after(&self, row_start: usize) -> Option<usize> {
        let mut rest = self.part(row_start..self.head.as_ref().len()).ok()?;
        let (mut start, mut first_name) = (row_start, None);
        while rest.advance().ok()? {
            if rest.is_block() && first_name.get_or_insert_with(|| rest.page_name().to_owned()) != rest.page_name() {
                return Some(start);
            }
            start += rest.rows.raw().len();
        }
        None
    }
}

/// The first start of a line past `wanted` that has an even number of quotes between it and a known start of a row.
fn row_start_after(bytes: &[u8], known: usize, wanted: usize) -> Option<usize> {
    let wanted = wanted.max(known);
    let mut quotes = memchr_iter(b'"', bytes.get(known..wanted)?).count();
    for at in memchr2_iter(b'"', b'\n', &bytes[wanted..]).map(|at| wanted + at) {
        if bytes[at] == b'"' {
            quotes += 1;
        } else if quotes.is_multiple_of(2) {
            return Some(at + 1);
        }
    }
    None
}

fn share_no_page(parts: &[Gathered]) -> bool {
    let mut names = HashSet::with_capacity(parts.iter().map(|part| part.pages.len()).sum());
    parts.iter().flat_map(|part| &part.pages).all(|page| names.insert(page.name.as_str()))
}

#[cfg(test)]
mod tests {
    use super::super::read::finished;
    use super::super::{Header, Named, TableReader};
    use super::Gathered;
    use indubi_sheet::{Frame, Series};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const HEADER: &str = "page,x0,y0,x1,y1,text,label";
    /// The fourth looks like a row of its own to a reader that starts inside it.
    const TEXTS: &[&str] = &["a", "", "\"a\nb\"", "\"a\nz,0,0,1,1,b,c\nq,0,0,1,1,\"", "\"a\"\"\n\"", "5\" é"];
    const LABELS: &[&str] = &["date", "Date", "", "NA", "?"];

    fn table(text: &str) -> TableReader {
        let header = Header::find(text.trim_start_matches('\u{feff}')).unwrap().unwrap();
        TableReader::new(header, text.into(), std::io::empty()).unwrap()
    }

    /// With the notices, which give lines.
    fn shown(parts: Vec<Gathered>) -> Vec<String> {
        finished(parts).map(|Named { name, raw }| format!("{name} {raw:?}")).collect()
    }

    #[test]
    fn a_table_with_line_ends_in_its_cells_is_read_in_parts() {
        let rows: String = (0..100).map(|row| format!("p{},0,0,1,1,\"a\nb\nc\",\n", row / 4)).collect();
        assert_eq!(table(&format!("{HEADER}\n{rows}")).gather_in_parts(4).unwrap().len(), 4);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn parts_of_a_frame_give_what_one_piece_does(steps in prop::collection::vec(0..100_i32, 0..40), count in 2..5_usize) {
            let mut page = 0;
            let pages = steps.iter().map(|&chance| {
                page += i64::from(chance < 40);
                Some(if chance == 0 { 0 } else { page })
            });
            let mut frame = Frame::new("t", steps.len()).with_column("page", Series::Integers(pages.collect())).unwrap();
            for edge in ["x0", "y0", "x1", "y1"] {
                frame = frame.with_column(edge, Series::Numbers(steps.iter().map(|&it| it.into()).collect())).unwrap();
            }
            let table = || TableReader::of_frame(&frame).unwrap();
            match table().gather_in_parts(count) {
                Some(parts) => prop_assert_eq!(shown(parts), shown(vec![table().gather().unwrap()])),
                None => prop_assert!(steps.contains(&0)),
            }
        }

        #[test]
        fn parts_give_what_one_piece_does(
            title in prop::sample::select(&["", "\u{feff}", "5\" disks\n\n", "\u{feff}Draft\n"][..]),
            line_end in prop::sample::select(&["\n", "\r\n", "\n\n"][..]),
            rows in prop::collection::vec((0..100, prop::sample::select(TEXTS), prop::sample::select(LABELS)), 0..40),
            count in 2..5_usize,
        ) {
            let (mut text, mut page) = (format!("{title}{HEADER}{line_end}"), 0);
            for (chance, cell, label) in rows {
                page += usize::from(chance < 40);
                let row = match chance {
                    0 => HEADER.to_owned(),
                    1 => "p0,0,0,1,1,scattered,".to_owned(),
                    2 => format!("p{page},0,0,1,faulty,,"),
                    3 => format!("\u{feff}p{page},0,0,1,1,marked,"),
                    _ => format!("p{page},0,0,1,1,{cell},{label}"),
                };
                text.extend([&row, line_end]);
            }
            if let Some(parts) = table(&text).gather_in_parts(count) {
                prop_assert_eq!(shown(parts), shown(vec![table(&text).gather().unwrap()]));
            }
        }
    }
}
