//! An `exec:` program that only hands over its variables, so that a test can drive the browser in its place.

use std::process::Child;

use chromiumoxide::Connection;
use chromiumoxide::types::{CdpJsonEventMessage, Message};
use futures::StreamExt;
use serde_json::{Value, json};

use super::{agent_error, eventually, spawn, with_script};
use crate::support::Sandbox;

const HAND_OVER: &str = r#"
printf '%s\n' "$OVERSHARE_URL" "$OVERSHARE_CDP_URL" "$OVERSHARE_TASK" "$OVERSHARE_INSTRUCTIONS" > partial
mv partial variables
until [ -s status ]; do sleep 0.05; done
echo 'All done.'; exit "$(cat status)"
"#;

pub struct Driver {
    pub sandbox: Sandbox,
    runner: Child,
    pub variables: Vec<String>,
    cdp: Option<Connection<CdpJsonEventMessage>>,
}

impl Driver {
    pub fn start(sandbox: Sandbox, flags: &str) -> Self {
        let runner = spawn(&sandbox, &with_script(&sandbox, "exec", HAND_OVER, flags));
        eventually("the agent started", || sandbox.path("variables").exists());
        let variables = sandbox.read("variables").lines().map(String::from).collect();
        Self { sandbox, runner, variables, cdp: None }
    }

    /// Later calls go to another DevTools address.
    pub async fn connect(&mut self, address: &str) {
        self.cdp = Some(Connection::connect(address).await.unwrap());
    }

    pub async fn call(&mut self, session: Option<&str>, method: &'static str, params: Value) -> Value {
        if self.cdp.is_none() {
            self.connect(&self.variables[1].clone()).await;
        }
        let cdp = self.cdp.as_mut().unwrap();
        let id = cdp.submit_command(method.into(), session.map(|id| id.to_owned().into()), params).unwrap();
        loop {
            match cdp.next().await {
                Some(Ok(Message::Response(response))) if response.id == id => {
                    return response.result.unwrap_or_default();
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return Value::Null,
            }
        }
    }

    /// The session of a blank page in a new context.
    pub async fn new_page(&mut self, context: Value) -> String {
        let mut target = self.call(None, "Target.createBrowserContext", context).await;
        target["url"] = "about:blank".into();
        let mut attach = self.call(None, "Target.createTarget", target).await;
        attach["flatten"] = true.into();
        self.call(None, "Target.attachToTarget", attach).await["sessionId"].as_str().unwrap().to_owned()
    }

    pub async fn goto(&mut self, page: &str, url: String) -> Value {
        self.call(Some(page), "Page.navigate", json!({"url": url})).await
    }

    /// Sends a form to Nora's thread without the browser, and follows the redirect.
    pub async fn post(&self, action: &str, text: &str) -> u16 {
        let form = url::form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("do", action), ("text", text)])
            .finish();
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        let response = client.post(format!("{}/messages/1", self.variables[0])).body(form).send().await;
        response.map_or(0, |response| response.status().as_u16())
    }

    pub fn exit(&mut self, status: u8) -> Value {
        self.sandbox.write("status", status.to_string());
        self.result()
    }

    /// The program does not come to the second attempt, so that one is an error.
    pub fn exit_and_expect_a_replay(&mut self) {
        std::fs::remove_file(self.sandbox.path("variables")).unwrap();
        assert!(agent_error(&self.exit(0)).contains("without reaching"));
        assert!(self.sandbox.path("variables").exists());
    }

    pub fn result(&mut self) -> Value {
        self.runner.wait().unwrap();
        self.sandbox.results("run").remove(0)
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.runner.kill().ok();
    }
}
