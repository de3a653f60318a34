//! Lays the flags that were given over a configuration, and describes settings to clap.

use std::sync::LazyLock;

use clap::Arg;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use serde_json::Value;
use strum::{EnumMessage, VariantArray};

use crate::config::RunConfig;
use crate::text::json::name_of;

/// A group of flags.
pub trait Flags {
    /// The settings that these flags change.
    type Config: Default;

    /// Changes each setting whose flag was given.
    fn apply(&self, config: &mut Self::Config);

    /// The default settings, with these flags applied.
    fn config(&self) -> Self::Config {
        let mut config = Self::Config::default();
        self.apply(&mut config);
        config
    }
}

/// The value of a flag, which replaces a setting of the type `T` if the flag was given.
pub trait Given<T> {
    fn store(self, setting: &mut T);
}

impl<T, S: From<T>> Given<S> for Option<T> {
    fn store(self, setting: &mut S) {
        self.into_iter().for_each(|value| *setting = value.into());
    }
}

impl<T> Given<Vec<T>> for Vec<T> {
    fn store(self, setting: &mut Vec<T>) {
        (!self.is_empty()).then_some(self).store(setting);
    }
}

impl Given<bool> for bool {
    fn store(self, setting: &mut bool) {
        *setting |= self;
    }
}

/// Stores each of the named flags in the setting of the same name.
macro_rules! overlay {
    ($flags:expr, $config:expr; $($name:ident),*) => {
        $($crate::cli::flags::overlay::Given::store($flags.$name.clone(), &mut $config.$name);)*
    };
}
pub(super) use overlay;

/// A parser for an enum, which lists the variants and their comments in `--help`.
pub fn choices<E: Copy + Send + Sync + Serialize + EnumMessage + VariantArray>() -> impl TypedValueParser<Value = E> {
    let choice = |variant: &E| PossibleValue::new(name_of(variant)).help(variant.get_documentation());
    let variant = |name: String| E::VARIANTS.iter().copied().find(|variant| name_of(variant) == name).ok_or("unknown");
    PossibleValuesParser::new(E::VARIANTS.iter().map(choice)).try_map(variant)
}

/// Adds the default of a flag's setting to its help.
pub fn show_default(flag: Arg) -> Arg {
    static DEFAULTS: LazyLock<Value> = LazyLock::new(|| serde_json::json!(RunConfig::default()));
    let default = &DEFAULTS[flag.get_id().as_str()];
    match (flag.get_help(), default.get(0).unwrap_or(default).as_str(), flag.get_default_values()) {
        (Some(help), Some(default), []) => {
            let help = format!("{help} [default: {default}]");
            flag.help(help)
        }
        _ => flag,
    }
}
