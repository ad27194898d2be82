//! Tesseract's TSV, in which nothing is quoted. A paragraph is a block, as in Tesseract's own ALTO.

use crate::Error;
use crate::sheet::{Sheet, Words, textless_kind};
use indubi_layout::{Block, Rect};

const HEADER: &str = "level\tpage_num\tblock_num\tpar_num\tline_num\tword_num\tleft\ttop\twidth\theight\tconf\ttext";

pub(crate) fn is_tsv(head: &str) -> bool {
    head.trim_start().get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
}

pub(crate) fn read(text: &str) -> Result<Vec<Sheet>, Error> {
    let mut pages = Vec::new();
    let newline = if text.contains('\n') { '\n' } else { '\r' };
    for (row, line) in text.split(newline).zip(1..).filter(|(row, _)| !row.trim().is_empty() && !is_tsv(row)) {
        add_row(&mut pages, row).map_err(|error| error.on_line(line))?;
    }
    let block = |(block, words): (Block, Words)| match words.is_empty() {
        true => block.clone().with_kind(textless_kind(block.rect())),
        false => words.fill(block),
    };
    Ok(pages
        .into_iter()
        .map(|page| Sheet::new(Some(page.size), page.paragraphs.into_iter().map(block).collect()))
        .collect())
}

struct Page {
    size: (f64, f64),
    paragraphs: Vec<(Block, Words)>,
}

fn add_row(pages: &mut Vec<Page>, row: &str) -> Result<(), Error> {
    let mut cells = row.splitn(12, '\t');
    let numbers = [(); 10].map(|()| cells.next().and_then(|cell| cell.trim().parse::<i32>().ok()));
    let numbers: Option<Vec<i32>> = numbers.into_iter().collect();
    let (Some(&[level, _, block, paragraph, _, _, left, top, width, height]), Some(_)) =
        (numbers.as_deref(), cells.next())
    else {
        return Err(Error::invalid(
            "the row does not start with ten whole numbers and a confidence; if the file is truncated, run Tesseract again",
        ));
    };
    let [left, top, width, height] = [left, top, width, height].map(f64::from);
    let stray = || Error::invalid("the row has no page or paragraph above it; keep Tesseract's rows, all and in order");
    match level {
        1 => pages.push(Page { size: (width, height), paragraphs: Vec::new() }),
        3 => {
            let block =
                Block::new(format!("par_{block}_{paragraph}"), Rect::new(left, top, left + width, top + height)?);
            pages.last_mut().ok_or_else(stray)?.paragraphs.push((block, Words::default()));
        }
        5 => {
            let open = pages.last_mut().and_then(|page| page.paragraphs.last_mut());
            let (_, words) = open.filter(|open| open.0.id() == format!("par_{block}_{paragraph}")).ok_or_else(stray)?;
            words.push_text(cells.next().unwrap_or(""));
        }
        _ => {}
    }
    Ok(())
}
