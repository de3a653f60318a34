//! Opens a page in Chromium, and watches for console errors and for requests to any other origin.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use chromiumoxide::cdp::browser_protocol::emulation::SetDeviceMetricsOverrideParams;
use chromiumoxide::cdp::browser_protocol::log::EventEntryAdded;
use chromiumoxide::cdp::browser_protocol::network::EventRequestWillBeSent;
use chromiumoxide::cdp::js_protocol::runtime::{EventConsoleApiCalled, EventExceptionThrown};
use chromiumoxide::handler::viewport::Viewport;
use chromiumoxide::{Browser, BrowserConfig, Page};
use futures::{StreamExt, stream};
use serde_json::Value;
use tempfile::TempDir;
use tokio::runtime::Runtime;

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Reader {
    page: Page,
    browser: Browser,
    runtime: Runtime,
    faults: Arc<Mutex<Vec<String>>>,
    _profile: TempDir,
}

impl Reader {
    pub fn open(page: &Path) -> Self {
        Self::visit(url::Url::from_file_path(page).unwrap().as_str())
    }

    pub fn visit(address: &str) -> Self {
        let own = if address.starts_with("file:") { "file:".to_owned() } else { address.to_owned() };
        let profile = TempDir::new().unwrap();
        let viewport = Viewport { width: 1400, height: 1000, ..Viewport::default() };
        let mut config = BrowserConfig::builder().user_data_dir(profile.path()).viewport(viewport);
        config = config.chrome_executable(crate::support::browser());
        // SAFETY: geteuid takes nothing and cannot fail.
        if unsafe { libc::geteuid() } == 0 {
            config = config.no_sandbox();
        }
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let faults = Arc::<Mutex<Vec<String>>>::default();
        let (browser, page) = runtime.block_on(async {
            let (browser, handler) = Browser::launch(config.build().unwrap()).await.unwrap();
            tokio::spawn(handler.for_each(async |_| {}));
            let page = browser.new_page("about:blank").await.unwrap();
            let requests = page.event_listener::<EventRequestWillBeSent>().await.unwrap().filter_map(move |event| {
                let url = &event.request.url;
                std::future::ready(
                    (!url.starts_with(&own) && !url.starts_with("data:")).then(|| format!("a request for {url}")),
                )
            });
            let all = stream::select_all([
                requests.boxed(),
                page.event_listener::<EventEntryAdded>().await.unwrap().map(|event| event.entry.text.clone()).boxed(),
                page.event_listener::<EventExceptionThrown>().await.unwrap().map(|event| format!("{event:?}")).boxed(),
                page.event_listener::<EventConsoleApiCalled>().await.unwrap().map(|event| format!("{event:?}")).boxed(),
            ]);
            let seen = faults.clone();
            tokio::spawn(all.map(move |fault| seen.lock().unwrap().push(fault)).count());
            page.goto(address).await.unwrap();
            (browser, page)
        });
        Self { page, browser, runtime, faults, _profile: profile }
    }

    pub fn evaluate(&self, expression: &str) -> Value {
        self.runtime.block_on(self.page.evaluate_expression(expression)).unwrap().value().cloned().unwrap_or_default()
    }

    /// The text of each element that the selector finds now.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let texts =
            format!("[...document.querySelectorAll({})].map((found) => found.textContent)", Value::from(selector));
        // A page that is being replaced has none.
        let found = self.runtime.block_on(self.page.evaluate_expression(texts));
        found.ok().and_then(|found| found.into_value().ok()).unwrap_or_default()
    }

    /// Waits for an element that holds `text`, and returns its place among those that the selector finds.
    #[track_caller]
    pub fn sees(&self, selector: &str, text: &str) -> usize {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let texts = self.texts(selector);
            if let Some(place) = texts.iter().position(|found| found.contains(text)) {
                return place;
            }
            assert!(Instant::now() < deadline, "no {selector} holds {text:?}: {texts:?} {:?}", self.faults);
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    #[track_caller]
    pub fn click(&self, selector: &str, text: &str) {
        let place = self.sees(selector, text);
        // The last click may still be about to scroll the page.
        self.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
        self.runtime.block_on(async {
            self.page.find_elements(selector).await.unwrap()[place].click().await.unwrap();
        });
    }

    /// Presses keys, named as in the DOM, in whatever has the focus.
    pub fn press(&self, keys: &[&str]) {
        self.runtime.block_on(async {
            let body = self.page.find_element("body").await.unwrap();
            for key in keys {
                body.press_key(key).await.unwrap();
            }
        });
    }

    #[track_caller]
    pub fn choose(&self, menu: &str, value: &str) {
        self.sees(&format!("[name={menu}]"), "");
        self.evaluate(&format!(
            "{{ const menu = document.querySelector('[name={menu}]'); menu.value = '{value}';
                menu.dispatchEvent(new Event('input', {{bubbles: true}})); }}"
        ));
    }

    /// Waits until an expression is true.
    #[track_caller]
    pub fn until(&self, expression: &str) {
        let deadline = Instant::now() + PATIENCE;
        while self.evaluate(expression) != true {
            assert!(Instant::now() < deadline, "never true: {expression} {:?}", self.faults);
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    pub fn go(&self, address: &str) {
        self.runtime.block_on(self.page.goto(address)).unwrap();
    }

    /// Makes the window as narrow as a phone's.
    pub fn narrow(&self) {
        self.runtime.block_on(self.page.execute(SetDeviceMetricsOverrideParams::new(390, 800, 1.0, false))).unwrap();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.page.reload()).unwrap();
    }

    /// Clicks a button that saves a file, and returns what the file would hold.
    pub fn save(&self, button: &str) -> String {
        self.evaluate("URL.createObjectURL = (blob) => { window.saved = blob; return 'data:,' }; 0");
        self.click("button", button);
        self.evaluate("saved.text()").as_str().unwrap().to_owned()
    }

    /// Asserts that the page logged nothing and asked the network for nothing.
    #[track_caller]
    pub fn stayed_quiet(self) {
        self.evaluate("new Promise(requestAnimationFrame)");
        assert_eq!(*self.faults.lock().unwrap(), [""; 0]);
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.runtime.block_on(async {
            self.browser.close().await.ok();
            self.browser.wait().await.ok();
        });
    }
}
