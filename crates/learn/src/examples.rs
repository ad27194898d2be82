//! Compiles the examples, once for all concepts, in an order that only their content decides.

use crate::Error;
use indubi_facts::Fingerprint;
use indubi_logic::{Example, Schema};
use indubi_matching::{Corpus, Facts};
use rayon::prelude::*;

/// An example as the caller gave it, with its variants.
pub(crate) type Family<'a> = (&'a Example, &'a [Example]);

pub(crate) struct Examples {
    /// The originals, and then all variants.
    pub corpus: Corpus,
    pub originals: usize,
    /// For each, the one that it is a variant of, or else itself.
    pub origins: Vec<u32>,
}

struct Compiled {
    fingerprint: Fingerprint,
    facts: Facts,
}

impl Examples {
    pub fn compile(schema: &Schema, families: &[Family]) -> Result<Self, Error> {
        let compile = |example: &Example| {
            Facts::new(schema, example).map(|facts| Compiled { fingerprint: facts.fingerprint(), facts })
        };
        let compile_family = |&(example, variants): &Family| {
            let mut variants = variants.iter().map(compile).collect::<Result<Vec<_>, _>>()?;
            variants.sort_by_key(|variant| variant.fingerprint);
            Ok((compile(example)?, variants))
        };
        // Through a list, so that the error is the first example's on any number of threads.
        let compiled: Vec<Result<_, Error>> = families.par_iter().map(compile_family).collect();
        let mut families = compiled.into_iter().collect::<Result<Vec<(Compiled, Vec<Compiled>)>, _>>()?;
        families.sort_by_cached_key(|(original, variants)| {
            (original.fingerprint, variants.iter().map(|variant| variant.fingerprint).collect::<Vec<_>>())
        });

        let originals = families.len();
        let mut origins: Vec<u32> = (0..originals as u32).collect();
        let (mut all, mut all_variants) = (Vec::with_capacity(originals), Vec::new());
        for (origin, (original, variants)) in (0..).zip(families) {
            all.push(original.facts);
            origins.extend(variants.iter().map(|_| origin));
            all_variants.extend(variants.into_iter().map(|variant| variant.facts));
        }
        all.append(&mut all_variants);
        Ok(Self { corpus: Corpus::new(schema, all), originals, origins })
    }
}
