//! Generated pages with known answers: business letters, an office's post, and forms.
//!
//! ```
//! let letters = indubi_samples::letters(30, 1997);
//! assert_eq!(letters[7], indubi_samples::letter(7, 1997));
//! assert!(letters[7].blocks().iter().any(|block| block.label().name() == Some("receiver")));
//!
//! let (train, test) = indubi_samples::office(1991);
//! assert_eq!((train.len(), test.len()), (50, 22));
//! ```
//!
//! All firms, places and texts are invented. Coordinates are whole numbers of points, and a block's text breaks its
//! lines where the page does. Blocks come in random order, and are numbered in that order. Only whole-number
//! arithmetic is used, so the same arguments give the same pages on every machine.

mod dice;
mod draft;
mod form;
mod letter;
mod letterhead;
mod magazine;
mod noise;
mod office;
mod words;

pub use form::form;
pub use letter::{letter, letters};
pub use office::{noisy_office, office};
