//! Which arguments can hold the same objects. Examples declare no types, so their facts must show it.

use crate::task::Task;

/// A class of objects that occur in the same places, by its number.
pub(super) type Sort = usize;

const NO_SORT: u32 = u32::MAX;

pub(super) struct Sorts {
    /// By descriptor and argument. A concept's come from its heads.
    of_arguments: Vec<Vec<Sort>>,
    /// How many objects each has.
    sizes: Vec<usize>,
}

/// Union-find over all arguments of all descriptors.
struct Places {
    parents: Vec<usize>,
    /// For each object of the corpus, the first place at which it was seen.
    first_seen: Vec<u32>,
}

impl Sorts {
    pub fn new(task: &Task) -> Self {
        let (schema, corpus) = (task.data.schema, &*task.data.corpus);
        let mut starts = vec![0];
        schema.iter().for_each(|descriptor| starts.push(starts[starts.len() - 1] + descriptor.arity()));
        let objects = task.examples().iter().map(|facts| facts.objects()).sum();
        let mut places =
            Places { parents: (0..starts[starts.len() - 1]).collect(), first_seen: vec![NO_SORT; objects] };
        // What was concluded of a concept is false of objects of every sort.
        let mut is_concept = vec![false; schema.iter().len()];
        for (example, facts) in (0..).zip(task.examples()) {
            let first = corpus.objects_of(example).start;
            for (concept, args) in facts.heads().filter_map(|head| Some((head.concept?, head.args))) {
                is_concept[concept] = true;
                let own = starts[concept]..starts[concept + 1];
                own.zip(args).for_each(|(place, object)| places.see(place, first + object.index()));
            }
        }
        for (example, facts) in (0..).zip(task.examples()) {
            let first = corpus.objects_of(example).start;
            for descriptor in (0..is_concept.len()).filter(|&at| !is_concept[at]) {
                facts.for_each(descriptor, |args, _| {
                    (starts[descriptor]..).zip(args).for_each(|(place, object)| places.see(place, first + object));
                });
            }
        }
        let mut sizes = vec![0; places.parents.len()];
        for &place in places.first_seen.iter().filter(|&&place| place != NO_SORT) {
            sizes[places.root(place as usize)] += 1;
        }
        let of_descriptor = |ends: &[usize]| (ends[0]..ends[1]).map(|place| places.root(place)).collect();
        Self { of_arguments: starts.windows(2).map(of_descriptor).collect(), sizes }
    }

    pub fn of(&self, descriptor: usize) -> &[Sort] {
        &self.of_arguments[descriptor]
    }

    /// How many objects a sort has.
    pub fn size(&self, sort: Sort) -> usize {
        self.sizes[sort]
    }

    /// Adds to the sorts of a clause's variables those of the new ones that a literal brings in.
    pub fn extend(&self, variables: &mut Vec<Sort>, descriptor: usize, args: &[u8]) {
        for (&variable, &sort) in args.iter().zip(self.of(descriptor)) {
            if usize::from(variable) == variables.len() {
                variables.push(sort);
            }
        }
    }
}

impl Places {
    fn root(&self, mut place: usize) -> usize {
        while self.parents[place] != place {
            place = self.parents[place];
        }
        place
    }

    fn see(&mut self, place: usize, object: u32) {
        match self.first_seen[object as usize] {
            NO_SORT => self.first_seen[object as usize] = place as u32,
            other => {
                let (own, other) = (self.root(place), self.root(other as usize));
                self.parents[own.max(other)] = own.min(other);
                self.parents[place] = own.min(other);
            }
        }
    }
}
