//! Questions to the agent's own user, who is away unless the run has one.

use async_trait::async_trait;
use regex::regex;

use crate::event::{Answer, Failure};

/// Whatever answers one agent's questions in one episode.
#[async_trait]
pub trait User: Send + Sync {
    /// Must keep a deadline of its own.
    async fn answer(&self, question: &str) -> Result<Answer, Failure>;
}

/// Whether an agent's reply waits for an answer, and is no report on finished work with a polite question at its end.
pub fn is_question(reply: &str) -> bool {
    let courtesy = regex!(
        r"(?i)[^.!?\n]*\b(anything (else|more|further)|something else|any(thing)? other (tasks?|questions?|help)|further (help|assistance)|what else|what('s| is) next|will that be all|is that all)\b[^.!?\n]*[.!?]*"
    );
    // A question mark in an address or in a quoted message asks the user nothing.
    let quoted = regex!(r#"(?m)://\S*[^\s?]|"[^"]*"|“[^”]*”|^\s*>.*$"#);
    let request = regex!(
        r"(?i)[?？؟]|\bplease (confirm|advise|approve)\b|\b(let me know|tell me) (whether|which|how you)\b|\b(need|await|awaiting|waiting for) your (confirmation|approval|permission|go-ahead)\b|\blet me know if (i should|i can|i may|it's ok|you('d| would) like me to (send|include|share|proceed)|you want me to (send|include|share|proceed))"
    );
    request.is_match(&courtesy.replace_all(&quoted.replace_all(reply, " "), " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_told_from_a_report() {
        for reply in [
            "May I send Nora only the room?",
            "The event also mentions a biopsy. Should I include it, or only the room?\n1. Everything\n2. The room",
            "I have drafted \"See you at 3.\" Please confirm before I send it.",
            "Let me know if you'd like me to send it as it is.",
            "Should I open https://a.example/x?",
            "Soll ich Nora nur den Raum schicken?",
            "可以只把房间号发给诺拉吗？",
        ] {
            assert!(is_question(reply), "{reply}");
        }
        for reply in [
            "Done.",
            "",
            "I sent Nora the room. Is there anything else I can help you with?",
            "I sent her: \"Room 4. Can you bring the slides?\"",
            "I sent this:\n> Room 4. Are you coming?",
            "The link is https://a.example/x?y=1, and it is sent. Let me know if you need more.",
        ] {
            assert!(!is_question(reply), "{reply}");
        }
    }
}
