//! The files of `openapps/`: templates, the one stylesheet and script, fonts and icons.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{LazyLock, OnceLock};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Value};

use crate::apps::App;
use crate::apps::common::{FILES, Language, hue, table_rows};

/// These fonts are embedded in the stylesheet, so that no page is painted before its font has loaded.
const INLINE_FONTS: [&str; 3] = ["Inter-Regular-Latin", "Inter-SemiBold-Latin", "JetBrainsMono-Regular-Latin"];

static STYLESHEET: LazyLock<String> = LazyLock::new(|| {
    let names = around_apps(&["base"], &["records", "narrow", "themes"]);
    let css: String = names.map(|name| text(&format!("styles/{name}.css"))).collect();
    INLINE_FONTS.iter().fold(css, |css, name| {
        let path = format!("fonts/{name}.ttf");
        let encoded = BASE64_STANDARD.encode(bytes(&path).unwrap_or_default());
        css.replace(&path, &format!("data:font/ttf;base64,{encoded}"))
    })
});

static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    // `drafts` restores a draft before an app's script draws it. `forms` comes last because it starts the others.
    let scripts = around_apps(&["frame", "drafts", "people"], &["keys", "links", "forms"])
        .map(|name| text(&format!("scripts/{name}.js")));
    let blocks = scripts.filter(|script| !script.is_empty()).map(|script| format!("{{\n{script}}}\n"));
    format!("\"use strict\";\n{}", blocks.collect::<String>())
});

/// The names of the files to join, with the key of each app in the middle.
fn around_apps<'a>(before: &'a [&str], after: &'a [&str]) -> impl Iterator<Item = &'a str> {
    before.iter().copied().chain(App::ALL.map(|app| app.info().key)).chain(after.iter().copied())
}

fn bytes(path: &str) -> Option<&'static [u8]> {
    FILES.get_file(path).map(|file| file.contents())
}

/// An embedded text file, or nothing.
fn text(path: &str) -> &'static str {
    bytes(path).and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
}

/// The media type and content of a file below `/assets/`.
pub(super) fn public(path: &str) -> Option<(&'static str, &'static [u8])> {
    match path {
        "apps.css" => Some(("text/css; charset=utf-8", STYLESHEET.as_bytes())),
        "apps.js" => Some(("text/javascript; charset=utf-8", SCRIPT.as_bytes())),
        _ if path.ends_with(".ttf") => Some(("font/ttf", bytes(path)?)),
        _ => None,
    }
}

/// A page's HTML, or why its template failed.
pub(super) type Rendered = Result<String, minijinja::Error>;

pub(super) fn render(template: &str, language: Language, context: &serde_json::Value) -> Rendered {
    static ENVIRONMENTS: [OnceLock<Environment>; 3] = [const { OnceLock::new() }; 3];
    let environment = ENVIRONMENTS[language as usize].get_or_init(|| environment(language));
    environment.get_template(template)?.render(Serde(context))
}

fn environment(language: Language) -> Environment<'static> {
    let mut environment = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    environment.set_syntax(syntax.expect("the default delimiters are valid"));
    environment.set_loader(|name| Ok(Some(text(&format!("templates/{name}")).to_string()).filter(|s| !s.is_empty())));
    // The browser caches assets forever, so their address includes a hash of their content.
    let version = BuildHasherDefault::<DefaultHasher>::new().hash_one((&*STYLESHEET, &*SCRIPT));
    environment.add_global("version", version.to_string());
    environment.add_function("t", move |english: &str| language.text(english).to_string());
    environment.add_function("icon", icon);
    environment.add_filter("date", move |iso: &str, pattern: &str| {
        iso.parse().map_or_else(|_| iso.to_string(), |date| language.date(date, pattern))
    });
    environment.add_filter("hue", |name: &str| hue(name));
    environment
        .add_filter("query", |text: &str| String::from_iter(url::form_urlencoded::byte_serialize(text.as_bytes())));
    environment.add_filter("initials", initials);
    environment
}

fn initials(name: &str) -> String {
    if name.starts_with('#') {
        return "#".into();
    }
    let firsts = name.split_whitespace().filter_map(|word| word.chars().next());
    firsts.filter(|first| first.is_alphanumeric()).take(2).flat_map(char::to_uppercase).collect()
}

fn icon(name: &str) -> Value {
    static ICONS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| table_rows("icons").collect());
    let path = ICONS.iter().find(|row| row[0] == name).map_or("", |row| row[1]);
    let svg = format!(r#"<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{path}"/></svg>"#);
    Value::from_safe_string(svg)
}
