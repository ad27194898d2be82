//! The examples that clauses are drawn from, with their numbers as ranks, so that all descriptors are comparable.

use super::distribution::Distribution;
use indubi_logic::{Descriptor, Schema};
use indubi_matching::Facts;

/// The rank of an absent value, which is far from all others.
pub(super) const ABSENT: f32 = 2.0;

/// A numeric descriptor whose values vary.
pub(super) struct Axis {
    pub position: usize,
    pub descriptor: Descriptor,
    pub distribution: Distribution,
}

/// An object of an example.
pub(super) struct Part {
    /// The code of the anchor.
    pub kind: f64,
    /// For each axis of objects; NaN if absent.
    pub values: Vec<f64>,
    pub ranks: Vec<f32>,
}

pub(super) struct Space<'a> {
    /// With estimated densities.
    pub schema: Schema,
    pub examples: Vec<&'a Facts>,
    /// Numbers of the whole example.
    pub of_whole: Vec<Axis>,
    /// Numbers of an object.
    pub of_parts: Vec<Axis>,
    /// The symbolic descriptors of the whole example or of an object, with their positions.
    pub symbols: Vec<(usize, &'a Descriptor)>,
    /// The first of them that every object has one value of, such as a block's kind.
    pub anchor: Option<&'a Descriptor>,
    /// Each example's objects, in order of their values.
    pub parts: Vec<Vec<Part>>,
}

impl<'a> Space<'a> {
    /// The language has descriptors of the whole example and of one object.
    pub fn new(schema: &'a Schema, language: &[usize], examples: Vec<&'a Facts>) -> Self {
        let offered = language.iter().map(|&position| (position, &schema[position]));
        let (numbers, symbols): (Vec<_>, Vec<_>) = offered.partition(|(_, it)| it.domain().is_numeric());
        let mut estimated = schema.clone();
        let axis = |(position, descriptor): (usize, &Descriptor)| {
            let columns = examples.iter().filter_map(|example| example.column(position));
            let distribution =
                Distribution::new(descriptor, columns.flatten().copied().filter(|it| !it.is_nan()).collect())?;
            let descriptor = distribution.declare(descriptor).unwrap_or_else(|| descriptor.clone());
            estimated.declare(descriptor.clone());
            Some(Axis { position, descriptor, distribution })
        };
        let (of_whole, of_parts): (Vec<Axis>, Vec<Axis>) =
            numbers.into_iter().filter_map(axis).partition(|axis| axis.descriptor.arity() == 0);

        let code = |example: &Facts, position: usize, object: usize| {
            example.column(position).map_or(f64::NAN, |column| column[object])
        };
        let is_total = |position: usize, example: &Facts| {
            // The example as a whole may be an object too, and has none of the numbers.
            let has_numbers =
                |&object: &usize| of_parts.iter().any(|axis| !code(example, axis.position, object).is_nan());
            (0..example.objects()).filter(has_numbers).all(|object| code(example, position, object) >= 0.0)
        };
        let anchor = symbols.iter().find(|(at, it)| it.arity() == 1 && examples.iter().all(|all| is_total(*at, all)));
        let parts_of = |example: &&Facts| {
            let part = |object: usize| {
                let values: Vec<f64> = of_parts.iter().map(|axis| code(example, axis.position, object)).collect();
                let ranks = of_parts
                    .iter()
                    .zip(&values)
                    .map(|(axis, &value)| axis.distribution.rank(value).min(ABSENT))
                    .collect();
                let kind = anchor.map_or(0.0, |anchor| code(example, anchor.0, object));
                values.iter().any(|value| !value.is_nan()).then_some(Part { kind, values, ranks })
            };
            let mut parts: Vec<Part> = (0..example.objects()).filter_map(part).collect();
            parts.sort_by(|a, b| a.key().cmp(b.key()));
            parts
        };
        let (parts, anchor) = (examples.iter().map(parts_of).collect(), anchor.map(|anchor| anchor.1));
        Self { schema: estimated, examples, of_whole, of_parts, symbols, anchor, parts }
    }
}

impl Part {
    fn key(&self) -> impl Iterator<Item = u64> {
        self.values.iter().chain([&self.kind]).map(|value| value.to_bits())
    }

    pub fn distance(&self, other: &Self) -> f32 {
        let gaps: f32 = self.ranks.iter().zip(&other.ranks).map(|(a, b)| (a - b).abs()).sum();
        if self.kind == other.kind { gaps } else { f32::INFINITY }
    }
}
