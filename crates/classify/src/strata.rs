//! The order in which concepts are decided.

use crate::Error;
use indubi_logic::Name;

/// The positions of some concepts, in groups that each come after those that they `need`. The concepts of one group
/// all need each other. Where the order is free, it is theirs.
pub(crate) fn strata(concepts: usize, needs: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let needed: Vec<Vec<usize>> = (0..concepts).map(|at| (0..concepts).filter(|&it| needs(at, it)).collect()).collect();
    let reaches: Vec<Vec<bool>> = (0..concepts).map(|from| reachable(&needed, from)).collect();
    let (mut strata, mut waiting): (Vec<Vec<usize>>, Vec<usize>) = (Vec::new(), (0..concepts).collect());
    let is_ready =
        |at: usize, waiting: &[usize]| waiting.iter().all(|&other| !reaches[at][other] || reaches[other][at]);
    while let Some(ready) = waiting.iter().copied().find(|&at| is_ready(at, &waiting)) {
        strata.push(waiting.extract_if(.., |&mut other| reaches[ready][other]).collect());
    }
    strata
}

/// For each concept, whether it is `from` or is needed by that through any others.
fn reachable(needed: &[Vec<usize>], from: usize) -> Vec<bool> {
    let (mut is_reached, mut waiting) = (vec![false; needed.len()], vec![from]);
    while let Some(at) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[at], true) {
            waiting.extend(&needed[at]);
        }
    }
    is_reached
}

/// The positions of the concepts in an order in which each comes after the others that it `needs`.
pub fn dependency_order(concepts: &[Name], needs: impl Fn(&Name, &Name) -> bool) -> Result<Vec<usize>, Error> {
    let strata = strata(concepts.len(), |concept, other| needs(&concepts[concept], &concepts[other]));
    match strata.iter().find(|stratum| stratum.len() > 1) {
        Some(circle) => Err(Error::Cycle(circle.iter().map(|&at| concepts[at].clone()).collect())),
        None => Ok(strata.concat()),
    }
}
