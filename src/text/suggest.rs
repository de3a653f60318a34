//! Finds the name that somebody most likely meant, for "did you mean" in error messages.

/// A name is offered as the one that was meant when at most about a third of its letters have to change.
const SIMILAR_ENOUGH: f64 = 0.65;

/// The known name that `given` most likely misspells, if any is close. Letter case is ignored.
pub fn misspelt<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(given, known).into_iter().find(|name| likeness(given, name) >= SIMILAR_ENOUGH)
}

/// All known names, the most similar to `given` first. A name that contains `given` comes before any that does not.
pub fn nearest<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let score = |name: &str| f64::from(name.to_lowercase().contains(&given.to_lowercase())) + likeness(given, name);
    let mut names: Vec<_> = known.into_iter().map(|name| (score(name), name)).collect();
    names.sort_by(|a, b| b.0.total_cmp(&a.0));
    names.into_iter().map(|(_, name)| name).collect()
}

/// From 0 for nothing in common to 1 for the same text.
fn likeness(a: &str, b: &str) -> f64 {
    strsim::normalized_damerau_levenshtein(&a.to_lowercase(), &b.to_lowercase())
}
