use crate::syntax::is_variable;
use crate::{Error, Name, Reference, Value};
use std::ops::Range;

/// The most variables that a clause may have.
pub const MAX_VARIABLES: usize = 64;
/// The most literals that the body of a clause may have.
pub const MAX_LITERALS: usize = 1000;

/// A condition on the value of a descriptor, such as `width(X) in [30 .. 60]`. The papers also call it a selector.
#[derive(Clone, Debug)]
pub struct Literal {
    descriptor: Name,
    args: Vec<Name>,
    reference: Reference,
    weight: Option<f64>,
    span: Option<Range<usize>>,
}

impl Literal {
    /// A literal over these variables.
    pub fn new(
        descriptor: impl Into<Name>,
        args: impl IntoIterator<Item = impl Into<Name>>,
        reference: impl Into<Reference>,
    ) -> Self {
        let args = args.into_iter().map(Into::into).collect();
        Self { descriptor: descriptor.into(), args, reference: reference.into(), weight: None, span: None }
    }

    /// Gives it a selector weight other than its descriptor's.
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight: Some(weight), ..self }
    }

    pub(crate) fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    /// Its descriptor.
    pub fn descriptor(&self) -> &Name {
        &self.descriptor
    }

    /// Its variables.
    pub fn args(&self) -> &[Name] {
        &self.args
    }

    /// The values that it accepts.
    pub fn reference(&self) -> &Reference {
        &self.reference
    }

    /// Its own selector weight, if it has one.
    pub fn weight(&self) -> Option<f64> {
        self.weight
    }

    /// The bytes of the text that it was parsed from, if it was.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }
}

impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        (&self.descriptor, &self.args, &self.reference, self.weight)
            == (&other.descriptor, &other.args, &other.reference, other.weight)
    }
}

/// A linked, range-restricted definite clause without constant arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    name: Option<Name>,
    head: Literal,
    value: Value,
    body: Vec<Literal>,
    weight: Option<f64>,
    counts: Option<(u32, u32)>,
    pinned: bool,
    may_coincide: bool,
    base_rate: Remark,
}

/// A number that is printed in a comment. It is not read back, so it never tells two clauses apart.
#[derive(Clone, Copy, Debug, Default)]
struct Remark(Option<f64>);

impl PartialEq for Remark {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Clause {
    /// Checks that the parts make a clause. The head takes one value.
    ///
    /// A literal without arguments speaks of the whole example, and is linked to everything.
    pub fn new(head: Literal, body: Vec<Literal>) -> Result<Self, Error> {
        let Reference::Is(value) = head.reference.clone() else { return Err(Error::HeadValue) };
        if let Some(constant) = [&head].into_iter().chain(&body).flat_map(Literal::args).find(|arg| !is_variable(arg)) {
            return Err(Error::NotAVariable(constant.clone()));
        }
        if body.len() > MAX_LITERALS || [&head].into_iter().chain(&body).any(|it| it.args.len() > MAX_VARIABLES) {
            return Err(Error::ClauseTooLarge);
        }
        let clause = Self {
            name: None,
            head,
            value,
            body,
            weight: None,
            counts: None,
            pinned: false,
            may_coincide: false,
            base_rate: Remark::default(),
        };
        if clause.variables().len() > MAX_VARIABLES {
            return Err(Error::ClauseTooLarge);
        }
        if let Some(idle) = clause.head.args.iter().find(|arg| !clause.body.iter().any(|it| it.args.contains(arg))) {
            return Err(Error::NotRangeRestricted(idle.clone()));
        }
        if clause.body.is_empty() {
            return Err(Error::EmptyBody);
        }
        clause.check_linked().map(|()| clause)
    }

    fn check_linked(&self) -> Result<(), Error> {
        let Some(&anchor) = self.variables().first() else { return Ok(()) };
        let mut linked: Vec<&Name> = self.head.args.iter().chain([anchor]).collect();
        let mut waiting: Vec<usize> = (0..self.body.len()).filter(|&at| !self.body[at].args.is_empty()).collect();
        while let Some(next) = waiting.iter().position(|&at| self.body[at].args.iter().any(|it| linked.contains(&it))) {
            let args = &self.body[waiting.remove(next)].args;
            linked.extend(args.iter().filter(|arg| !linked.contains(arg)).collect::<Vec<_>>());
        }
        waiting.first().map_or(Ok(()), |&literal| {
            Err(Error::NotLinked { variable: self.body[literal].args[0].clone(), anchor: anchor.clone(), literal })
        })
    }

    /// Names it, for the `rule` column and for explanations.
    pub fn with_name(self, name: impl Into<Name>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets what it adds to its value's score in a weighted model.
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Records how many training examples it covers rightly and wrongly.
    pub fn with_counts(self, right: u32, wrong: u32) -> Self {
        Self { counts: Some((right, wrong)), ..self }
    }

    /// The same without counts, as a person would have written it.
    pub fn without_counts(self) -> Self {
        Self { counts: None, base_rate: Remark::default(), ..self }
    }

    /// Records the share of all training examples that have its value. A clause that is wrong more often than right
    /// is printed with that in a comment, since it may still be far better than a guess.
    pub fn with_base_rate(self, share: f64) -> Self {
        Self { base_rate: Remark(Some(share)), ..self }
    }

    pub(crate) fn base_rate(&self) -> Option<f64> {
        self.base_rate.0
    }

    /// Says whether learning again must keep it.
    pub fn with_pinned(self, pinned: bool) -> Self {
        Self { pinned, ..self }
    }

    /// Says whether different variables may stand for one object, as in Prolog. By default they may not, which is the
    /// papers' object identity.
    pub fn with_may_coincide(self, may_coincide: bool) -> Self {
        Self { may_coincide, ..self }
    }

    /// Replaces the reference of each literal in its body by what `reference` makes of the literal.
    pub fn with_references(mut self, mut reference: impl FnMut(&Literal) -> Reference) -> Self {
        for literal in &mut self.body {
            literal.reference = reference(literal);
        }
        self
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&Name> {
        self.name.as_ref()
    }

    /// What it concludes.
    pub fn head(&self) -> &Literal {
        &self.head
    }

    /// The value in its head.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Its conditions.
    pub fn body(&self) -> &[Literal] {
        &self.body
    }

    /// Its weight, if it has one.
    pub fn weight(&self) -> Option<f64> {
        self.weight
    }

    /// The training examples that it covers rightly and wrongly. A clause that a person wrote has none.
    pub fn counts(&self) -> Option<(u32, u32)> {
        self.counts
    }

    /// Its Laplace precision on the training data: one half for a clause without counts.
    pub fn precision(&self) -> f64 {
        let (right, wrong) = self.counts.unwrap_or_default();
        (f64::from(right) + 1.0) / (f64::from(right) + f64::from(wrong) + 2.0)
    }

    /// Whether it is marked `pinned`.
    pub fn is_pinned(&self) -> bool {
        self.pinned
    }

    /// Whether different variables may stand for one object.
    pub fn may_coincide(&self) -> bool {
        self.may_coincide
    }

    /// Whether learning again must keep it: a person pinned it, or wrote it and so gave it no counts.
    pub fn is_kept(&self) -> bool {
        self.pinned || self.counts().is_none()
    }

    /// Its variables in order of first appearance, the head's first. Substitutions list objects in this order.
    pub fn variables(&self) -> Vec<&Name> {
        let mut seen = hashbrown::HashSet::new();
        [&self.head].into_iter().chain(&self.body).flat_map(Literal::args).filter(|&arg| seen.insert(arg)).collect()
    }
}
