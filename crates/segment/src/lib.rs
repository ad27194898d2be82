//! Page segmentation: from a scan to blocks, and from words or lines to frames.
//!
//! ```
//! use indubi_layout::{Block, Rect};
//!
//! let word = |text: &str, x, y| Ok(Block::new(text, Rect::new(x, y, x + 40.0, y + 10.0)?).with_text(text));
//! let words = [word("Yours", 50.0, 700.0), word("Dear", 50.0, 200.0), word("Sir,", 94.0, 200.0)];
//! let frames = indubi_segment::frames(words.into_iter().collect::<Result<_, indubi_layout::Error>>()?);
//! assert_eq!(frames.iter().map(Block::text).collect::<Vec<_>>(), ["Dear Sir,", "Yours"]);
//! # Ok::<(), indubi_layout::Error>(())
//! ```

mod carry;
mod frames;
mod geometry;
mod scan;
mod sets;
mod stats;

pub use carry::carry_labels;
pub use frames::{Stack, frames, stacks};
pub use scan::{Error, Grey, MAX_PIXELS, MAX_SIDE, segment};

pub use frames::with_lines::frames_with_lines;
