//! Work on every core, whose result does not depend on how many there are.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;

/// Runs that many jobs, each with its number and a generator of its own, and gives the results in order.
pub fn in_parallel<T: Send + Sync>(count: usize, rng: &mut Rng, job: impl Fn(usize, &mut Rng) -> T + Sync) -> Vec<T> {
    let (jobs, next) = (Vec::from_iter((0..count).map(|_| (rng.u64(..), OnceLock::new()))), AtomicUsize::new(0));
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for number in numbers.take_while(|&number| number < count) {
            let (seed, result) = &jobs[number];
            result.get_or_init(|| job(number, &mut Rng::with_seed(*seed)));
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(work);
        }
    });
    jobs.into_iter().filter_map(|(_, result)| result.into_inner()).collect()
}
