/// A row of bits for each object, saying which objects it is related to.
///
/// Only words with a bit set are stored, so a row costs one word in a small example, and a page of many thousand
/// blocks takes memory in proportion to its facts.
#[derive(Clone, Debug)]
pub struct BitRows {
    starts: Vec<u32>,
    words: Vec<Word>,
}

/// The bits of objects `64 * index` and up.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// Which word of its row it is.
    pub index: u32,
    /// The lowest is that of object `64 * index`.
    pub bits: u64,
}

impl BitRows {
    /// From pairs of row and column, in order.
    pub(crate) fn new(objects: usize, pairs: impl Iterator<Item = (u32, u32)>) -> Self {
        let (mut starts, mut words) = (Vec::with_capacity(objects + 1), Vec::<Word>::with_capacity(objects));
        for (row, column) in pairs {
            let (index, bit) = (column / 64, 1 << (column % 64));
            match words.last_mut() {
                Some(word) if starts.len() == row as usize + 1 && word.index == index => word.bits |= bit,
                _ => {
                    starts.resize(row as usize + 1, words.len() as u32);
                    words.push(Word { index, bits: bit });
                }
            }
        }
        starts.resize(objects + 1, words.len() as u32);
        Self { starts, words }
    }

    /// The words of an object's row that have a bit set.
    ///
    /// # Panics
    /// If the example has no such object.
    #[inline]
    pub fn row(&self, object: u32) -> &[Word] {
        &self.words[self.starts[object as usize] as usize..self.starts[object as usize + 1] as usize]
    }

    /// One word of that row.
    #[inline]
    pub fn word(&self, object: u32, index: u32) -> u64 {
        let row = self.row(object);
        row.binary_search_by_key(&index, |word| word.index).map_or(0, |at| row[at].bits)
    }
}

/// The positions of the bits of a word, in order.
#[inline]
pub fn members(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

/// The bits of a word whose positions `keep` accepts.
#[inline]
pub fn subset(word: u64, mut keep: impl FnMut(u32) -> bool) -> u64 {
    members(word).filter(|&bit| keep(bit)).fold(0, |kept, bit| kept | 1 << bit)
}
