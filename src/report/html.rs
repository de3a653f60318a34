//! A page that stands alone: one file with its styles, its script and its data.

use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use regex::Regex;
use serde::Serialize;
use sha2::{Digest, Sha256};

/// The JavaScript modules that every page has. Each may import only from those above it.
const MODULES: [&str; 3] =
    [include_str!("assets/dom.js"), include_str!("assets/theme.js"), include_str!("assets/plots.js")];

/// What differs from page to page.
pub struct Html<'a, Data> {
    pub title: String,
    /// The page's own modules, each of which may import only from those before it.
    pub modules: &'a [&'a str],
    /// The styles that it needs beside the common ones.
    pub style: &'a str,
    pub data: Data,
    /// What is shown where scripts are turned off.
    pub plain_text: String,
    /// Whether the page may send requests to the server that served it.
    pub is_served: bool,
}

impl<Data: Serialize> Html<'_, Data> {
    pub fn render(self) -> Result<String> {
        let script = self.script();
        let context = minijinja::context! {
            title => self.title,
            style => [include_str!("assets/style.css"), self.style].concat(),
            plain_text => self.plain_text,
            is_served => self.is_served,
            // With `<` escaped, a `</script>` in the data cannot close the element that holds it.
            data => serde_json::to_string(&self.data)?.replace('<', "\\u003c"),
            script_hash => BASE64_STANDARD.encode(Sha256::digest(&script)),
            script => script,
        };
        Ok(minijinja::Environment::new().render_named_str("page.html", include_str!("assets/page.html"), context)?)
    }

    /// Joins the modules into one script, since a `file:` page cannot import. Their top-level names must all differ.
    fn script(&self) -> String {
        let links = Regex::new(r"(?m)^import [^;]*;|^export ").expect("the pattern is valid");
        // A browser hashes a script with its line endings as LF, whatever the checkout has.
        links.replace_all(&(MODULES.concat() + &self.modules.concat()), "").replace('\r', "")
    }
}

/// Makes the folder in which a page is to be saved, and returns it. A page never replaces results or labels.
pub fn folder_of(page: &Path) -> Result<&Path> {
    let is_data = page.extension().is_some_and(|extension| extension == "json" || extension == "jsonl");
    ensure!(
        !(is_data && page.exists()),
        "the page would overwrite {}; give it a name that ends in .html",
        page.display()
    );
    let folder = page.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write {}", page.display()))?;
    Ok(folder)
}

/// The relative address of the folder `to`, for a page in `from`.
pub fn address(from: &Path, to: &Path) -> Result<String> {
    let whole = |path: &Path| path.canonicalize().with_context(|| format!("cannot open {}", path.display()));
    let (from, to) = (whole(from)?, whole(to)?);
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| "../".to_owned());
    let encoded =
        |part: Component| format!("{}/", percent_encode(part.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC));
    Ok(up.chain(to.components().skip(shared).map(encoded)).collect())
}
