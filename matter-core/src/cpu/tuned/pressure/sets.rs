//! Disjoint sets, in which each node points to an earlier one or to itself.

#[inline(always)]
pub(super) fn root(parents: &mut [u32], mut node: u32) -> u32 {
    while parents[node as usize] != node {
        parents[node as usize] = parents[parents[node as usize] as usize];
        node = parents[node as usize];
    }
    node
}

/// Joins two sets under the earlier of their roots.
#[inline(always)]
pub(super) fn join(parents: &mut [u32], first: u32, second: u32) {
    let (first, second) = (root(parents, first), root(parents, second));
    parents[first.max(second) as usize] = first.min(second);
}
