//! From clause scores to a decision, a rejection and an explanation.
//!
//! ```
//! use indubi_classify::Classifier;
//! use indubi_logic::Program;
//!
//! let rules = Program::parse_rules("label(X) = date :- width(X) in [30 .. 60].")?;
//! let facts = Program::parse_facts("letter: label(a) = ?, label(b) = ? :- width(a) = 45, width(b) = 63.")?;
//! let (classifier, letter) = (Classifier::new(&rules, facts.examples())?, &facts.examples()[0]);
//!
//! let decisions = classifier.decide(letter)?;
//! assert_eq!(decisions[0].value().text(), "date");
//! assert!(decisions[1].value().is_none());
//! assert!(classifier.explain(letter)?[1].to_string().contains("width(b) is 63, the rule wants 30 to 60"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod classifier;
mod covering;
mod decision;
mod derivation;
mod error;
mod explain;
mod explanation;
mod far_miss;
mod fixpoint;
mod given;
mod ledger;
pub mod probability;
mod reasons;
mod run;
mod stage;
mod strata;
mod subjects;
mod weighted;
mod words;

pub use classifier::{Classifier, clause_names};
pub use decision::{Coverage, Decision, RuleScore};
pub use derivation::Inference;
pub use error::Error;
pub use explanation::{ClauseMatch, Explanation, LiteralMatch, Points};
pub use given::Given;
pub use ledger::{Account, Ledger, Term};
pub use run::Workspace;
pub use strata::dependency_order;
