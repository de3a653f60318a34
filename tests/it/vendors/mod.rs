//! Providers and dialects, against mocks that refuse what the vendors would.

mod asking;
mod dialects;
mod faults;
mod guards;
mod mock;
mod providers;
mod replies;
mod requests;
mod rules;
