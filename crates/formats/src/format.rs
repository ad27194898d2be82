//! Tells a file's format by its content, and hands it to the reader.

use crate::raw::RawPage;
use crate::table::Header;
use crate::{Error, Reading, alto, hocr, json, page_xml, pdf, scan, tesseract, text, xml};
use std::borrow::Cow;

/// How much of a file tells its format.
const HEAD: usize = 1 << 16;

#[derive(Debug)]
pub(crate) enum Format {
    Table(Box<Header>),
    Alto,
    PageXml,
    /// hOCR, if it has a page.
    Html,
    Tesseract(tesseract::Dialect),
    /// COCO, Label Studio or Docling, if it has their keys.
    Json,
    Pdf,
    Scan,
    /// Sound as far as can be seen, but not pages: METS, say.
    Foreign,
    /// Neither markup nor JSON, and none of the above.
    Unknown,
}

impl Format {
    /// The format of the file that starts with `bytes`.
    pub fn of(bytes: &[u8]) -> Result<Self, Error> {
        const SCANS: [&[u8]; 6] = [b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];
        if SCANS.iter().any(|magic| bytes.starts_with(magic)) {
            return Ok(Self::Scan);
        }
        // Nearly always the first few lines tell.
        let start = text::head(bytes, 512);
        if let Some(format) = Self::of_markup(&start).filter(|format| !matches!(format, Self::Foreign)) {
            return Ok(format);
        }
        let head = text::head(bytes, HEAD);
        if head.trim().is_empty() {
            return Err(Error::undecodable("the file is empty; export it again or remove it"));
        }
        if let Some(format) = Self::of_markup(&head) {
            return Ok(format);
        }
        if is_json(&head) {
            return Ok(Self::Json);
        }
        if let Some(dialect) = tesseract::Dialect::of(&head) {
            return Ok(Self::Tesseract(dialect));
        }
        if let Some(header) = Header::find(&head)? {
            return Ok(Self::Table(Box::new(header)));
        }
        Ok(if text::head(bytes, 1024).contains("%PDF-") { Self::Pdf } else { Self::Unknown })
    }

    fn of_markup(head: &str) -> Option<Self> {
        if head.starts_with("%PDF-") {
            return Some(Self::Pdf);
        }
        Some(match xml::root_name(Some(head.trim_start()).filter(|head| head.starts_with('<'))?)? {
            "alto" => Self::Alto,
            "PcGts" => Self::PageXml,
            name if name.eq_ignore_ascii_case("html") || head.contains("ocr_page") => Self::Html,
            _ => Self::Foreign,
        })
    }

    /// The largest file, in MB. A block table has no limit.
    pub fn limit(&self) -> u64 {
        match self {
            Self::Alto | Self::PageXml | Self::Html | Self::Tesseract(_) => 128,
            _ => 1024,
        }
    }

    /// The pages of a whole file other than a table, or none if it turns out to be foreign.
    pub fn read(&self, bytes: &[u8], reading: &Reading) -> Result<Option<Vec<RawPage>>, Error> {
        match self {
            Self::Alto => alto::read(&decode(bytes)?, reading).map(Some),
            Self::PageXml => page_xml::read(&decode(bytes)?, reading).map(Some),
            // A web page in another encoding is foreign, not broken.
            Self::Html if !text::head(bytes, usize::MAX).contains("ocr_page") => Ok(None),
            Self::Html => hocr::read(&decode(bytes)?, reading),
            Self::Tesseract(dialect) => dialect.read(&decode(bytes)?, reading).map(Some),
            Self::Json => json::read(&decode(bytes)?, reading),
            Self::Pdf => pdf::read(bytes, reading.needs_lines()).map(Some),
            Self::Scan => scan::read(bytes).map(Some),
            Self::Table(_) | Self::Foreign | Self::Unknown => Ok(None),
        }
    }
}

/// Whether it starts as JSON does, and not as a table's title such as `[Draft]`.
fn is_json(head: &str) -> bool {
    let mut marks = head.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{' | '['), None | Some('"' | '{' | '[' | '}' | ']' | '-' | '0'..='9'))
    )
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    text::decode(bytes, xml::declared_encoding(bytes))
}
