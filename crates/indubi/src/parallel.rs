use rayon::prelude::*;

/// The weight of the items that one thread takes at a time, roughly in bytes of input.
pub(crate) const SHARE: u64 = 2 << 20;

/// What `work` makes of each item, in order. Items go to the threads a batch at a time, while the next batch is read.
pub(crate) fn in_order<T: Send, R: Send>(
    items: impl Iterator<Item = T> + Send,
    weight: impl Fn(&T) -> u64 + Send,
    work: impl Fn(T) -> R + Sync,
) -> impl Iterator<Item = R> {
    let (mut items, limit) = (items.fuse(), SHARE * rayon::current_num_threads() as u64);
    // Small batches come first, so that the first results do not wait for a full one.
    let mut room = limit / 16;
    let mut read = move || {
        let (mut batch, mut filled) = (Vec::new(), 0);
        while filled < room
            && let Some(item) = items.next()
        {
            filled += weight(&item);
            batch.push(item);
        }
        room = limit.min(2 * room);
        batch
    };
    let mut waiting = None;
    let batches = std::iter::from_fn(move || {
        let batch: Vec<T> = waiting.take().unwrap_or_else(&mut read);
        (!batch.is_empty()).then(|| {
            let (next, results) =
                rayon::join(&mut read, || batch.into_par_iter().with_max_len(4).map(&work).collect::<Vec<R>>());
            waiting = Some(next);
            results
        })
    });
    batches.flatten()
}

#[cfg(test)]
mod tests {
    use super::{SHARE, in_order};
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    #[test]
    fn agrees_with_a_plain_map_and_reads_only_two_batches_ahead() {
        for (threads, weight) in [(1, SHARE), (2, SHARE / 7), (5, SHARE / 30)] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                let read = AtomicUsize::new(0);
                let items = (0..2000).inspect(|_| _ = read.fetch_add(1, Relaxed));
                let batch = threads * (SHARE / weight) as usize + 1;
                let results = in_order(items, |_| weight, |item| item * 3).enumerate();
                let results = results.inspect(|(done, _)| assert!(read.load(Relaxed) <= done + 2 * batch));
                assert!(results.map(|(_, result)| result).eq((0..2000).map(|item| item * 3)));
            });
        }
    }
}
