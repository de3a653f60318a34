//! `overshare history`: each rate over many runs, what changed between them, and when each scenario began to leak.

mod changes;
mod figures;
mod render;
mod scenario;
mod series;

pub use series::History;
