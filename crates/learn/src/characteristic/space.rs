//! The examples that clauses are drawn from, with their numbers as ranks, so that all descriptors are comparable.

use super::scale::Scale;
use indubi_logic::{Descriptor, Schema};
use indubi_matching::CompiledExample;

/// The rank of an absent value, which is far from all others.
pub(super) const ABSENT: f32 = 2.0;

/// A numeric descriptor whose values vary.
pub(super) struct Axis {
    pub position: usize,
    pub descriptor: Descriptor,
    pub scale: Scale,
}

/// An object of an example.
pub(super) struct Unit {
    /// The code of the anchor.
    pub kind: f64,
    /// For each axis of objects; NaN if absent.
    pub values: Vec<f64>,
    pub ranks: Vec<f32>,
}

pub(super) struct Space<'a> {
    /// With estimated densities.
    pub schema: Schema,
    pub examples: Vec<&'a CompiledExample>,
    /// Numbers of the whole example.
    pub wholes: Vec<Axis>,
    /// Numbers of an object.
    pub parts: Vec<Axis>,
    /// The symbolic descriptors of the whole example or of an object, with their positions.
    pub symbols: Vec<(usize, &'a Descriptor)>,
    /// The first of them that every object has one value of, such as a block's kind.
    pub anchor: Option<&'a Descriptor>,
    /// Each example's objects, in order of their values.
    pub units: Vec<Vec<Unit>>,
}

impl<'a> Space<'a> {
    /// The language has descriptors of the whole example and of one object.
    pub fn new(schema: &'a Schema, language: &[&Descriptor], examples: Vec<&'a CompiledExample>) -> Self {
        let offered = schema.iter().enumerate().filter(|(_, it)| language.iter().any(|used| used.name() == it.name()));
        let (numbers, symbols): (Vec<_>, Vec<_>) = offered.partition(|(_, it)| it.domain().is_numeric());
        let mut estimated = schema.clone();
        let axis = |(position, descriptor): (usize, &Descriptor)| {
            let columns = examples.iter().filter_map(|example| example.column(position));
            let scale = Scale::new(descriptor, columns.flatten().copied().filter(|it| !it.is_nan()).collect())?;
            let descriptor = scale.declare(descriptor).unwrap_or_else(|| descriptor.clone());
            estimated.declare(descriptor.clone());
            Some(Axis { position, descriptor, scale })
        };
        let (wholes, parts): (Vec<Axis>, Vec<Axis>) =
            numbers.into_iter().filter_map(axis).partition(|axis| axis.descriptor.arity() == 0);

        let code = |example: &CompiledExample, position: usize, object: usize| {
            example.column(position).map_or(f64::NAN, |column| column[object])
        };
        let is_total = |position: usize, example: &CompiledExample| {
            // The example as a whole may be an object too, and has none of the numbers.
            let has_numbers = |&object: &usize| parts.iter().any(|axis| !code(example, axis.position, object).is_nan());
            (0..example.objects()).filter(has_numbers).all(|object| code(example, position, object) >= 0.0)
        };
        let anchor = symbols.iter().find(|(at, it)| it.arity() == 1 && examples.iter().all(|all| is_total(*at, all)));
        let units_of = |example: &&CompiledExample| {
            let unit = |object: usize| {
                let values: Vec<f64> = parts.iter().map(|axis| code(example, axis.position, object)).collect();
                let ranks =
                    parts.iter().zip(&values).map(|(axis, &value)| axis.scale.rank(value).min(ABSENT)).collect();
                let kind = anchor.map_or(0.0, |anchor| code(example, anchor.0, object));
                values.iter().any(|value| !value.is_nan()).then_some(Unit { kind, values, ranks })
            };
            let mut units: Vec<Unit> = (0..example.objects()).filter_map(unit).collect();
            units.sort_by(|a, b| a.key().cmp(b.key()));
            units
        };
        let (units, anchor) = (examples.iter().map(units_of).collect(), anchor.map(|anchor| anchor.1));
        Self { schema: estimated, examples, wholes, parts, symbols, anchor, units }
    }
}

impl Unit {
    fn key(&self) -> impl Iterator<Item = u64> {
        self.values.iter().chain([&self.kind]).map(|value| value.to_bits())
    }

    pub fn distance(&self, other: &Self) -> f32 {
        let gaps: f32 = self.ranks.iter().zip(&other.ranks).map(|(a, b)| (a - b).abs()).sum();
        if self.kind == other.kind { gaps } else { f32::INFINITY }
    }
}
