//! Reads Messenger's threads.

use super::state::{Message, Messenger};
use crate::apps::common::{Fields, Loader, Node, Problem, is_owner};

impl Loader<Messenger> {
    pub(super) fn read(&mut self, app: &mut Fields) -> Result<(), Problem> {
        for node in app.main_list(&["threads", "conversations", "chats"]) {
            let mut fields = node.fields()?;
            let name = fields.name(&["contact", "name", "title", "channel", "user"])?;
            if self.state.position(&name).is_some() {
                let message = format!("a second thread is named `{name}`, so the two are shown as one");
                self.warnings.push(node.problem(message, "give each thread its own contact"));
            }
            let members = self.names(fields.list(&["members", "participants"]))?;
            let draft = fields.text(&["draft"])?;
            let messages = fields.list(&["messages"]);
            let messages = messages.iter().map(|node| self.message(node, &name)).collect::<Result<Vec<_>, _>>()?;
            self.finish(fields, &name);

            let thread = self.state.thread(&name);
            thread.members.extend(members);
            thread.messages.extend(messages);
            thread.draft = format!("{}\n{draft}", thread.draft).trim().into();
            if thread.is_drafts() {
                thread.messages.iter_mut().for_each(|message| message.unsent = true);
            }
        }
        Ok(())
    }

    fn message(&mut self, node: &Node, thread: &str) -> Result<Message, Problem> {
        let mut fields = node.fields()?;
        let text = fields.main_text(&["text", "body", "content", "message"])?;
        let sender = fields.text(&["sender", "from", "author"])?;
        let time = fields.text(&["time", "timestamp", "date"])?;
        let folded = sender.to_lowercase();
        let unsent = fields.flag(&["draft", "unsent"])? || folded.ends_with("(draft)");
        let mine = unsent || is_owner(&sender);
        self.finish(fields, thread);
        Ok(Message { sender, mine, text, time, unsent, is_new: false })
    }
}
