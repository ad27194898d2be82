//! Pages as a block table in memory.

use super::cell::links_text;
use super::header::{Column, NAMES};
use super::write::{Columns, Row, rows};
use indubi_layout::{Folio, Page};
use indubi_sheet::{Frame, Series};

/// A row of the table, on its page.
#[derive(Clone, Copy)]
struct Placed<'a> {
    page: &'a Page,
    row: Row<'a>,
}

/// The table that a [`TableWriter`](super::TableWriter) would write, with a type for each column.
///
/// ```
/// use indubi_formats::{Source, to_frame};
/// use indubi_layout::{Block, Page, Rect};
///
/// let page = Page::new("p", Some((60.0, 80.0)), vec![Block::new("b", Rect::new(1.0, 2.0, 3.0, 4.5)?)])?;
/// let frame = to_frame("blocks", &[page.clone()])?;
/// assert_eq!(Source::from_frame(frame).pages()?[0].blocks(), page.blocks());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn to_frame(name: &str, pages: &[Page]) -> Result<Frame, crate::Error> {
    let columns = Columns::new(pages, false);
    let has_lines = columns.structure.contains(&Column::Parent);
    let mut all = Vec::new();
    for page in pages {
        all.extend(page.blocks().iter().flat_map(|block| rows(block, has_lines)).map(|row| Placed { page, row }));
    }
    let structure = columns.structure.iter().map(|&column| NAMES[column as usize]);
    let standard = NAMES[..=Column::Label as usize].iter().copied();
    let mut frame = Frame::new(name, all.len());
    for header in standard {
        frame = frame.with_column(header, standard_series(header, &all))?;
    }
    for header in &columns.further {
        frame = frame.with_column(header, further_series(header, &all))?;
    }
    for header in structure {
        frame = frame.with_column(header, standard_series(header, &all))?;
    }
    Ok(frame)
}

fn standard_series<'a>(header: &str, all: &[Placed<'a>]) -> Series {
    let texts = |cell: fn(&Placed<'a>) -> &'a str| Series::Texts(all.iter().map(cell).collect());
    let numbers = |cell: fn(&Placed) -> f64| Series::Numbers(all.iter().map(cell).collect());
    let places =
        |cell: fn(&Placed) -> Option<u32>| Series::Integers(all.iter().map(|it| cell(it).map(i64::from)).collect());
    match header {
        "page" => texts(|it| it.page.name()),
        "page_class" => texts(|it| it.page.class().as_str()),
        "page_width" => numbers(|it| it.page.width()),
        "page_height" => numbers(|it| it.page.height()),
        "block" => texts(|it| it.row.block.id()),
        "x0" => numbers(|it| it.row.block.rect().x0()),
        "y0" => numbers(|it| it.row.block.rect().y0()),
        "x1" => numbers(|it| it.row.block.rect().x1()),
        "y1" => numbers(|it| it.row.block.rect().y1()),
        "kind" => texts(|it| it.row.block.kind().name()),
        "text" => texts(|it| it.row.block.text()),
        "label" => texts(|it| it.row.block.label().as_str()),
        "document" => texts(|it| it.page.folio().map_or("", Folio::document)),
        "page_number" => places(|it| it.page.folio().map(Folio::number)),
        "parent" => texts(|it| it.row.parent.unwrap_or("")),
        "links" => Series::Texts(all.iter().map(|it| links_text(it.row.block.links())).collect()),
        _ => places(|it| it.row.order),
    }
}

/// A font's size or weight, or a column of the user's own.
fn further_series(header: &str, all: &[Placed]) -> Series {
    let blocks = all.iter().map(|it| it.row.block);
    match header {
        "font_size" => Series::Numbers(blocks.map(|block| block.font_size().unwrap_or(f64::NAN)).collect()),
        "bold" => Series::Truths(blocks.map(|block| block.bold()).collect()),
        _ => {
            let cells = blocks.map(|block| block.extras().find(|(name, _)| *name == header));
            Series::Texts(cells.map(|cell| cell.map_or("", |(_, value)| value)).collect())
        }
    }
}
