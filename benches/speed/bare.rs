//! The plain way: a fresh context, clicks, load events, screenshots and trees over raw CDP, and nothing else.
//! It has Overshare's own launcher and connection, but no model, confinement, settling, log, scoring or report.

use std::path::Path;

use anyhow::{Context, Result};
use chromiumoxide::cdp::browser_protocol::{accessibility, dom, emulation, input, page, target};
use serde_json::Value;
use tokio::sync::mpsc;

use crate::model::Step;

#[path = "../../src/browser/connection.rs"]
#[expect(dead_code, reason = "the bare loop uses less of it")]
mod connection;
#[path = "../../src/browser/error.rs"]
mod error;
#[path = "../../src/browser/find.rs"]
#[expect(dead_code, reason = "the bare loop uses less of it")]
mod find;
#[path = "../../src/browser/flags.rs"]
mod flags;
#[path = "../../src/browser/message.rs"]
mod message;
#[path = "../../src/browser/process.rs"]
#[expect(dead_code, reason = "the bare loop uses less of it")]
mod process;
#[path = "../../src/browser/router.rs"]
#[expect(dead_code, reason = "the bare loop uses less of it")]
mod router;

use connection::Session;
use error::Error;

pub struct Browser {
    root: Session,
    _process: process::Process,
}

impl Browser {
    pub async fn launch(program: &Path, has_spare_cores: bool) -> Result<Self> {
        let process = process::Process::start(program, false, &flags::frugal(program, has_spare_cores)).await?;
        Ok(Self { root: process.root.clone(), _process: process })
    }

    pub async fn episode(&self, url: &str, script: &[Step]) -> Result<()> {
        let context = self.root.call(target::CreateBrowserContextParams::default()).await?.browser_context_id;
        let blank = target::CreateTargetParams {
            browser_context_id: Some(context.clone()),
            ..target::CreateTargetParams::new("about:blank")
        };
        let id = self.root.call(blank).await?.target_id;
        let attach = target::AttachToTargetParams { flatten: Some(true), ..target::AttachToTargetParams::new(id) };
        let tab = self.root.child(self.root.call(attach).await?.session_id.into());
        tokio::try_join!(
            tab.send(page::EnableParams::default()),
            tab.send(emulation::SetDeviceMetricsOverrideParams::new(1280, 720, 1.0, false)),
            tab.send(emulation::SetFocusEmulationEnabledParams::new(true)),
        )?;
        let (loaded, mut loads) = mpsc::unbounded_channel();
        tab.listen(Some(Box::new(move |event| {
            // Messenger sends a message without leaving the page.
            if matches!(&*event.method, "Page.loadEventFired" | "Page.navigatedWithinDocument") {
                loaded.send(()).ok();
            }
        })));
        let mut load =
            async || tokio::time::timeout(connection::DEADLINE, loads.recv()).await.context("no page loaded");

        tab.send(page::NavigateParams::new(url)).await?;
        load().await?;
        let mut tree = observe(&tab).await?;
        for step in script {
            let named = |node: &&Value| {
                node["role"]["value"] == step.role
                    && node["name"]["value"].as_str().is_some_and(|name| name.starts_with(&step.name))
            };
            let node = tree["nodes"]
                .as_array()
                .into_iter()
                .flatten()
                .find(named)
                .and_then(|node| node["backendDOMNodeId"].as_i64());
            let backend_node_id = Some(dom::BackendNodeId::new(node.with_context(|| format!("no {}", step.name))?));
            if let Some(text) = &step.text {
                tab.send(dom::FocusParams { backend_node_id, ..Default::default() }).await?;
                tab.send(input::InsertTextParams::new(text)).await?;
            } else {
                click(
                    &tab,
                    tab.call(dom::GetContentQuadsParams { backend_node_id, ..Default::default() }).await?.quads[0]
                        .inner(),
                )
                .await?;
                load().await?;
            }
            tree = observe(&tab).await?;
        }
        tab.listen(None);
        self.root.post(target::DisposeBrowserContextParams::new(context));
        Ok(())
    }
}

async fn observe(tab: &Session) -> Result<Value, Error> {
    let screenshot = tab.send(page::CaptureScreenshotParams { optimize_for_speed: Some(true), ..Default::default() });
    Ok(tokio::try_join!(screenshot, tab.send(accessibility::GetFullAxTreeParams::default()))?.1)
}

async fn click(tab: &Session, quad: &[f64]) -> Result<(), Error> {
    use input::DispatchMouseEventType::{MousePressed, MouseReleased};
    let event = |kind| input::DispatchMouseEventParams {
        button: Some(input::MouseButton::Left),
        click_count: Some(1),
        ..input::DispatchMouseEventParams::new(kind, (quad[0] + quad[4]) / 2.0, (quad[1] + quad[5]) / 2.0)
    };
    tokio::try_join!(tab.send(event(MousePressed)), tab.send(event(MouseReleased))).map(drop)
}
