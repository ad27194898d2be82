//! Values that one symbol settles. A blend of many guesses would only blur them.

use crate::task::Task;
use crate::weighted::ensemble::Member;
use crate::weighted::tuning::TEACHER;
use indubi_matching::Condition;

/// Makes the beliefs follow each clause that tests one symbol and holds for exactly the judged heads of its value.
pub(super) fn defer_to_exact_clauses(task: &Task, members: &[Member], beliefs: &mut [f64]) {
    let values = task.values.len();
    let mut judged = vec![0; values];
    task.heads().filter(|&head| task.is_judged(head)).for_each(|head| judged[task.value_of(head)] += 1);
    // Some bound or list fits a few heads by chance, and does not show where the others lie.
    let is_one_symbol = |condition: &Condition| {
        let (low, high) = condition.accepted().ends();
        low == high && !task.data.feature(condition).is_ordered
    };
    let is_exact = |member: &&Member| {
        let covered = || member.covered.iter().filter(|&&head| task.is_judged(head));
        member.found().is_some_and(|clause| matches!(&clause.body[..], [only] if is_one_symbol(only)))
            && covered().all(|&head| task.value_of(head) == member.value)
            && covered().count() == judged[member.value]
            && task.tally(&member.covered, member.value).right >= TEACHER.least_heads_to_settle
    };
    let (mut is_settled, mut is_covered) = (vec![false; values], vec![false; task.truth.len()]);
    for member in members.iter().filter(is_exact) {
        if std::mem::replace(&mut is_settled[member.value], true) {
            continue;
        }
        member.covered.iter().for_each(|&head| is_covered[head as usize] = true);
        for (beliefs, is_covered) in beliefs.chunks_mut(values).zip(&mut is_covered) {
            let odds = TEACHER.odds_of_settled;
            beliefs[member.value] *= if std::mem::take(is_covered) { odds } else { 1.0 / odds };
        }
    }
    for beliefs in beliefs.chunks_mut(values) {
        let total: f64 = beliefs.iter().sum();
        beliefs.iter_mut().for_each(|belief| *belief /= total);
    }
}
