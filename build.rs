//! Cargo does not know that these folders are embedded, so a new file in one would not cause a rebuild.

fn main() {
    for folder in ["openapps", "scenarios", "judge_prompts"] {
        if std::path::Path::new(folder).is_dir() {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
}
