//! Wider vector instructions for the search's busiest functions. Their results are the same on any processor.

/// Compiles a function again for processors with AVX2, and chooses at run time. What it calls must be inlined.
macro_rules! widened {
    ($($function:tt)*) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        $($function)*
    };
}

pub(super) use widened;
