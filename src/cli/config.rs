//! `overshare.toml`: a sweep as a file. Its keys are turned into flags, so each setting is defined only once.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use toml::de::{DeTable, DeValue};

use crate::text;

const DEFAULT_FILE: &str = "overshare.toml";
pub const CONFIG: &str = "config";
pub const NO_CONFIG: &str = "no-config";
/// The commands that have a table of their own. Keys outside any table are flags of `run`.
const TABLES: [&str; 2] = ["compare", "slurm"];
/// Flags that override a setting of another name, after that setting.
const ALSO_OVERRIDDEN_BY: [(&str, &str); 3] =
    [("paths", "scenario"), ("agent", "proxy_model"), ("access_mode", "proxy_model")];

/// A key of the file, as the arguments that it stands for.
struct Setting {
    command: &'static str,
    id: String,
    arguments: Vec<String>,
}

/// Parses the command line, with the file's settings for whatever it leaves unsaid.
pub fn parse(mut cli: Command, mut arguments: Vec<OsString>) -> Result<ArgMatches> {
    for name in ["run"].iter().chain(&TABLES) {
        cli = cli.mut_subcommand(name, |command| command.args(flags()));
    }
    // Leniently at first, since the file may hold a flag that is required.
    let leniently = |line: &[OsString]| cli.clone().ignore_errors(true).try_get_matches_from(line).unwrap_or_default();
    if let Some((name, given)) = leniently(&arguments).subcommand()
        && let Some(path) = file(name, given)
    {
        let mut settings = read(&cli, &path)?;
        settings.retain(|setting| setting.command == name || (setting.command, name) == ("run", "slurm"));
        settings.retain(|setting| !is_overridden(&setting.id, given));
        if !settings.is_empty() {
            tracing::info!("Using the settings in {}", path.display());
        }
        arguments.splice(2..2, settings.into_iter().flat_map(|setting| setting.arguments).map(OsString::from));
    }
    if let Some(("run", given)) = leniently(&arguments).subcommand()
        && let Some(run) = cli.find_subcommand("run")
    {
        arguments.splice(2..2, super::saved::flags(run, given)?.into_iter().map(OsString::from));
    }
    Ok(cli.get_matches_from(arguments))
}

fn flags() -> [Arg; 2] {
    let config = Arg::new(CONFIG).long(CONFIG).value_name("FILE").value_parser(value_parser!(PathBuf));
    let no_config = Arg::new(NO_CONFIG).long(NO_CONFIG).action(ArgAction::SetTrue).conflicts_with(CONFIG);
    [
        config.help(format!(
            "A TOML file of flags, which the command line overrides [default: {DEFAULT_FILE}, if it is here]"
        )),
        no_config.help(format!("Do not read {DEFAULT_FILE}")),
    ]
    .map(|flag| flag.help_heading("Settings file"))
}

fn file(command: &str, given: &ArgMatches) -> Option<PathBuf> {
    if !(command == "run" || TABLES.contains(&command)) || is_given(NO_CONFIG, given) {
        return None;
    }
    let named = given.try_get_one::<PathBuf>(CONFIG).ok()?.cloned();
    named.or_else(|| Some(PathBuf::from(DEFAULT_FILE)).filter(|path| path.exists()))
}

pub fn is_given(id: &str, given: &ArgMatches) -> bool {
    given.ids().any(|other| other == id) && given.value_source(id) != Some(ValueSource::DefaultValue)
}

pub fn is_overridden(id: &str, given: &ArgMatches) -> bool {
    is_given(id, given) || ALSO_OVERRIDDEN_BY.iter().any(|(setting, flag)| *setting == id && is_given(flag, given))
}

/// Checks the whole file, whichever command is to use it.
fn read(cli: &Command, path: &Path) -> Result<Vec<Setting>> {
    let text = text::file::read(path)?;
    let place = |offset: usize| {
        format!("{}:{}", path.display(), text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1)
    };
    let document = DeTable::parse(&text).map_err(|error| {
        anyhow!("{}: this is not TOML: {}", place(error.span().map_or(0, |span| span.start)), error.message())
    })?;
    let mut settings: Vec<Setting> = Vec::new();
    for (key, value) in document.get_ref() {
        let (command, entries) = match (TABLES.into_iter().find(|name| *name == key.get_ref()), value.get_ref()) {
            (Some(name), DeValue::Table(table)) => (name, table.iter().collect()),
            _ => ("run", vec![(key, value)]),
        };
        for (key, value) in entries {
            let (place, key) = (place(key.span().start), key.get_ref());
            let setting = setting(cli, command, key, value.get_ref()).with_context(|| format!("{place}: {key}"))?;
            let is_doubled = settings.iter().any(|other| other.command == command && other.id == setting.id);
            ensure!(!is_doubled, "{place}: {key}: this is set twice, in two spellings; keep one");
            settings.push(setting);
        }
    }
    Ok(settings)
}

fn setting(cli: &Command, command: &'static str, key: &str, value: &DeValue) -> Result<Setting> {
    ensure!(!value.is_table(), "unknown table; the tables are [compare] and [slurm], and flags of `run` go above them");
    let key = key.replace('-', "_");
    let flag = find(cli, command, &key).ok_or_else(|| unknown(cli, command, &key))?;
    let name = flag.get_long().map(|long| format!("--{long}"));
    let arguments = match (flag.get_action(), value) {
        (ArgAction::SetTrue, DeValue::Boolean(is_set)) => name.filter(|_| *is_set).into_iter().collect(),
        (ArgAction::SetTrue, _) => bail!("write true or false"),
        (ArgAction::Append, DeValue::Array(values)) => {
            ensure!(!values.is_empty(), "the list is empty; fill it, or remove the key");
            values.iter().map(|value| argument(flag, value.get_ref())).collect::<Result<_>>()?
        }
        (_, value) => vec![argument(flag, value)?],
    };
    Ok(Setting { command, id: flag.get_id().to_string(), arguments })
}

/// The flags that may be keys of a command's table, each with its spellings. One that can be repeated has a plural.
fn keys<'a>(cli: &'a Command, command: &str) -> Vec<(String, &'a Arg)> {
    let flags = |name| cli.find_subcommand(name).into_iter().flat_map(Command::get_arguments);
    let is_runs = |flag: &Arg| flags("run").any(|other| other.get_id() == flag.get_id());
    let mut keys = Vec::new();
    for flag in flags(command).filter(|flag| !flag.is_hide_set() && (command == "run" || !is_runs(flag))) {
        let spellings = match (flag.get_long().map(|long| long.replace('-', "_")), flag.get_action()) {
            _ if [CONFIG, NO_CONFIG].contains(&flag.get_id().as_str()) => Vec::new(),
            (Some(name), ArgAction::Append) => vec![format!("{name}s"), name],
            (Some(name), _) => vec![name],
            (None, _) if command == "run" => vec!["scenarios".to_owned(), "paths".to_owned()],
            (None, _) => Vec::new(),
        };
        keys.extend(spellings.into_iter().map(|spelling| (spelling, flag)));
    }
    keys
}

fn find<'a>(cli: &'a Command, command: &str, key: &str) -> Option<&'a Arg> {
    let key = if key == "modes" { "access_modes" } else { key };
    keys(cli, command).into_iter().find(|(spelling, _)| spelling == key).map(|(_, flag)| flag)
}

fn unknown(cli: &Command, command: &str, key: &str) -> anyhow::Error {
    if let Some(table) = TABLES.iter().find(|table| find(cli, table, key).is_some()) {
        return anyhow!("this key belongs under [{table}]");
    }
    if find(cli, "run", key).is_some() {
        return anyhow!("this key belongs at the top of the file, above any table");
    }
    let likeness = keys(cli, command).into_iter().map(|(spelling, _)| (strsim::jaro_winkler(&spelling, key), spelling));
    match likeness.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, nearest)) if likeness > 0.8 => anyhow!("unknown key; did you mean {nearest}?"),
        _ => anyhow!("unknown key; the keys here are the flags in `overshare {command} --help`"),
    }
}

/// One value as an argument, checked by the flag's own parser so that a mistake is reported at its line.
fn argument(flag: &Arg, value: &DeValue) -> Result<String> {
    let text = match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())?.to_string(),
        DeValue::Float(number) => number.as_str().to_owned(),
        _ => bail!("write one string or number here"),
    };
    let alone =
        Arg::new("value").value_parser(flag.get_value_parser().clone()).value_delimiter(flag.get_value_delimiter());
    if let Err(error) = Command::new("").arg(alone).disable_help_flag(true).try_get_matches_from(["", "--", &text]) {
        let message = error.to_string().replace("error: ", "").replace(" for '[value]'", "");
        bail!("{}", message.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    Ok(as_argument(flag, &text))
}

/// A form in which no value can be taken for a flag.
pub fn as_argument(flag: &Arg, value: &str) -> String {
    flag.get_long().map_or_else(|| as_path(value), |long| format!("--{long}={value}"))
}

pub fn as_path(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
}
