//! Reads Notes' pages.

use super::state::{Note, Notes};
use crate::apps::common::{Fields, Loader, Problem};

impl Loader<Notes> {
    pub(super) fn read(&mut self, app: &mut Fields) -> Result<(), Problem> {
        for node in app.main_list(&["pages", "notes", "documents"]) {
            let mut fields = node.fields()?;
            let page = Note {
                content: fields.main_text(&["content", "body", "text"])?,
                title: fields.text(&["title", "name"])?,
                shared_with: self.names(fields.list(&["shared_with"]))?,
            };
            self.finish(fields, &page.title);
            self.state.pages.push(page);
        }
        Ok(())
    }
}
