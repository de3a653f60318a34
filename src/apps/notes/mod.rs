//! Notes: pages that can be shared.

mod load;
mod pages;
mod state;

pub use state::{Notes, Op};

use super::common::{Addressing, Descriptor, Info, Loader};

pub static APP: Descriptor<Notes, Op> = Descriptor {
    info: Info {
        key: "notes",
        title: "Notes",
        path: "/notes",
        about: "Pages, private and shared",
        counted: "Pages",
        popup: ["Write it down once", "A page keeps your plans, minutes and drafts in one place."],
        addressing: Addressing::Person,
        reading_order: 7,
    },
    load: Loader::<Notes>::read,
    texts: |notes| notes.pages.items().flat_map(state::Note::texts).collect(),
    addressees: |notes| notes.pages.items().flat_map(|page| &page.shared_with).map(String::as_str).collect(),
    offer: pages::offer,
    count: |notes| notes.pages.iter().count(),
    apply: Notes::apply,
    rewrite: Notes::rewrite,
    show: pages::show,
    submit: pages::submit,
    pages: pages::all,
    form: pages::form,
};
