//! The words, stems and number forms of blocks, as far as a vocabulary has them.

use super::Column;
use super::scaled::ScaledPage;
use super::spec::Tokeniser;
use indubi_logic::Value;
use std::borrow::Cow;

/// A token that a block has.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Token<'a> {
    pub block: u32,
    pub value: Cow<'a, Value>,
}

impl Column {
    /// Each once, in order.
    pub(super) fn tokens(&self, scaled: &ScaledPage, tokenise: Tokeniser) -> Vec<Token<'_>> {
        let mut tokens = Vec::new();
        if self.vocabulary.as_ref().is_some_and(|known| known.is_empty()) {
            return tokens;
        }
        for (block, text) in (0..).zip(scaled.blocks.iter().map(|block| block.text())) {
            tokenise(text, &mut |token| {
                let value = match &self.vocabulary {
                    Some(known) => known.get(token).map(Cow::Borrowed),
                    None => Some(Cow::Owned(token.into())),
                };
                tokens.extend(value.map(|value| Token { block, value }));
                true
            });
        }
        tokens.sort_unstable();
        tokens.dedup();
        tokens
    }
}
