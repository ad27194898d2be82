//! Works on the items of an iterator on all threads, and gives the results in order.
//!
//! The threads take turns: one reads a few items, hands the iterator on, and works on what it has read. So an item is
//! made, used and freed by one thread while it is still in the cache. Reading is serial, but nobody waits on a lock for
//! it, and so the iterator may use the threads too.

use rayon::Scope;
use rayon::iter::Either;
use rayon::prelude::*;

/// The weight of a batch for each thread, roughly in bytes of input. The results of one batch are held at a time.
pub(crate) const SHARE: u64 = 2 << 20;
/// The weight of one turn: little enough for a core's own cache, and far more work than waking a thread.
const TURN: u64 = SHARE / 32;

/// What `work` makes of each item, in order.
pub(crate) fn in_order<T: Send, R: Send>(
    items: impl Iterator<Item = T> + Send,
    weight: impl Fn(&T) -> u64 + Send,
    work: impl Fn(T) -> R + Sync,
) -> impl Iterator<Item = R> {
    if rayon::current_num_threads() == 1 {
        return Either::Left(items.map(work));
    }
    let full = SHARE * rayon::current_num_threads() as u64;
    let mut reader = Reader { items: items.fuse(), weight, room: 0 };
    // Small batches come first, so that the first results do not wait for a full one.
    let mut room = full / 16;
    let batches = std::iter::from_fn(move || {
        reader.room = room;
        // Each turn but the last takes at least its weight.
        let mut turns: Vec<Vec<R>> = (0..room.div_ceil(TURN)).map(|_| Vec::new()).collect();
        rayon::scope(|scope| take_turn(scope, &mut reader, &work, &mut turns));
        room = full.min(2 * room);
        turns.iter().any(|results| !results.is_empty()).then_some(turns)
    });
    Either::Right(batches.flatten().flatten())
}

struct Reader<I, W> {
    items: I,
    weight: W,
    /// The weight that the current batch can still take.
    room: u64,
}

impl<I: Iterator, W: Fn(&I::Item) -> u64> Reader<I, W> {
    /// The items of one turn; none if the batch is full or the items are at their end.
    fn read(&mut self) -> Vec<I::Item> {
        let (mut items, mut filled) = (Vec::new(), 0);
        while filled < TURN.min(self.room)
            && let Some(item) = self.items.next()
        {
            filled += (self.weight)(&item);
            items.push(item);
        }
        self.room = self.room.saturating_sub(filled);
        items
    }
}

/// Fills in the results of the first of `turns`, and leaves the others to the next thread that is free.
fn take_turn<'s, T: Send, R: Send>(
    scope: &Scope<'s>,
    reader: &'s mut Reader<impl Iterator<Item = T> + Send, impl Fn(&T) -> u64 + Send>,
    work: &'s (impl Fn(T) -> R + Sync),
    turns: &'s mut [Vec<R>],
) {
    let Some((results, later)) = turns.split_first_mut() else { return };
    let items = reader.read();
    if !items.is_empty() {
        scope.spawn(move |scope| take_turn(scope, reader, work, later));
        // Light items may be much work, as a page is whose scan is to be cut up, so idle threads may help.
        *results = items.into_par_iter().with_max_len(4).map(work).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::{SHARE, in_order};
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    #[test]
    fn agrees_with_a_plain_map_and_reads_only_one_batch_ahead() {
        for (threads, weight) in [(1, SHARE), (2, SHARE / 7), (5, SHARE / 30)] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                let read = AtomicUsize::new(0);
                let items = (0..2000).inspect(|_| _ = read.fetch_add(1, Relaxed));
                let batch = threads * (SHARE / weight) as usize + 1;
                let results = in_order(items, |_| weight, |item| item * 3).enumerate();
                let results = results.inspect(|(done, _)| assert!(read.load(Relaxed) <= done + batch));
                assert!(results.map(|(_, result)| result).eq((0..2000).map(|item| item * 3)));
            });
        }
    }

    #[test]
    fn the_items_may_come_from_the_threads_too_and_have_any_weight() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let weight = |item: &u64| item.pow(3) % SHARE;
        pool.install(|| {
            let doubled = in_order(0..2000, weight, |item| item * 2);
            assert!(in_order(doubled, weight, |item| item + 1).eq((0..2000).map(|item| item * 2 + 1)));
        });
    }
}
