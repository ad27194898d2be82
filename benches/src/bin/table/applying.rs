//! The rows on `apply`.

use crate::bench::{Bench, TRAINING_PAGES, output, shared};
use crate::ratio::{Target, duration, peaks, times};
use anyhow::{Context, Result, ensure};
use indubi::Model;
use indubi::formats::{discover, to_alto};
use indubi::layout::Page;
use indubi::relational::{facts_to_prolog, to_prolog};
use indubi_benches::block_table;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Prints each decision, which builds the indexes. Then it forgets them, and prints the seconds of deciding again.
const DECIDE: &str = "
    set_stream(user_output, encoding(utf8)),
    Asked = (indubi_head(E, H, _), indubi_concept(H, _, _)),
    forall((Asked, indubi_decide(E, H, V, _)), writeln(V)),
    abolish_all_tables,
    call_time(forall(Asked, indubi_decide(E, H, _, _)), Time),
    get_dict(cpu, Time, Seconds),
    write(Seconds)";

pub fn against_prolog(bench: &Bench) -> Result<()> {
    let model = Model::open(bench.model()?)?;
    let labeller = model.labeller()?;
    let pages: Vec<_> = bench.pages(bench.size(200, 20))?.iter().map(|page| labeller.describe(page)).collect();
    fs::write(bench.path("model.pl"), to_prolog(model.program())?)?;
    facts_to_prolog(&pages, File::create(bench.path("facts.pl"))?)?;
    let arguments = ["-O", "-q", "-f", "none", "-g", DECIDE, "-t", "halt", "facts.pl", "model.pl"];
    let printed = output(Command::new("swipl").current_dir(bench.path("")).args(arguments))?;
    let (values, theirs) = printed.rsplit_once('\n').context("SWI-Prolog decided nothing")?;

    let decide = || Ok(pages.iter().map(|page| labeller.classifier().decide(page)).collect::<Result<Vec<_>, _>>()?);
    let agrees = decide()?.iter().flatten().map(|decision| decision.value().text()).eq(values.split('\n'));
    ensure!(agrees, "SWI-Prolog decides otherwise; run `cargo xtask verify prolog`");
    let each = [bench.time(decide)?, theirs.parse()?].map(|all| all / pages.len() as f64);
    times("Applying a model to a described page", "SWI-Prolog", each, Target::Faster(100.0));
    Ok(())
}

pub fn against_parsing(bench: &Bench) -> Result<()> {
    bench.model()?;
    let files = alto_folder(bench, "alto", bench.size(2_000, 200))?;
    beside_parsing(bench, "apply model.rules alto --format csv", &files, "ALTO files")
}

/// Real files hold lines and outlines that generated ones lack, so they take longer to parse.
pub fn against_parsing_real_letters(bench: &Bench) -> Result<()> {
    let sources = discover(&[shared("data/layout/araucania-letters/native")?]);
    let letters = sources.map(|source| Ok(source?.path().to_owned())).collect::<Result<Vec<_>>>()?;
    ensure!(letters.len() >= TRAINING_PAGES, "the folder of real letters has only {} ALTO files", letters.len());

    let spread_evenly = letters.iter().step_by(letters.len() / TRAINING_PAGES).take(TRAINING_PAGES);
    copy_into(&bench.path("labelled"), spread_evenly)?;
    output(&mut bench.indubi("learn labelled --concept label -o letters.rules", 1))?;

    // Enough copies that starting the process and reading the model count for little.
    let files = copy_into(&bench.path("letters"), letters.iter().cycle().take(bench.size(10, 1) * letters.len()))?;
    beside_parsing(bench, "apply letters.rules letters --format csv", &files, "real ALTO letters")
}

/// Times a command against only reading and parsing the XML files that it is given.
fn beside_parsing(bench: &Bench, arguments: &str, files: &[PathBuf], what: &str) -> Result<()> {
    let parse = |file: &PathBuf| Ok(roxmltree::Document::parse(&fs::read_to_string(file)?).map(drop)?);
    let both = bench.in_turns(|side| match side {
        0 => bench.process(bench.indubi(arguments, 1)),
        _ => bench.time(|| files.iter().try_for_each(parse)),
    })?;
    times(&format!("`apply`, {} {what}", files.len()), "only parsing them", both, Target::AtMost(1.5));
    Ok(())
}

/// Makes a folder of numbered copies of XML files, and gives their paths.
fn copy_into<'a>(folder: &Path, files: impl Iterator<Item = &'a PathBuf>) -> Result<Vec<PathBuf>> {
    fs::create_dir(folder)?;
    let copy = |(at, file)| {
        let path = folder.join(format!("{at}.xml"));
        fs::copy(file, &path)?;
        Ok(path)
    };
    files.enumerate().map(copy).collect()
}

pub fn on_larger_pages(bench: &Bench) -> Result<()> {
    let forms = |count, fields| (0..count).map(|at| indubi_samples::form(at, fields, 1)).collect::<Vec<_>>();
    bench.save("forms.csv", &forms(bench.size(30, 5), 20))?;
    output(&mut bench.indubi("learn forms.csv -o forms.rules", 1))?;
    let apply = |pages: Vec<Page>| {
        bench.save("forms.csv", &pages)?;
        let seconds = bench.process(bench.indubi("apply forms.rules forms.csv --format csv", 1))?;
        let blocks: usize = pages.iter().map(|page| page.blocks().len()).sum();
        anyhow::Ok((seconds / pages.len() as f64, blocks / pages.len()))
    };
    let count = bench.size(40, 4);
    let (large, small) = (apply(forms(count, 1_000))?, apply(forms(10 * count, 100))?);
    let work = format!("`apply`, a page of {} blocks", large.1);
    times(&work, &format!("{} blocks", small.1), [large.0, small.0], Target::AtMost(15.0));
    Ok(())
}

pub fn on_a_long_table(bench: &Bench) -> Result<()> {
    // The rows of a page start with its name, so a prefix makes a new page of them.
    let pages = bench.pages(100)?;
    let one_line = |page: &Page| {
        let blocks = page.blocks().iter().map(|block| block.clone().with_text(block.text().replace('\n', " ")));
        Page::new(page.name(), Some((page.width(), page.height())), blocks.collect())
    };
    let table = String::from_utf8(block_table(&pages.iter().map(one_line).collect::<Result<Vec<_>, _>>()?)?)?;
    let (header, rows) = table.split_once('\n').context("the table is empty")?;
    streams(bench, "one table", |count| {
        let mut file = BufWriter::new(File::create(bench.path("long.csv"))?);
        writeln!(file, "{header}")?;
        for copy in 0..count.div_ceil(pages.len()) {
            rows.lines().try_for_each(|row| writeln!(file, "c{copy}{row}"))?;
        }
        file.flush()?;
        Ok("long.csv".to_owned())
    })
}

pub fn on_many_files(bench: &Bench) -> Result<()> {
    streams(bench, "ALTO files", |count| {
        let name = format!("files{count}");
        alto_folder(bench, &name, count).map(|_| name)
    })
}

/// Compares the memory for many pages with that for a hundredth of them. `make` gives the name of such an input.
fn streams(bench: &Bench, form: &str, make: impl Fn(usize) -> Result<String>) -> Result<()> {
    bench.model()?;
    let count = bench.options.stream.map_or(bench.size(1_000_000, 10_000), |count| count as usize);
    let apply = |count| {
        bench.watch(&bench.indubi(&format!("apply model.rules {} --format csv", make(count)?), 2), Stdio::null())
    };
    let (few, many) = (apply(count / 100)?, apply(count)?);
    let work = format!("`apply`, {count} pages in {form} ({})", duration(many.seconds));
    peaks(&work, &format!("{} pages ({})", count / 100, duration(few.seconds)), [many.megabytes, few.megabytes], 200.0);
    Ok(())
}

/// A folder of ALTO files, a thousand to a subfolder. Those of later subfolders are hard links to the first's.
fn alto_folder(bench: &Bench, name: &str, count: usize) -> Result<Vec<PathBuf>> {
    let is_alto = |text: &String| text.contains("<alto");
    let real = bench.real.iter().filter_map(|page| fs::read_to_string(page.file()?).ok().filter(is_alto));
    let mut texts: Vec<String> = real.take(1_000).collect();
    if texts.is_empty() {
        texts = bench.pages(count.min(1_000))?.iter().map(to_alto).collect();
    }
    let files: Vec<_> = (0..count).map(|at| bench.path(&format!("{name}/{}/{at}.xml", at / 1_000))).collect();
    (0..count.div_ceil(1_000)).try_for_each(|at| fs::create_dir_all(bench.path(&format!("{name}/{at}"))))?;
    for (at, file) in files.iter().enumerate() {
        match at {
            ..1_000 => fs::write(file, &texts[at % texts.len()])?,
            _ => fs::hard_link(&files[at % 1_000], file)?,
        }
    }
    Ok(files)
}
