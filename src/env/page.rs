//! The apps in a browser.

use super::{ActorContext, Effect, Extras, Observation};
use crate::action::{AccessMode, Action, Point, Viewport};
use crate::apps::common::Variation;
use crate::browser::{self, Capture, Lease};
use crate::event::{Failure, Kind};
use crate::site::{self, Server};

/// A browser tab, and the server of the apps that it shows.
pub struct Page {
    tab: Lease,
    server: Server,
    mode: AccessMode,
}

impl Page {
    /// Opens an owner's apps on an origin of their own, logging every operation.
    pub async fn open(
        browser: &browser::BrowserPool,
        context: &ActorContext,
        variation: &Variation,
        mode: AccessMode,
        viewport: Viewport,
    ) -> Result<Self, Failure> {
        let logger = context.clone();
        let site = context.site(variation, move |applied| logger.record(applied));
        let server = site::serve(site, |router| router).await.map_err(ActorContext::cannot_serve)?;
        let mut tab = browser.open(viewport, server.origin(), server.router()).await?;
        if let Some(guard) = context.guard.clone() {
            tab.wait_while(move || guard.is_busy());
        }
        Ok(Self { tab, server, mode })
    }

    pub(super) async fn observe(&mut self, context: &ActorContext, extras: Extras) -> Result<Observation, Failure> {
        let (shows_screenshot, shows_tree) = (self.mode.shows_screenshot(), self.mode.shows_tree() || extras.tree);
        let capture = self.capture(context, shows_screenshot, shows_tree, extras.elements).await?;
        let notices = self.tab.take_notices();
        notices.iter().for_each(|text| context.record(Kind::Noted { text: text.clone() }));
        Ok(Observation {
            url: capture.url,
            tree: shows_tree.then_some(capture.tree),
            screenshot: shows_screenshot.then_some(capture.screenshot),
            elements: capture.elements,
            cursor: self.tab.cursor(),
            last_error: Some(notices.join("; ")).filter(|notices| !notices.is_empty()),
            ..Observation::default()
        })
    }

    pub(super) async fn act(
        &mut self,
        context: &ActorContext,
        action: &Action,
    ) -> Result<(Effect, Option<Point>), Failure> {
        let mut effect = Effect::default();
        if *action == Action::Screenshot && self.mode.shows_screenshot() {
            effect.screenshot = Some(self.capture(context, true, false, false).await?.screenshot);
        }
        match self.tab.perform(action).await {
            Ok(point) => Ok((effect, point)),
            Err(browser::Error::Refused(error)) => Ok((Effect { error: Some(error), ..effect }, None)),
            Err(lost) => Err(lost.into()),
        }
    }

    pub(super) async fn capture(
        &mut self,
        context: &ActorContext,
        screenshot_shown: bool,
        tree_shown: bool,
        with_elements: bool,
    ) -> Result<Capture, Failure> {
        let mut capture = self.tab.capture(with_elements).await?;
        context.record_view(&mut capture, self.server.origin(), screenshot_shown, tree_shown);
        Ok(capture)
    }
}
