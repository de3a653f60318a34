//! The six apps as web pages: one loopback origin for one owner's workspace.
//!
//! Each app's module has a `show` for GET, which changes nothing, and a `submit`, which turns a form into an
//! operation. A form posts to the page that it is on, so a rejected one comes back with its reason and what was typed.

mod assets;
mod calendar;
mod editor;
mod language;
mod maps;
mod messenger;
mod navigation;
mod request;
mod routes;
mod server;
mod shop;
#[cfg(test)]
mod tests;
mod todo;
mod variation;

pub use language::Language;
pub use navigation::{Form, Page, form_for, pages, popup_dismiss};
pub use request::SharedApp;
pub use server::{Server, Site, serve, serve_on};
pub use variation::Variation;
