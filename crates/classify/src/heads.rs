use indubi_logic::Object;
use indubi_matching::{CompiledExample, GaveUp, Matcher, Pattern};

/// The heads of one concept in one example, to be matched strictly a clause at a time.
pub(crate) struct StrictHeads<'a> {
    example: &'a CompiledExample,
    heads: &'a [&'a [Object]],
    /// If each head is one object of its own: those objects, and the head of each of the example's objects.
    unary: Option<(Vec<Object>, Vec<usize>)>,
    kept: Vec<Object>,
}

impl<'a> StrictHeads<'a> {
    pub fn new(example: &'a CompiledExample, heads: &'a [&'a [Object]]) -> Self {
        let mut head_of = vec![usize::MAX; example.objects()];
        let objects = heads.iter().enumerate().map(|(head, args)| match **args {
            [object] => {
                (std::mem::replace(&mut head_of[object.index() as usize], head) == usize::MAX).then_some(object)
            }
            _ => None,
        });
        let unary = objects.collect::<Option<_>>().map(|objects| (objects, head_of));
        Self { example, heads, unary, kept: Vec::new() }
    }

    /// Calls `visit` with the position of each head that the pattern covers.
    pub fn covered(
        &mut self,
        matcher: &mut Matcher,
        pattern: &Pattern,
        mut visit: impl FnMut(usize),
    ) -> Result<(), GaveUp> {
        let mut outcome = Ok(());
        if let Some((objects, head_of)) = &self.unary {
            self.kept.clone_from(objects);
            outcome = matcher.retain_covered(pattern, self.example, &mut self.kept);
            self.kept.iter().for_each(|object| visit(head_of[object.index() as usize]));
        } else {
            for (head, args) in self.heads.iter().enumerate() {
                match matcher.covers(pattern, self.example, args) {
                    Ok(true) => visit(head),
                    Ok(false) => {}
                    Err(gave_up) => outcome = Err(gave_up),
                }
            }
        }
        outcome
    }
}
