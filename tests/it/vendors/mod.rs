//! Providers and dialects, against mocks that refuse what the vendors would.

mod dialects;
mod faults;
mod mock;
mod providers;
mod rules;
