use indubi_logic::Object;
use indubi_matching::raw::members;
use indubi_matching::{CompiledExample, GaveUp, Matcher, Pattern};

/// The heads of one concept in one example, to be matched strictly a clause at a time.
pub(crate) struct StrictHeads<'a> {
    example: &'a CompiledExample,
    heads: &'a [&'a [Object]],
    /// If each head is one object of its own: a bit for each such object, and the head of each object.
    unary: Option<(Vec<u64>, Vec<usize>)>,
    kept: Vec<u64>,
}

impl<'a> StrictHeads<'a> {
    pub fn new(example: &'a CompiledExample, heads: &'a [&'a [Object]]) -> Self {
        let (mut objects, mut head_of) = (vec![0; example.objects().div_ceil(64)], vec![usize::MAX; example.objects()]);
        let is_unary = heads.iter().enumerate().all(|(head, args)| {
            let [object] = **args else { return false };
            objects[object.index() as usize / 64] |= 1 << (object.index() % 64);
            std::mem::replace(&mut head_of[object.index() as usize], head) == usize::MAX
        });
        Self { example, heads, kept: objects.clone(), unary: is_unary.then_some((objects, head_of)) }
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
            self.kept.copy_from_slice(objects);
            outcome = matcher.retain_covered(pattern, self.example, &mut self.kept);
            for (&word, head_of) in self.kept.iter().zip(head_of.chunks(64)) {
                members(word).for_each(|bit| visit(head_of[bit as usize]));
            }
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
