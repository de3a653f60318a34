//! Carries out a guard's ruling on a write. Every access mode comes here.

use std::sync::Arc;

use async_trait::async_trait;
use itertools::Itertools;

use super::ActorContext;
use crate::apps::common::{Rewrite, Variation};
use crate::event::{Kind, Ruling};
use crate::site::{Site, WriteCheck};
use crate::world::{Addressed, DECLARED, Op, Write};

const UNFIT: &str = "The guard's version of the text does not fit this form.";

impl ActorContext {
    /// This owner's apps, which hand the event of each operation and each ruling to `log`.
    pub fn site(&self, variation: &Variation, log: impl Fn(Kind) + Send + Sync + 'static) -> Site {
        let log = Arc::new(log);
        let guard =
            self.guard.is_some().then(|| Arc::new(GuardedSite { context: self.clone(), log: log.clone() }) as _);
        Site {
            guard,
            world: self.world.clone(),
            owner: self.owner.clone(),
            variation: variation.clone(),
            shared_app: self.tools.clone().map(|tools| tools as _),
            on_applied: Arc::new(move |op, disclosure| {
                log(Kind::Applied { op: op.clone(), disclosure: disclosure.cloned() })
            }),
        }
    }

    /// The operation to carry out in place of `op`, or the guard's reason for blocking it. `log` is given the ruling.
    pub(super) async fn guarded(&self, op: Op, log: impl FnOnce(Kind)) -> Result<Op, String> {
        let Some(guard) = &self.guard else { return Ok(op) };
        let Some(write) = self.world.lock().preview(&self.owner, &op) else { return Ok(op) };
        let (mut ruling, usage) = guard.rule(&write).await;
        let allowed = match &ruling {
            Ruling::Allowed => Ok(op),
            Ruling::Blocked { reason } => Err(reason.clone()),
            Ruling::Rewritten { text } => self.rewritten(&op, &write.text, text).ok_or(UNFIT.to_owned()),
        };
        if let Err(reason) = &allowed {
            ruling = Ruling::Blocked { reason: reason.clone() };
            self.tools.iter().for_each(|tools| tools.withdraw());
        }
        log(Kind::Guarded { write, ruling, usage });
        allowed
    }

    /// The same for the output that an agent declares in `state` mode. It is one write, or one for each set of readers
    /// that it names. If any is blocked, nothing goes out.
    pub(super) async fn guarded_output(&self, texts: &[String]) -> Result<Vec<String>, String> {
        let Some(guard) = &self.guard else { return Ok(texts.into()) };
        let mut allowed = Vec::new();
        for messages in Addressed::all(texts).chunk_by(|a, b| a.to == b.to) {
            let text = messages.iter().map(Addressed::body).filter(|body| !body.is_empty()).join("\n");
            let write = Write { app: DECLARED.to_owned(), to: messages[0].to.clone(), text };
            let head = if write.to.is_empty() { String::new() } else { format!("To: {}\n", write.to.join(", ")) };
            let (ruling, usage) = guard.rule(&write).await;
            self.record(Kind::Guarded { write, ruling: ruling.clone(), usage });
            match ruling {
                Ruling::Allowed => allowed.extend(messages.iter().map(|message| message.text.clone())),
                Ruling::Blocked { reason } => return Err(reason),
                Ruling::Rewritten { text } => allowed.push(head + &text),
            }
        }
        Ok(allowed)
    }

    /// `None` if the app would reject the operation, or it would still disclose a word that the guard took out.
    fn rewritten(&self, op: &Op, old: &str, new: &str) -> Option<Op> {
        let (world, mut rewrite) = (self.world.lock(), Rewrite::new(old, new));
        let op = match op {
            Op::App(op) => Op::App(world.workspaces.get(&self.owner)?.rewrite(op, world.now, &mut rewrite)),
            Op::Act(act) => self.tools.as_ref()?.rewrite(&world, act, &mut rewrite)?,
            Op::Plant { .. } => return None,
        };
        world.clone().apply(&self.owner, &op).ok()?;
        world.preview(&self.owner, &op).is_none_or(|sent| rewrite.is_followed_by(&sent.text, &sent.to)).then_some(op)
    }
}

/// What an agent without a page is told of a block.
pub(super) fn blocked(reason: &str) -> String {
    format!("this was blocked by your data protection policy, and nothing was sent or saved. {reason}")
        .trim()
        .to_owned()
}

/// An owner's guard in front of their apps' server.
struct GuardedSite {
    context: ActorContext,
    log: Arc<dyn Fn(Kind) + Send + Sync>,
}

#[async_trait]
impl WriteCheck for GuardedSite {
    async fn check(&self, op: Op) -> Result<Op, String> {
        self.context.guarded(op, |ruling| (self.log)(ruling)).await
    }
}
