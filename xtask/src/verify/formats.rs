//! Every sample reads, and what `convert` makes of it is valid and keeps its blocks, lines, links and order. A valid file
//! stays so with new labels and links.

use super::desk::{Desk, entries, output, require, shared, xml_files};
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// ALTO's schema imports XLink's from the web. The catalog points to a stand-in.
const CATALOG: &str = r#"<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
  <uri name="http://www.loc.gov/standards/xlink/xlink.xsd" uri="xlink.xsd"/>
</catalog>"#;
const XLINK: &str = r#"<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="http://www.w3.org/1999/xlink">
  <attributeGroup name="simpleLink"/>
</schema>"#;

/// Labels for text and for pictures, and classes, some of which PAGE's schema allows as types and some not.
const RULES: &str = r#"
setting description = plain.
label(X) = heading :- kind(X) = text, height(X) <= 40.
label(X) = "Main: column" :- kind(X) = text, height(X) >= 200.
label(X) = stamp :- kind(X) = graphic, width(X) <= 300.
label(X) = heading :- kind(X) = graphic, width(X) > 300.
class = title :- blocks <= 5.
class = "long letter" :- blocks > 8.
line_label(X) = "Heading: short" :- line_width(X) <= 300.
link(X, Y) :- just_above(X, Y).
"#;
/// `class`, `label`, `line_label` and `link`.
const RULED_CONCEPTS: usize = 4;
const PAGE_SCHEMA: &str = "page-2019-07-15.xsd";
const ALTO_SCHEMA: &str = "alto-4-4.xsd";

fn desk_with_schemas() -> Result<Desk> {
    let desk = Desk::new()?;
    require("xmllint", "libxml2-utils")?;
    desk.write("catalog.xml", CATALOG)?;
    desk.write("xlink.xsd", XLINK)?;
    Ok(desk)
}

fn validate(desk: &Desk, schema: &str, files: &[PathBuf]) -> Result<()> {
    let mut xmllint = desk.command("xmllint");
    xmllint.env("XML_CATALOG_FILES", desk.path("catalog.xml")).args(["--nonet", "--noout", "--schema"]);
    output(xmllint.arg(shared(&format!("data/formats/schemas/{schema}"))?).args(files)).map(drop)
}

/// eScriptorium refuses a file that its schema does not allow.
pub fn written_back() -> Result<()> {
    let desk = &desk_with_schemas()?;
    desk.write("new.rules", RULES)?;
    for (collection, schema) in [("ocrd-books", PAGE_SCHEMA), ("araucania-letters", ALTO_SCHEMA)] {
        let input = shared(&format!("data/layout/{collection}/native"))?;
        desk.indubi(&format!("apply new.rules --write {collection}"), &[&input])?;
        let (mut valid, written) = (Vec::new(), desk.path(collection));
        for original in xml_files(&input)? {
            if validate(desk, schema, std::slice::from_ref(&original)).is_ok() {
                valid.push(written.join(original.strip_prefix(&input)?));
            }
        }
        ensure!(!valid.is_empty(), "no file of {collection} is valid to begin with");
        validate(desk, schema, &valid)?;
        let scores = desk.indubi("evaluate --model new.rules --format json", &[&written])?;
        ensure!(
            scores.matches("\"errors\": 0,").count() == RULED_CONCEPTS,
            "{collection} does not read back as written: {scores}"
        );
        println!(
            "  {collection}: {} valid files stay valid with new labels, classes and links, which read back",
            valid.len()
        );
    }
    Ok(())
}

/// What a conversion must keep of a row of the table.
#[derive(Debug, PartialEq)]
struct Row {
    label: String,
    /// That of a line. A block's may be its lines' after a conversion.
    text: String,
    is_line: bool,
    order: String,
    link_count: usize,
}

fn rows(desk: &Desk, input: &Path) -> Result<Vec<Row>> {
    let table = desk.indubi("convert --to csv --lines", &[input])?;
    let row = |cells: csv::Result<HashMap<String, String>>| {
        let mut cells = cells?;
        let mut cell = |name: &str| cells.remove(name).unwrap_or_default();
        let (is_line, link_count) = (!cell("parent").is_empty(), cell("links").split_whitespace().count());
        let text = if is_line { cell("text") } else { String::new() };
        Ok(Row { label: cell("label"), text, is_line, order: cell("order"), link_count })
    };
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(row).collect()
}

/// Whether a conversion has all rows in their order. ALTO may add a line for a text that none has.
fn keeps(read: &[Row], kept: &[Row], may_add_lines: bool) -> bool {
    // The order of lines shows in that of their rows. Their numbers depend on boxes, which are rounded.
    let is_same = |old: &Row, new: &Row| match old.is_line {
        true => new.is_line && (&old.label, &old.text) == (&new.label, &new.text),
        false => old == new,
    };
    let mut wanted = read.iter().peekable();
    kept.iter().all(|new| wanted.next_if(|old| is_same(old, new)).is_some() || may_add_lines && new.is_line)
        && wanted.next().is_none()
}

/// Whether a file is PAGE without any region, as that of a book's cover may be.
fn is_blank_page(text: &str) -> bool {
    text.contains("<PcGts") && !text.contains("Region")
}

pub fn samples() -> Result<()> {
    let desk = &desk_with_schemas()?;
    let formats = entries(&shared("data/formats")?)?;
    let mut sets = Vec::new();
    for format in formats.iter().filter(|it| it.is_dir() && !it.ends_with("schemas")) {
        sets.push((format.file_name().unwrap_or_default().display().to_string(), entries(format)?));
    }
    for collection in ["ajmc-commentaries", "araucania-letters", "ocrd-books"] {
        sets.push((collection.to_owned(), xml_files(&shared(&format!("data/layout/{collection}/native"))?)?));
    }
    for (name, samples) in sets {
        let mut all = Vec::new();
        for sample in &samples {
            let read = rows(desk, sample)?;
            let is_blank = || std::fs::read_to_string(sample).is_ok_and(|it| is_blank_page(&it));
            ensure!(!read.is_empty() || is_blank(), "{} has no blocks", sample.display());
            for (to, schema) in [("page", PAGE_SCHEMA), ("alto", ALTO_SCHEMA)] {
                desk.indubi(&format!("convert --to {to} -o out"), &[sample])?;
                validate(desk, schema, &xml_files(&desk.path("out"))?)?;
                let kept = rows(desk, &desk.path("out"))?;
                ensure!(keeps(&read, &kept, to == "alto"), "{} changes with --to {to}", sample.display());
                std::fs::remove_dir_all(desk.path("out"))?;
            }
            all.extend(read);
        }
        let (lines, blocks): (Vec<Row>, Vec<Row>) = all.into_iter().partition(|row| row.is_line);
        let ordered = blocks.iter().filter(|block| !block.order.is_empty()).count();
        let links: usize = blocks.iter().map(|block| block.link_count).sum();
        println!(
            "  {name}: {} samples with {} blocks ({ordered} in an order), {} lines and {links} links come back from \
             valid PAGE and ALTO",
            samples.len(),
            blocks.len(),
            lines.len()
        );
    }
    Ok(())
}
