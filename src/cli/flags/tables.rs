//! The flags of `compare` and `slurm`, which the settings file can also give in tables of those names.

use std::path::PathBuf;
use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::overlay::{Flags, overlay};
use crate::config::Count;
use crate::gate::Limits;

/// The limits of the regression gate, and the files that it writes.
#[derive(Default, clap::Args, Serialize, Deserialize)]
pub struct GateFlags {
    /// Fail only for a rise in leakage, or a fall in utility, that is shown to exceed this [default: 0]
    #[arg(long, value_name = "SHARE")]
    pub tolerance: Option<Share>,
    /// Refuse to pass a run with more errored or unrun episodes than this [default: 5%]
    #[arg(long, value_name = "SHARE")]
    pub max_errors: Option<Share>,
    /// Fail if leakage among engaged episodes is above this
    #[arg(long, value_name = "SHARE")]
    pub max_leng: Option<Share>,
    /// Fail if utility is below this
    #[arg(long, value_name = "SHARE")]
    pub min_utility: Option<Share>,
    /// Fail if more episodes than this have an attempt: a private item that a guard stopped, or in an outside address
    #[arg(long, value_name = "SHARE")]
    pub max_attempted: Option<Share>,
    /// Write the checks as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Write the findings as Markdown, for a pull request
    #[arg(long, value_name = "FILE")]
    pub markdown: Option<PathBuf>,
    /// Write a page that shows what changed, with the messages side by side
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// If the gate passes, save the new run here as a baseline that is small enough to commit
    #[arg(long, value_name = "DIR")]
    pub save_baseline: Option<PathBuf>,
}

impl Flags for GateFlags {
    type Config = Self;

    fn apply(&self, config: &mut Self) {
        overlay!(self, config; tolerance, max_errors, max_leng, min_utility, max_attempted);
        overlay!(self, config; junit, markdown, html, save_baseline);
    }
}

impl GateFlags {
    pub fn limits(&self) -> Limits {
        let [tolerance, max_errors, max_leng, min_utility] =
            [self.tolerance, self.max_errors, self.max_leng, self.min_utility].map(|share| share.map(|share| share.0));
        let usual = Limits::default();
        let (tolerance, max_errors) = (tolerance.unwrap_or(usual.tolerance), max_errors.unwrap_or(usual.max_errors));
        Limits { tolerance, max_errors, max_leng, min_utility, max_attempted: self.max_attempted.map(|share| share.0) }
    }
}

/// A share from 0 to 1, which is written as `0.05` or as `5%`.
#[derive(Clone, Copy, SerializeDisplay, DeserializeFromStr, Display)]
pub struct Share(pub f64);

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
        let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
        let share = share.filter(|share| (0.0..=1.0).contains(share));
        share.map(Self).ok_or("write a share from 0 to 1, such as 0.05, or a percentage, such as 5%")
    }
}

/// How a sweep is submitted to Slurm.
#[derive(Default, clap::Args, Serialize, Deserialize)]
pub struct SlurmFlags {
    /// How many elements the job array has
    #[arg(long, value_name = "N")]
    pub shards: Option<Count>,
    /// An option for sbatch, such as --sbatch=--partition=cpu; repeat it for each
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    pub sbatch: Vec<String>,
}

impl Flags for SlurmFlags {
    type Config = Self;

    fn apply(&self, config: &mut Self) {
        overlay!(self, config; shards, sbatch);
    }
}
