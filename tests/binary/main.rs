//! Tests that run the real `noughts` binary, as a user would.

/// Makes a test for each backend out of each `async fn(Backend)` named.
macro_rules! on_every_store {
    ($($test:ident),* $(,)?) => {
        on_store!(memory, Memory, [], $($test),*);
        on_every_database!($($test),*);
    };
}

macro_rules! on_every_database {
    ($($test:ident),* $(,)?) => {
        on_store!(sqlite, Sqlite, [], $($test),*);
        on_store!(postgres, Postgres, [ignore = "needs PostgreSQL: see scripts/with-postgres"], $($test),*);
    };
}

macro_rules! on_store {
    ($module:ident, $backend:ident, $attributes:tt, $($test:ident),*) => {
        mod $module {
            $(on_store!(@test $backend, $attributes, $test);)*
        }
    };
    (@test $backend:ident, [$($attribute:meta)?], $test:ident) => {
        #[tokio::test]
        $(#[$attribute])?
        async fn $test() {
            super::$test(crate::support::Backend::$backend).await;
        }
    };
}

mod api;
mod documents;
mod faults;
mod operations;
mod release;
mod storage;
mod support;
mod terminal;
