//! The options that several commands share.

use crate::console::{Console, Usage};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indubi::formats::Lines;
use indubi::layout::Description;
use indubi::learn::{Criterion, Learner, SeedChoice};
use indubi::logic::{Matching, Strategy};
use indubi::{Data, Inputs, Model, Recoding, Trainer, Warning};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The input.
#[derive(Debug, clap::Args)]
pub struct Reading {
    /// Files and folders of pages or examples
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<PathBuf>,
    /// Read a plain table, a row an example, whose column of this name is to be decided; several tables are joined
    #[arg(long, value_name = "COLUMN")]
    pub target: Option<String>,
    /// Join two tables by this key, as in orders.buyer=customers.id, where it is not found; may be repeated
    #[arg(long, value_name = "TABLE.COLUMN=TABLE.COLUMN", requires = "target")]
    key: Vec<String>,
}

/// Where the true answers come from, and what is made of them.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The labels in the input")]
pub struct Truth {
    /// Take each page's class from the name of its folder; a folder called `none` or `rejects` holds rejects
    #[arg(long)]
    class_from_folder: bool,
    /// Use the blocks found on each page's scan, with the labels of the true regions that they overlap
    #[arg(long)]
    on_scans: bool,
    /// What is labelled: the blocks, or the lines within them in their place
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    unit: Unit,
    /// Take a block without a label, and a page without a class, as not judged, and not as "none of these"
    #[arg(long)]
    partial_labels: bool,
    /// Rename or merge the labels that match, as in 'T*C*=cell', or in '*:*=*' to drop subtypes; may be repeated
    #[arg(long, value_name = "PATTERN=NAME", value_parser = renaming)]
    rename: Vec<Recoding>,
    /// Take what has a label that matches as not judged; may be repeated
    #[arg(long, value_name = "PATTERN")]
    ignore: Vec<String>,
    /// Leave out the columns that match: your own, or such as `text`, `font_size` and `links`; may be repeated
    #[arg(long, value_name = "PATTERN")]
    ignore_column: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
enum Unit {
    #[default]
    Block,
    Line,
}

/// How a model decides.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Deciding")]
pub struct Deciding {
    /// How clauses are matched, in place of the model's own way
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = matching())]
    pub matching: Option<Matching>,
    /// Reject a page whose class scores less; in a model without classes, this holds for every decision
    #[arg(long, value_name = "X", value_parser = share)]
    pub threshold: Option<f64>,
}

/// How a model is learned.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Learning")]
pub struct Learning {
    /// Learn only this concept, such as `label` or `class`
    #[arg(long, value_name = "NAME")]
    pub concept: Option<String>,
    /// Weighted clauses that vote, covering clauses that each suffice, or characteristic ones that say what a class of
    /// pages is like [default: weighted, and characteristic for page classes]
    #[arg(long, ignore_case = true, value_parser = one_of(Strategy::ALL, Strategy::name))]
    strategy: Option<Strategy>,
    /// The most clauses that the model may have
    #[arg(long, value_name = "N", value_parser = positive)]
    max_rules: Option<usize>,
    /// Start from this model, and keep its rules that you wrote or pinned
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    /// The descriptors of a page: what a person would say, many more, or the 1997 paper's with or without numbers
    /// [default: plain]
    #[arg(long, ignore_case = true, value_parser = one_of(Description::ALL, Description::name))]
    description: Option<Description>,
    /// Fixes every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Stop after this long, reading included, with the best model so far, as Ctrl-C does
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    search: Search,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search (the defaults follow the data)")]
struct Search {
    /// The most literals in a clause
    #[arg(long, value_name = "N", value_parser = positive)]
    max_literals: Option<usize>,
    /// The most variables in a clause
    #[arg(long, value_name = "N", value_parser = positive)]
    max_variables: Option<usize>,
    /// Through how many relations, up to 3, one step may reach for a test
    #[arg(long, value_name = "N")]
    lookahead: Option<usize>,
    /// How many clauses the beam keeps (the paper's P)
    #[arg(long, value_name = "P", value_parser = positive)]
    beam: Option<usize>,
    /// How many literals are offered to each clause (the paper's N)
    #[arg(long, value_name = "N", value_parser = positive)]
    offered: Option<usize>,
    /// How many consistent clauses are found before one is chosen (the paper's M)
    #[arg(long, value_name = "M", value_parser = positive)]
    consistent: Option<usize>,
    /// What makes one clause better than another, most important first, with commas between
    #[arg(long, value_name = "CRITERIA", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of(Criterion::ALL, Criterion::name))]
    prefer: Vec<Criterion>,
    /// How the example that starts each search is chosen
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = one_of(SeedChoice::ALL, SeedChoice::name))]
    seed_choice: Option<SeedChoice>,
}

impl Reading {
    pub fn inputs(&self, console: &Console) -> Inputs {
        self.key.iter().fold(self.other(&self.inputs, console), Inputs::with_key)
    }

    /// The only path, if it is a model's.
    pub fn model(&self) -> Option<&Path> {
        let [path] = self.inputs.as_slice() else { return None };
        Model::is_at(path).then_some(path)
    }

    /// Other paths, read in the same way.
    pub fn other(&self, paths: &[PathBuf], console: &Console) -> Inputs {
        let inputs = Inputs::new(paths).with_notices(console.notices());
        self.target.iter().fold(inputs.with_reading(indubi::formats::Reading::structured()), Inputs::with_target)
    }
}

impl Truth {
    pub fn add_to(&self, inputs: Inputs) -> Result<Inputs, Usage> {
        Ok(self.add_without_recoding(inputs)?.with_recoding(&self.recoding()))
    }

    /// For input that a model recodes, which has learned with these options.
    pub fn add_without_recoding(&self, inputs: Inputs) -> Result<Inputs, Usage> {
        if (self.class_from_folder || self.on_scans || self.partial_labels) && !inputs.are_pages() {
            let options = "--class-from-folder, --on-scans and --partial-labels";
            return Err(Usage(format!("{options} are for pages, and the input holds examples")));
        }
        if self.unit == Unit::Line && !inputs.are_pages() {
            return Err(Usage("--unit is for pages, and the input holds examples".into()));
        }
        let lines = if self.unit == Unit::Line { Lines::AsBlocks } else { inputs.reading().lines() };
        let inputs = inputs.clone().with_reading(inputs.reading().clone().with_lines(lines));
        let inputs = inputs.with_class_from_folder(self.class_from_folder).with_scans(self.on_scans);
        Ok(inputs.with_partial_labels(self.partial_labels))
    }

    fn recoding(&self) -> Recoding {
        let recoding = self.rename.iter().fold(Recoding::default(), Recoding::and);
        let recoding = self.ignore.iter().fold(recoding, |recoding, pattern| recoding.ignoring(pattern));
        self.ignore_column.iter().fold(recoding, |recoding, pattern| recoding.ignoring_column(pattern))
    }
}

impl Deciding {
    /// For a model just learned, whose learner has already heeded `--matching`.
    pub fn with_threshold(&self, model: Model) -> Model {
        self.threshold.into_iter().fold(model, Model::with_threshold)
    }

    /// Opens a model and adjusts it.
    pub fn open(&self, path: &Path, console: &Console) -> Result<Model, indubi::Error> {
        let model =
            self.with_threshold(self.matching.into_iter().fold(open_model(path, console)?, Model::with_matching));
        self.warn_if_idle(&model, console);
        Ok(model)
    }

    /// Says so if an option has no effect on this model.
    pub fn warn_if_idle(&self, model: &Model, console: &Console) {
        if self.matching.is_some_and(|asked| model.concepts().iter().all(|concept| concept.matching() != asked)) {
            console.warn(
                "--matching changes nothing where weights are learned for strict matches; add --strategy covering",
            );
        }
        let mut concepts = model.concepts().into_iter().filter(|concept| Some(concept.threshold()) == self.threshold);
        if concepts.any(|concept| concept.strategy() == Strategy::Covering && concept.matching() == Matching::Strict) {
            console.warn("--threshold changes nothing where every score is 0 or 1; add --matching exact");
        }
    }
}

impl Learning {
    /// The input as the description and the model to start from have it read.
    /// A pipe can be read only once, so it gives only its rules.
    pub fn add_to(&self, inputs: Inputs, console: &Console) -> Result<Inputs, indubi::Error> {
        let start = self.from.as_deref().filter(|path| path.is_file()).map(|path| open_model(path, console));
        let inputs = inputs.for_description(self.description.unwrap_or_default());
        Ok(start.transpose()?.iter().fold(inputs, Inputs::starting_from))
    }

    /// Warns of the slips in the model to start from that only pages show, such as a label that none of them has.
    pub fn warn_on(&self, data: &Data, console: &Console) -> Result<(), indubi::Error> {
        let (Some(path), Data::Pages(pages)) = (self.from.as_deref().filter(|path| path.is_file()), data) else {
            return Ok(());
        };
        let start = Model::open(path)?;
        let told: Vec<_> = start.placed_warnings().iter().map(Warning::span).collect();
        start.warnings_on(pages).iter().filter(|it| !told.contains(&it.span())).for_each(|it| console.warn(it));
        Ok(())
    }

    /// A trainer with these options, on top of those that `learner` has.
    pub fn trainer(&self, learner: Learner, matching: Option<Matching>) -> Result<Trainer, indubi::Error> {
        let search = &self.search;
        let learner = learner.with_seed(self.seed);
        let learner = self.strategy.into_iter().fold(learner, Learner::with_strategy);
        let learner = matching.into_iter().fold(learner, Learner::with_matching);
        let learner = self.max_rules.into_iter().fold(learner, Learner::with_max_rules);
        let learner = learner.time_limit().or(self.time_limit).into_iter().fold(learner, Learner::with_time_limit);
        let learner = search.beam.into_iter().fold(learner, Learner::with_beam);
        let learner = search.offered.into_iter().fold(learner, Learner::with_offered);
        let learner = search.consistent.into_iter().fold(learner, Learner::with_consistent);
        let learner = search.seed_choice.into_iter().fold(learner, Learner::with_seed_choice);
        let learner = if search.prefer.is_empty() { learner } else { learner.with_preference(search.prefer.clone()) };

        let trainer = self.concept.as_deref().into_iter().fold(Trainer::new(learner), Trainer::with_concept);
        let trainer = self.description.into_iter().fold(trainer, Trainer::with_description);
        let trainer = search.max_literals.into_iter().fold(trainer, Trainer::with_max_literals);
        let trainer = search.max_variables.into_iter().fold(trainer, Trainer::with_max_variables);
        let trainer = search.lookahead.into_iter().fold(trainer, Trainer::with_lookahead);
        Ok(self.from.as_ref().map(Model::open).transpose()?.into_iter().fold(trainer, Trainer::starting_from))
    }
}

/// Opens a model, and warns of what it can never match.
pub fn open_model(path: &Path, console: &Console) -> Result<Model, indubi::Error> {
    let model = Model::open(path)?;
    model.warnings().iter().for_each(|warning| console.warn(warning));
    Ok(model)
}

/// Reads input that must have labels.
pub fn labelled(inputs: &Inputs, console: &Console) -> anyhow::Result<Data> {
    let data = inputs.load_sampled()?;
    console.tell_notices();
    if let (true, [first, others @ ..]) = (data.counts().is_empty(), inputs.paths()) {
        let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        anyhow::bail!("{}{others}: {}", first.display(), indubi::Error::NoLabels);
    }
    Ok(data)
}

/// Refuses to write over a file that is being read.
pub fn keep_apart(inputs: &Inputs, output: &Path) -> Result<(), Usage> {
    let refusal = || Usage(format!("{} is an input, and would be lost; name another output", output.display()));
    if inputs.includes(output) { Err(refusal()) } else { Ok(()) }
}

pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |given| {
        all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&given)).ok_or("it is not in the list")
    })
}

pub fn matching() -> impl TypedValueParser<Value = Matching> {
    one_of(&[Matching::Strict, Matching::Exact, Matching::Heuristic], Matching::name)
}

fn renaming(rule: &str) -> Result<Recoding, &'static str> {
    Recoding::default().renaming_as_in(rule).ok_or("give a pattern and its new name, as in 'T*C*=cell'")
}

pub fn share(text: &str) -> Result<f64, &'static str> {
    decimal(text).filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1")
}

pub fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("give a whole number of 1 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    // Longer than a century is no limit, and would overflow a clock.
    let seconds = decimal(text).filter(|&seconds| seconds > 0.0).ok_or("give a number of seconds above 0")?;
    Ok(Duration::from_secs_f64(seconds.min(3e9)))
}

fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok()
}
