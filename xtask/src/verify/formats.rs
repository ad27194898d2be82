//! Every sample reads, and what `convert` makes of it is valid and keeps its blocks.

use super::desk::{Desk, entries, output, require, shared};
use anyhow::{Result, ensure};
use std::path::Path;
use walkdir::WalkDir;

/// ALTO's schema imports XLink's from the web. The catalog points to a stand-in.
const CATALOG: &str = r#"<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
  <uri name="http://www.loc.gov/standards/xlink/xlink.xsd" uri="xlink.xsd"/>
</catalog>"#;
const XLINK: &str = r#"<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="http://www.w3.org/1999/xlink">
  <attributeGroup name="simpleLink"/>
</schema>"#;

pub fn samples() -> Result<()> {
    let desk = &Desk::new()?;
    require("xmllint", "libxml2-utils")?;
    desk.write("catalog.xml", CATALOG)?;
    desk.write("xlink.xsd", XLINK)?;
    let blocks = |input: &Path| {
        let table = desk.indubi("convert --to csv", &[input])?;
        anyhow::Ok(csv::Reader::from_reader(table.as_bytes()).records().count())
    };
    for format in entries(&shared("data/formats")?)?.iter().filter(|it| it.is_dir() && !it.ends_with("schemas")) {
        let (samples, mut total) = (entries(format)?, 0);
        for sample in &samples {
            let read = blocks(sample)?;
            ensure!(read > 0, "{} has no blocks", sample.display());
            for (to, schema) in [("page", "page-2019-07-15.xsd"), ("alto", "alto-4-4.xsd")] {
                desk.indubi(&format!("convert --to {to} -o out"), &[sample])?;
                let files = WalkDir::new(desk.path("out")).into_iter().collect::<Result<Vec<_>, _>>()?;
                let files = files.iter().map(|it| it.path()).filter(|it| it.extension().is_some_and(|it| it == "xml"));
                let mut xmllint = desk.command("xmllint");
                xmllint.env("XML_CATALOG_FILES", desk.path("catalog.xml")).args(["--nonet", "--noout", "--schema"]);
                output(xmllint.arg(shared(&format!("data/formats/schemas/{schema}"))?).args(files))?;
                let kept = blocks(&desk.path("out"))?;
                ensure!(kept == read, "{} has {read} blocks, but {kept} with --to {to}", sample.display());
                std::fs::remove_dir_all(desk.path("out"))?;
            }
            total += read;
        }
        let name = format.file_name().unwrap_or_default().display();
        println!("  {name}: {} samples with {total} blocks read, and are valid as PAGE and ALTO", samples.len());
    }
    Ok(())
}
