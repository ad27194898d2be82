//! Writes a page as an [`Example`], to be printed or exported.

use super::scaled::ScaledPage;
use super::spec::{Measure, Pair, Rounding};
use super::{Column, Describer};
use crate::Page;
use indubi_logic::{Example, Object, Value};

impl Describer {
    /// The page as an example, with a head for each of its [questions](Page::questions). One without an
    /// [answer](Page::answers) is `?`.
    pub fn describe(&self, page: &Page) -> Example {
        let scaled = ScaledPage::new(page);
        let mut example = scaled.empty_example(page.name());
        for (question, answer) in page.answers() {
            example.add_head(question.target().name(), scaled.object_of(question).as_slice(), answer.map(Value::from));
        }
        self.columns.iter().for_each(|column| column.add_to(&mut example, &scaled));
        self.extras_of(page).describe(&mut example, &scaled.blocks);
        example
    }
}

impl Column {
    fn add_to(&self, example: &mut Example, scaled: &ScaledPage) {
        let (name, blocks) = (self.definition.name, 0..scaled.blocks.len());
        let at = |block: usize| [Object::new(block as u32)];
        let mut add_numbers = |numbers: Vec<f64>, rounding: Rounding| {
            let known = numbers.into_iter().enumerate().filter(|(_, number)| number.is_finite());
            example.add_facts(name, known.map(|(block, number)| (at(block), rounding.of(number))));
        };
        match self.definition.measure {
            Measure::Real(measure) => add_numbers(measure(scaled), Rounding::Tenths),
            Measure::Whole(measure) => add_numbers(measure(scaled), Rounding::Whole),
            Measure::Flag(measure) => {
                example.add_facts(name, blocks.filter_map(|block| Some((at(block), measure(scaled, block)?))));
            }
            Measure::Nominal(_, measure) | Measure::Ordinal(_, measure) => {
                let fact = |block| Some((at(block), self.values[measure(scaled, block)?].clone()));
                example.add_facts(name, blocks.filter_map(fact));
            }
            Measure::Tokens(tokenise) => {
                let tokens = self.tokens(scaled, tokenise).into_iter();
                example.add_facts(name, tokens.map(|token| ([Object::new(token.block)], token.value.into_owned())));
            }
            Measure::Page(measure) => {
                let number = Some(measure(scaled)).filter(|number| number.is_finite());
                example.add_facts(name, number.map(|number| ([], Rounding::Tenths.of(number))));
            }
            Measure::Relation(_, measure) => {
                let fact = |pair: Pair| (pair.blocks.map(Object::new), self.values[pair.value].clone());
                example.add_facts(name, measure(scaled).into_iter().map(fact));
            }
            Measure::PartOf => {
                let page = example.object(&scaled.name_of_page());
                example.add_facts(name, blocks.map(|block| ([page, at(block)[0]], true)));
            }
        }
    }
}
