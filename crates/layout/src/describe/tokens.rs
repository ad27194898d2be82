//! The words, stems and number forms of blocks, as far as a vocabulary has them.

use super::Column;
use super::scaled::ScaledPage;
use super::spec::{OF_DIGITS, OF_ONE_WORD, Sets, Tokeniser};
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
        let mut add_tokens = |block: u32, text: &str| {
            tokenise(text, &mut |token| {
                let value = match &self.vocabulary {
                    Some(known) => known.get(token).map(Cow::Borrowed),
                    None => Some(Cow::Owned(token.into())),
                };
                tokens.extend(value.map(|value| Token { block, value }));
                true
            });
        };
        let is = |flag: Sets| self.definition.sets & flag != 0;
        match &self.vocabulary {
            Some(known) if known.is_empty() => {}
            Some(known) if is(OF_ONE_WORD) => {
                let promising = scaled.stretches().iter().filter(|it| !it.is_ascii || known.may_have(it.text));
                promising.for_each(|stretch| add_tokens(stretch.block, stretch.text));
            }
            _ => {
                for (number, block) in (0..).zip(&scaled.blocks) {
                    if !is(OF_DIGITS) || scaled.has_digits(number as usize) {
                        add_tokens(number, block.text());
                    }
                }
            }
        }
        tokens.sort_unstable();
        tokens.dedup();
        tokens
    }
}
