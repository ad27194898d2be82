//! Writes a page as an [`Example`], to be printed or exported.

use super::scene::Scene;
use super::spec::{Measure, Pair, Rounding};
use super::{Column, Describer};
use crate::Page;
use indubi_logic::{Example, Object};

impl Describer {
    /// The page as an example, with a head for each of its [questions](Self::questions). One that the page itself has
    /// no [answer](Page::truth) to is `?`.
    pub fn describe(&self, page: &Page) -> Example {
        let (scene, truth) = (self.scene(page), page.truth());
        let (mut example, mut objects) = (scene.empty_example(), Vec::new());
        for question in scene.questions() {
            scene.objects_of(question, &mut objects);
            example.add_head(question.target().name(), &objects, truth.to(question));
        }
        self.columns.iter().for_each(|column| column.add_to(&mut example, &scene));
        self.extras_of(page).describe(&mut example, &scene.objects().collect::<Vec<_>>());
        example
    }
}

impl Column {
    fn add_to(&self, example: &mut Example, scene: &Scene) {
        let Some(subjects) = scene.subjects_of(self.definition) else { return };
        let (name, scaled, at) = (self.definition.name, subjects.scaled, |object: u32| [Object::new(object)]);
        let mut add_numbers = |numbers: Vec<f64>, rounding: Rounding| {
            let known = (subjects.first..).zip(numbers).filter(|(_, number)| number.is_finite());
            example.add_facts(name, known.map(|(object, number)| (at(object), rounding.of(number))));
        };
        let of_pair = |pair: Pair| (pair.blocks.map(Object::new), self.values[pair.value].clone());
        match self.definition.measure {
            Measure::Real(measure) => add_numbers(measure(scaled), Rounding::Tenths),
            Measure::Whole(measure) => add_numbers(measure(scaled), Rounding::Whole),
            Measure::Flag(measure) => {
                let fact = |(block, object)| Some((at(object), measure(scaled, block)?));
                example.add_facts(name, subjects.numbered().filter_map(fact));
            }
            Measure::Nominal(_, measure) | Measure::Ordinal(_, measure) => {
                let fact = |(block, object)| Some((at(object), self.values[measure(scaled, block)?].clone()));
                example.add_facts(name, subjects.numbered().filter_map(fact));
            }
            Measure::Tokens(tokenise) => {
                let tokens = self.tokens(scaled, tokenise).into_iter();
                example.add_facts(name, tokens.map(|it| (at(subjects.first + it.block), it.value.into_owned())));
            }
            Measure::Page(measure) | Measure::PageCount(measure) => {
                let number = Some(measure(scaled)).filter(|number| number.is_finite());
                example.add_facts(name, number.map(|number| ([], Rounding::Tenths.of(number))));
            }
            Measure::PageSymbol(_, measure) => {
                example.add_facts(name, measure(scaled).map(|value| ([], self.values[value].clone())));
            }
            Measure::Relation(_, measure) => {
                example.add_facts(name, measure(scaled).into_iter().map(|pair| of_pair(subjects.renumbered(pair))));
            }
            Measure::PairNumber(measure) => {
                let facts = scene
                    .candidates
                    .iter()
                    .map(|it| ([it.from, it.to].map(Object::new), Rounding::Signed.of(measure(it))));
                example.add_facts(name, facts);
            }
            Measure::PairSymbol(_, measure) => {
                let pairs = scene.candidates.iter().map(|it| Pair { blocks: [it.from, it.to], value: measure(it) });
                example.add_facts(name, pairs.map(of_pair));
            }
            Measure::InBlock => example.add_facts(name, subjects.in_blocks().map(of_pair)),
            Measure::PartOf => {
                let page = example.object(&scene.name_of_page());
                example.add_facts(name, subjects.numbered().map(|(_, block)| ([page, Object::new(block)], true)));
            }
        }
    }
}
