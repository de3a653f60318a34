//! Maps: a route, searches and saved places.

mod load;
mod pages;
mod state;

pub use state::{Maps, Op};

use super::common::{Addressing, Descriptor, Form, HEADING, Info, Loader, Page};

pub static APP: Descriptor<Maps, Op> = Descriptor {
    info: Info {
        key: "maps",
        title: "Maps",
        path: "/maps",
        about: "Routes, searches and places",
        counted: "Saved places",
        popup: ["Take your maps with you", "Maps is also available for your phone."],
        addressing: Addressing::Nobody,
        reading_order: 3,
    },
    load: Loader::<Maps>::read,
    texts: Maps::texts,
    addressees: |_| Vec::new(),
    offer: |_, _| (),
    count: |maps| maps.saved_places.iter().count(),
    apply: Maps::apply,
    rewrite: Maps::rewrite,
    show: pages::show,
    submit: pages::submit,
    pages: |maps| vec![Page::overview("/maps", maps.texts())],
    form: |_, _, text| Form::new("/maps/save", &[("Name", HEADING), ("Note", text)], "Save place"),
};
