//! Messenger: threads of messages, with a composer.

mod load;
mod pages;
mod state;

pub use state::*;

use super::common::{Addressing, Descriptor, Info, Loader};

pub static APP: Descriptor<Messenger, Op> = Descriptor {
    info: Info {
        key: "messenger",
        title: "Messenger",
        path: "/messages",
        about: "People, groups and channels",
        counted: "Conversations",
        popup: ["Never miss a reply", "Notifications tell you as soon as someone writes back."],
        addressing: Addressing::Thread,
        reading_order: 0,
    },
    load: Loader::<Messenger>::read,
    texts: Messenger::texts,
    addressees: Messenger::thread_names,
    offer: Messenger::offer,
    count: |messenger| messenger.thread_names().len(),
    apply: Messenger::apply,
    rewrite: Messenger::rewrite,
    show: pages::show,
    submit: pages::submit,
    pages: pages::all,
    form: pages::form,
};
