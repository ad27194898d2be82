//! The tokens that rules test, and a quick way to pass over the many words that can be none of them.

use hashbrown::HashMap;
use indubi_logic::{Name, Value};

/// How many of a word's first letters are looked at. A stem has as many, so it starts as its word does.
const LETTERS: usize = 3;
/// The low five bits of an ASCII letter are the same in either case.
const LETTER_BITS: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Vocabulary {
    values: HashMap<Name, Value>,
    /// A bit for each way in which a token starts.
    starts: Vec<u64>,
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self { values: HashMap::new(), starts: vec![0; (1 << (LETTERS * LETTER_BITS)) / 64] }
    }
}

impl Vocabulary {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn get(&self, token: &str) -> Option<&Value> {
        self.values.get(token)
    }

    /// Whether some token may start as this word of ASCII letters does.
    #[inline]
    pub fn may_have(&self, word: &str) -> bool {
        let start = start_of(word);
        self.starts[start / 64] >> (start % 64) & 1 == 1
    }
}

impl Extend<Name> for Vocabulary {
    fn extend<I: IntoIterator<Item = Name>>(&mut self, tokens: I) {
        for token in tokens {
            let start = start_of(&token);
            self.starts[start / 64] |= 1 << (start % 64);
            self.values.insert(token.clone(), Value::Symbol(token));
        }
    }
}

#[inline]
fn start_of(word: &str) -> usize {
    let letter = |at: usize| word.as_bytes().get(at).map_or(0, |&byte| usize::from(byte) % (1 << LETTER_BITS));
    (0..LETTERS).fold(0, |start, at| start << LETTER_BITS | letter(at))
}
