//! Spreads work over the machine's cores.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Applies `work` to each item on all cores, and returns the results in the items' order.
pub fn map<Item: Send, Output: Send>(items: Vec<Item>, work: impl Fn(Item) -> Output + Send + Sync) -> Vec<Output> {
    // Rayon's global pool would have no threads in a Python process that has been forked.
    let pool = ThreadPoolBuilder::new().num_threads(cores().min(items.len()).max(1)).build();
    pool.expect("the system lets us start threads")
        .install(|| items.into_par_iter().with_max_len(1).map(work).collect())
}
