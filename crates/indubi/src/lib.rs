//! Learns rules that a person can read from a few labelled pages or examples, applies them, and says why.
//!
//! ```
//! use indubi::{Model, Trainer};
//!
//! // `indubi::Inputs` reads pages from files and folders; these are generated.
//! let letters = indubi_samples::letters(21, 1997);
//! let (new, labelled) = letters.split_last().unwrap();
//! let model = Trainer::default().learn_pages(labelled)?.into_model();
//!
//! // A model is text, which may be saved, edited and read again.
//! let labeller = Model::parse(&model.to_string())?.labeller()?;
//! for (block, why) in new.blocks().iter().zip(labeller.explain(new)?.blocks()) {
//!     println!("{}: {why}", block.id());
//! }
//! assert!(labeller.decide(new)?.blocks().iter().any(|it| it.value().text() == "receiver"));
//! # Ok::<(), indubi::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read pages or examples, from files or from a [`Frame`] | [`Inputs`] |
//! | rename or ignore labels on the way in | [`Recoding`] |
//! | hear what was left out or is doubtful | [`Notices`] |
//! | learn or cross-validate | [`Trainer`] |
//! | open, save, check or test rules | [`Model`] |
//! | see which clauses hold on new data | [`Model::test_clauses`] |
//! | decide and explain pages | [`Labeller`] |
//! | decide and explain other examples | [`Model::classifier`] |
//! | get the rows that the command prints | [`Subject`], [`Scorecard`] |
//! | put rules and their matches into plain words | [`Wording`] |
//! | write Markdown, text, TEI, JSON or a table | [`Export`] |
//! | save labelled files | [`OutputFolder`] |
//! | save one file without losing an edited one | [`OutputFile`] |
//! | keep a person's labels beside the files | [`Labels`] |
//!
//! Decisions, explanations and evaluations are `serde::Serialize`. The crates that it is built from are here as modules.

mod answers;
mod clause_scores;
mod data;
mod dates;
mod error;
mod evaluation;
mod examples;
mod input;
mod labeller;
mod labels;
mod model;
mod notices;
mod output;
mod parallel;
mod sample;
mod scorecard;
mod subject;
mod text;
mod trainer;
mod wording;

pub use answers::Answers;
pub use clause_scores::ClauseScore;
pub use data::{Data, Grouping};
pub use error::Error;
pub use evaluation::{Evaluation, Fold, Scores};
pub use examples::Examples;
pub use input::Inputs;
pub use labeller::Labeller;
pub use labels::Labels;
pub use model::{Model, Warning};
pub use notices::{Notice, Notices};
pub use output::{Changes, Event, Export, Extent, OutputFile, OutputFolder, SavedFile, Tally};
pub use scorecard::{Folds, Scorecard, Split, TestSet};
pub use subject::{Content, Explained, Row, RowTable, Subject};
pub use trainer::{Trained, Trainer, Weights};
pub use wording::{ScoreWords, Wording};

pub use indubi_sheet::{Frame, Recoded, Recoding};

pub use indubi_classify as classify;
pub use indubi_evaluate as evaluate;
pub use indubi_export as export;
pub use indubi_facts as facts;
pub use indubi_formats as formats;
pub use indubi_layout as layout;
pub use indubi_learn as learn;
pub use indubi_logic as logic;
pub use indubi_relational as relational;
pub use indubi_sheet as sheet;

/// The concept of a page's class.
pub const CLASS: &str = layout::Target::CLASS.name();
/// The concept of a block's label.
pub const LABEL: &str = layout::Target::LABEL.name();
/// The concept of a line's label.
pub const LINE_LABEL: &str = layout::Target::LINE_LABEL.name();
/// The concept of a link from one block to another.
pub const LINK: &str = layout::Target::LINK.name();
/// The setting that says how pages were described.
const DESCRIPTION: &str = "description";
