//! Flexible matching of five variables on 30 blocks.

use crate::sketch::{PAGE_RELATIONS, Sketch, between};
use anyhow::Result;
use indubi::layout::Page;
use indubi::logic::{Clause, Literal, Matching, Object};
use indubi_matching::{CompiledExample, Matcher, Pattern};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const VARIABLES: usize = 5;
const BLOCKS: usize = 30;

/// Pairs of a clause and a generated form. Each clause was copied from another form than the one that it meets.
///
/// A clause has four relations, and an interval for the width and the height of each variable. None is in its head.
pub struct Flexible(Vec<(Clause, Pattern, CompiledExample)>);

impl Flexible {
    /// So many pairs. The first ones are the same for any number.
    pub fn new(pairs: usize) -> Result<Self> {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let pair = |index: usize| {
            let (schema, forms) = crate::described(&[form(2 * index)?, form(2 * index + 1)?]);
            let sketch = Sketch::new(&forms[..1], PAGE_RELATIONS, VARIABLES, &mut rng)?;
            let tests = (0..VARIABLES).flat_map(|variable| ["width", "height"].map(|name| (name, variable)));
            let clause =
                sketch.clause(tests.filter_map(|(name, at)| Some((name, at, between(sketch.around(name, at)?)))))?;
            let pattern = Pattern::new(&schema, &clause)?;
            Ok((clause, pattern, CompiledExample::new(&schema, &forms[1])?))
        };
        (0..pairs).map(pair).collect::<Result<_>>().map(Self)
    }

    /// The score of each pair.
    pub fn by_matcher(&self, matching: Matching) -> Vec<f64> {
        let mut matcher = Matcher::default();
        self.0.iter().map(|(_, pattern, form)| matcher.score([pattern], form, &[], matching, 0.0).value()).collect()
    }

    /// The exact scores, by trying all substitutions. Each literal's scores are worked out once, and then looked up.
    pub fn by_trying_all(&self) -> Vec<f64> {
        let best = |(clause, pattern, form): &(Clause, Pattern, CompiledExample)| {
            let (variables, objects) = (clause.variables(), form.objects());
            let table = |(at, literal): (usize, &Literal)| {
                let args = literal.args();
                let ends = [&args[0], &args[args.len() - 1]]
                    .map(|arg| variables.iter().position(|&it| it == arg).unwrap_or_default());
                let score = |cell: usize| {
                    let mut substitution = [Object::new(0); VARIABLES];
                    substitution[ends[0]] = Object::new((cell / objects) as u32);
                    substitution[ends[1]] = Object::new((cell % objects) as u32);
                    pattern.literal_scores(form, &substitution)[at]
                };
                (ends, (0..objects * objects).map(score).collect())
            };
            let tables: Vec<_> = clause.body().iter().enumerate().map(table).collect();
            try_all(&tables, objects, &mut Vec::new())
        };
        self.0.iter().map(best).collect()
    }
}

/// The best product over all ways to go on from the objects that are `bound`.
fn try_all(tables: &[([usize; 2], Vec<f64>)], objects: usize, bound: &mut Vec<usize>) -> f64 {
    if bound.len() == VARIABLES {
        return tables.iter().map(|([first, last], scores)| scores[bound[*first] * objects + bound[*last]]).product();
    }
    let mut best = 0.0;
    for object in 0..objects {
        if !bound.contains(&object) {
            bound.push(object);
            best = try_all(tables, objects, bound).max(best);
            bound.pop();
        }
    }
    best
}

/// The topmost blocks of a form that has more.
fn form(index: usize) -> Result<Page> {
    let form = indubi_samples::form(index, 20, 1991);
    let mut blocks = form.blocks().to_vec();
    blocks.sort_by(|a, b| a.rect().y0().total_cmp(&b.rect().y0()));
    anyhow::ensure!(blocks.len() >= BLOCKS, "{} has too few blocks", form.name());
    blocks.truncate(BLOCKS);
    Ok(Page::new(form.name(), Some((form.width(), form.height())), blocks)?)
}
