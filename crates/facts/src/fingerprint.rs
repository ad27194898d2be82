use crate::Facts;
use crate::store::Storage;
use indubi_logic::Value;
use xxhash_rust::xxh64::xxh64;

/// A hash of an example's facts and heads. No name goes into it, nor the order in which they were written, so sorting by
/// it gives examples of one schema an order that renaming or shuffling them does not change.
///
/// The numbers of the objects only break ties, between examples whose objects and related tuples look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint {
    /// With each object known by what is said of it alone.
    by_description: u64,
    by_number: u64,
}

impl Facts {
    /// Its [`Fingerprint`].
    pub fn fingerprint(&self) -> Fingerprint {
        // A sum of hashes is the same in any order.
        let mut descriptions = vec![0_u64; self.objects];
        let mut describe = |hash: u64, args: &[u32]| {
            if let &[object] = args {
                descriptions[object as usize] = descriptions[object as usize].wrapping_add(hash);
            }
        };
        self.for_each_statement(true, &mut describe);

        let mut sums = Fingerprint { by_description: 0, by_number: 0 };
        let mut add = |hash: u64, args: &[u32]| {
            let described = args.iter().fold(hash, |hash, &object| mixed(hash, descriptions[object as usize]));
            let numbered = args.iter().fold(described, |hash, &object| mixed(hash, object.into()));
            sums.by_description = sums.by_description.wrapping_add(described);
            sums.by_number = sums.by_number.wrapping_add(numbered);
        };
        (0..self.objects as u32).for_each(|object| add(0, &[object]));
        self.for_each_statement(false, &mut add);
        sums
    }

    /// Calls `visit` with the objects of each fact and head that has one argument, or else of each other one, and with a
    /// hash of all else about it.
    fn for_each_statement(&self, of_one_object: bool, visit: &mut impl FnMut(u64, &[u32])) {
        for descriptor in (0..self.tables.len()).filter(|&it| self.is_of_one_object(it) == of_one_object) {
            let name = mixed(0, descriptor as u64);
            self.for_each(descriptor, |args, code| visit(mixed(name, self.hash_of_code(code)), args));
        }
        let mut args = Vec::new();
        for head in self.heads().filter(|head| (head.args.len() == 1) == of_one_object) {
            args.clear();
            args.extend(head.args.iter().map(|object| object.index()));
            let name = mixed(1, head.concept.map_or(u64::MAX, |at| (at as u64) << 1));
            visit(mixed(name, head.value.map_or(0, hash_of_value)), &args);
        }
    }

    fn is_of_one_object(&self, descriptor: usize) -> bool {
        match self.table(descriptor) {
            Storage::Relation(number) => self.relations[number as usize].rows.arity == 1,
            table => matches!(table, Storage::Column(_)),
        }
    }

    /// The code of an uncertain value says only when it was written.
    fn hash_of_code(&self, code: f64) -> u64 {
        match self.uncertain(code) {
            Some(value) => value.parts().iter().flat_map(|(low, high)| [low.to_bits(), high.to_bits()]).fold(0, mixed),
            None => code.to_bits(),
        }
    }
}

fn hash_of_value(value: &Value) -> u64 {
    xxh64(value.text().as_bytes(), 0)
}

/// A hash with one more word, through SplitMix64's mixer.
fn mixed(hash: u64, word: u64) -> u64 {
    let hash = (hash ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ (hash >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ (hash >> 31)
}
