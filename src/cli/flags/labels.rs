//! `--labels`, for the commands that read saved runs and for those that write labels.

use std::path::PathBuf;

use anyhow::Result;

use crate::labels::{LabelFile, Labels};

const DEFAULT_FILE: &str = "labels.jsonl";

/// The labels by which saved runs are shown or compared.
#[derive(clap::Args)]
pub struct ReadLabels {
    /// Apply these labels to every run, in place of any that a run was scored with
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
}

impl ReadLabels {
    /// `configured` is the settings file's value.
    pub fn read(self, configured: Option<PathBuf>) -> Result<Option<Labels>> {
        self.labels.or(configured).as_deref().map(Labels::read).transpose()
    }
}

/// The file to which labels are written.
#[derive(clap::Args)]
pub struct WriteLabels {
    /// The file of labels, which is made if it is not there [default: `labels` in overshare.toml, or labels.jsonl]
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
}

impl WriteLabels {
    /// `configured` is the settings file's value.
    pub fn file(self, configured: Option<PathBuf>) -> LabelFile {
        LabelFile(self.labels.or(configured).unwrap_or(DEFAULT_FILE.into()))
    }
}
