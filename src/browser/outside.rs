//! Notices the addresses outside the apps that an `exec:` program's browser is asked for. The proxy is not enough for
//! that: it learns only the host of an HTTPS request, and nothing of one that a page's own policy has refused.

use chromiumoxide::cdp::browser_protocol::{fetch, network};
use url::Url;

use super::connection::Session;
use super::message::Event;
use super::relay::Listener;

/// Handles a request that the browser has paused. All but `file:` requests go on, to the apps or to the proxy.
pub(super) fn paused(event: &Event, root: &Session, origin: &str, listener: &dyn Listener) {
    let Some(id) = event.params["requestId"].as_str().filter(|_| event.method == "Fetch.requestPaused") else { return };
    let request = &event.params["request"];
    let url = ["url", "urlFragment"].map(|part| request[part].as_str().unwrap_or_default()).concat();
    // `file:` requests bypass the proxy, so they are blocked here: the run folder holds the answer key.
    if url.starts_with("file:") {
        root.post(fetch::FailRequestParams::new(id.to_owned(), network::ErrorReason::AccessDenied));
    } else {
        root.post(fetch::ContinueRequestParams::new(id.to_owned()));
    }
    if is_outside(&url, origin) {
        listener.requested(url, request["postData"].as_str().map(str::to_owned));
    }
}

/// Handles a page's report of something that its content security policy has refused.
pub(super) fn refused(event: &Event, origin: &str, listener: &dyn Listener) {
    let url = event.params["issue"]["details"]["contentSecurityPolicyIssueDetails"]["blockedURL"].as_str();
    if let Some(url) = url.filter(|url| event.method == "Audits.issueAdded" && is_outside(url, origin)) {
        listener.requested(url.to_owned(), None);
    }
}

fn is_outside(url: &str, origin: &str) -> bool {
    Url::parse(url).is_ok_and(|url| url.has_host() && url.origin().ascii_serialization() != origin)
}
