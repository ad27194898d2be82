use crate::MAX_BLOCKS;

/// Why a box or a page cannot be built. Readers add the file and the place.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A coordinate is NaN or infinite.
    #[error("a coordinate of the box is not a finite number; give four finite numbers")]
    NotFinite,
    /// The box, as x0, y0, x1 and y1, ends before it starts.
    #[error("the box {0:?} is inverted; x0, y0 is the top left corner and x1, y1 the bottom right one")]
    Inverted([f64; 4]),
    /// The width and height of a page are not both positive and finite.
    #[error("the page size {0} by {1} is not positive; correct it or leave it out")]
    PageSize(f64, f64),
    /// Two blocks of a page have this id.
    #[error("the block id `{0}` is used twice on one page; give each block an id of its own")]
    DuplicateId(String),
    /// The page has this many blocks, which is more than [`MAX_BLOCKS`].
    #[error("the page has {0} blocks and the limit is {MAX_BLOCKS}; split it, or group its words into blocks")]
    TooManyBlocks(usize),
    /// A model's `setting description` names none that this version has.
    #[error("the model's `setting description = {0}` is unknown; it may be plain, full, paper or symbolic")]
    UnknownDescription(String),
}
