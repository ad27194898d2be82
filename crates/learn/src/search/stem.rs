//! A clause that a literal is about to be added to, and the seed's terms that are linked to it.

use super::{Mass, Numbers, Objective, Observations, Search};
use crate::clause::{Size, number};
use crate::data::Feature;
use indubi_matching::{Bindings, Condition};
use smallvec::SmallVec;
use std::borrow::Cow;
use std::sync::Arc;

/// A literal without its values: a descriptor applied to variables.
#[derive(Clone)]
pub(crate) struct Term<'a> {
    pub feature: &'a Feature,
    pub args: SmallVec<[u8; 8]>,
}

impl Term<'_> {
    /// Whether it has a variable past the first so many.
    pub fn brings_variable(&self, known: usize) -> bool {
        self.args.iter().any(|&variable| usize::from(variable) >= known)
    }
}

/// A clause of the beam, with any relations that a lookahead has followed from it.
pub(crate) struct Stem<'a> {
    pub(super) bindings: &'a Bindings,
    /// The conditions of those relations.
    pub(super) path: Arc<[Condition]>,
    pub(super) size: Size,
    /// A term must mention this variable or a later one. Those before were tried without the path's last relation.
    focus: usize,
    /// For each variable from there on, the rows on which its terms are scored.
    views: Vec<View<'a>>,
    /// The rows for terms without arguments, if not the first variable's.
    whole: Option<View<'a>>,
}

struct View<'a> {
    bindings: Cow<'a, Bindings>,
    /// Of each row's head.
    masses: Vec<Mass>,
}

impl<'a> View<'a> {
    fn new(objective: &impl Objective, bindings: Cow<'a, Bindings>) -> Self {
        Self { masses: bindings.heads().iter().map(|&head| objective.mass(head)).collect(), bindings }
    }
}

impl<'a> Stem<'a> {
    pub(super) fn new<O: Objective>(
        search: &Search<O>,
        bindings: &'a Bindings,
        path: Arc<[Condition]>,
        size: Size,
        focus: usize,
    ) -> Self {
        let rows = |variable: usize| match O::NUMBERS {
            // The paper's table has an entry for every substitution.
            Numbers::WeightedEntropy if path.is_empty() => Cow::Borrowed(bindings),
            _ if variable + 1 == bindings.variables() => bindings.thinned(search.data.corpus, variable, 1),
            // A relation from an earlier variable may lead to the very object that a later one has in the first row.
            _ => bindings.thinned(search.data.corpus, variable, 2),
        };
        let views = (focus..bindings.variables()).map(|it| View::new(&search.objective, rows(it))).collect();
        Self { bindings, path, size, focus, views, whole: None }
    }

    /// For a clause without variables, whose own rows are these.
    pub(super) fn with_whole(self, objective: &impl Objective, rows: &'a Bindings) -> Self {
        Self { whole: Some(View::new(objective, Cow::Borrowed(rows))), ..self }
    }

    /// The paper's `turn_constants_into_variables`, for each fact of the seed that is linked to it. Cheapest first.
    pub(super) fn linked_terms<'f, O: Objective>(&self, search: &Search<'f, O>, seed: u32) -> Vec<Term<'f>> {
        let (limits, known) = (&search.limits, self.bindings.variables());
        let may_add_variables = self.path.len() < limits.lookahead.max(1);
        let most_variables = if may_add_variables { limits.variables.max(known) } else { known };
        let mut terms: Vec<Term> = Vec::with_capacity(search.data.features.len() * self.views.len());
        for feature in &search.data.features {
            let (start, term) = (terms.len(), |args: &[u8]| Term { feature, args: args.into() });
            let in_head = search.task.request.arity;
            let asked = if feature.is_for_head_only { known.min(in_head) } else { known };
            match feature.arity {
                _ if feature.is_for_head_only && self.focus >= asked => {}
                _ if feature.is_column && feature.bins.absent() == 1 => {}
                0 => terms.extend((self.focus == 0).then(|| term(&[]))),
                _ if feature.is_column => terms.extend((self.focus..asked).map(|variable| term(&[variable as u8]))),
                _ => self.for_each_seed_fact(search, seed, feature, |args, _| {
                    let most = if feature.is_for_head_only { asked } else { most_variables };
                    let fits = args.iter().all(|&variable| usize::from(variable) < most);
                    let fits = fits && (!feature.is_for_head_only || args.is_sorted());
                    let own = &terms[start..];
                    if fits && own.len() < limits.terms && own.iter().all(|known| *known.args != *args) {
                        terms.push(term(args));
                    }
                }),
            }
        }
        terms
    }

    /// Calls `visit` with the variables and the entry of each of the seed's facts that is linked to it.
    pub(super) fn for_each_seed_fact<O: Objective>(
        &self,
        search: &Search<O>,
        seed: u32,
        feature: &Feature,
        mut visit: impl FnMut(&[u8], u32),
    ) {
        let extension = search.data.corpus.extension(feature.descriptor);
        let (mut objects, mut args) = (Vec::new(), Vec::new());
        for row in self.bindings.rows_of(seed).take(search.limits.seed_rows) {
            objects.clear();
            objects.extend(self.bindings.substitution(row));
            let known = objects.len();
            for variable in self.focus..known {
                extension.for_each_about(objects[variable], |entry, of_fact| {
                    args.clear();
                    args.extend(of_fact.iter().map(|&object| number(&mut objects, object)));
                    objects.truncate(known);
                    visit(&args, entry);
                });
            }
        }
    }

    /// The rows on which a term is scored.
    pub(super) fn rows_for(&self, term: &Term) -> &Bindings {
        self.view_for(term).map_or(self.bindings, |view| &view.bindings)
    }

    /// `None` if the term joins several of its variables, and so needs every row.
    fn view_for(&self, term: &Term) -> Option<&View<'a>> {
        let mut known = term.args.iter().map(|&it| usize::from(it)).filter(|&it| it < self.bindings.variables());
        match (known.next(), known.next()) {
            (None, _) => self.whole.as_ref().or(self.views.first()),
            (Some(only), None) => Some(&self.views[only - self.focus]),
            _ => None,
        }
    }

    /// The values that a term has under its substitutions.
    pub(super) fn observe<'s, O: Objective>(
        &'s self,
        search: &Search<O>,
        term: &Term<'s>,
        seed: u32,
    ) -> Observations<'s> {
        let readings = self.rows_for(term).read(search.data.corpus, term.feature.descriptor, &term.args);
        let masses = match self.view_for(term) {
            Some(view) if term.feature.is_column => Cow::Borrowed(&view.masses[..]),
            _ => readings.heads().iter().map(|&head| search.objective.mass(head)).collect(),
        };
        Observations::new(term.feature, readings, masses, seed, search.limits.seed_values)
    }
}
