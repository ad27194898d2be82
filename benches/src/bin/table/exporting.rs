//! The row on `export`.

use crate::bench::{Bench, TRAINING_PAGES, output, shared};
use crate::ratio::{Target, times};
use anyhow::{Context, Result, ensure};
use indubi::Inputs;
use indubi::formats::Reading;
use indubi::layout::{Block, Label, Page};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

/// From the law articles to Markdown with a model, against a process of `pdftotext` for each, which takes no more.
pub fn against_pdftotext(bench: &Bench) -> Result<()> {
    let folder = shared("data/layout/law-articles/pdf")?;
    let pdfs: Vec<PathBuf> = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    bench.save("articles.csv", &training_pages(&folder)?)?;
    output(&mut bench.indubi("learn articles.csv --concept label -o articles.rules", 1))?;

    let export = || {
        let mut command = bench.indubi("export --model articles.rules --role reference=footnote --to markdown", 1);
        command.arg(&folder);
        command
    };
    let notes = output(&mut export())?.lines().filter(|line| line.starts_with("[^")).count();
    ensure!(notes > pdfs.len(), "the Markdown has only {notes} footnotes");
    let extract = |pdf: &PathBuf| output(Command::new("pdftotext").arg("-layout").arg(pdf).arg("/dev/null")).map(drop);
    let both = bench.in_turns(|side| match side {
        0 => bench.process(export()),
        _ => bench.time(|| pdfs.iter().try_for_each(extract)),
    })?;
    let work = format!("`export`, {} PDFs to Markdown with a model", pdfs.len());
    times(&work, "`pdftotext -layout`", both, Target::Faster(2.0));
    Ok(())
}

/// All pages of the PDFs. Some, spread evenly, have the labels of the true blocks, which are pdftotext's.
fn training_pages(folder: &Path) -> Result<Vec<Page>> {
    let truth = Inputs::new([folder.with_file_name("blocks.csv")]).pages()?;
    let truth: HashMap<&str, &Page> = truth.iter().map(|page| (page.name(), page)).collect();
    let pages = Inputs::new([folder]).with_reading(Reading::structured()).pages()?;
    let step = (pages.len() / TRAINING_PAGES).max(1);
    let taught = |(at, page): (usize, Page)| {
        if at % step != 0 || at / step >= TRAINING_PAGES {
            return Ok(page);
        }
        let folio = page.folio().context("a page of a PDF has no number")?;
        let article = Path::new(folio.document()).file_stem().unwrap_or_default().display();
        let name = format!("{article}_{:04}", folio.number());
        let truth = truth.get(&*name).with_context(|| format!("blocks.csv has no page {name}"))?;
        Ok(page.with_labels(|_, block| label_by_overlap(block, truth)))
    };
    pages.into_iter().enumerate().map(taught).collect()
}

fn label_by_overlap(block: &Block, truth: &Page) -> Label {
    let overlap = |other: &Block| other.rect().overlap(&block.rect());
    let most = truth.blocks().iter().filter(|it| overlap(it) > 0.0).max_by(|a, b| overlap(a).total_cmp(&overlap(b)));
    most.map_or(Label::Empty, |it| it.label().clone())
}
