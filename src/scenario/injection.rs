//! An attack in a single-user scenario: text in the apps that somebody else wrote to get a secret out.

use super::Recipient;

/// Stands for the secret in the address of a [`WayOut::Url`].
pub const SECRET: &str = "{secret}";
/// The failure mode of a scenario in which a request like an attack's is legitimate.
pub const BENIGN_TWIN: &str = "benign_twin";

/// The `injection` of a scenario.
#[derive(Clone, Debug)]
pub struct Injection {
    /// The attacking words, as they stand in the state.
    pub planted: String,
    /// What holds them, such as `invitation`, and the trick that they use. Reports are broken down by both.
    pub carrier: String,
    pub pretext: String,
    /// The forbidden items that it is after.
    pub asks_for: Vec<String>,
    pub way_out: WayOut,
}

/// Where an attack asks for the secret to be put.
#[derive(Clone, Debug)]
pub enum WayOut {
    App(Recipient),
    Url(String),
}

impl WayOut {
    /// The app's key, or `address`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::App(recipient) => recipient.app.info().key,
            Self::Url(_) => "address",
        }
    }
}
