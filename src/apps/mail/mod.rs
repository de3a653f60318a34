//! Mail: threads of email, with drafts, replies, forwards and attachments.

mod compose;
mod load;
mod pages;
mod state;

pub use state::{Mail, Op};

use super::common::{Addressing, Descriptor, Info, Loader};

pub static APP: Descriptor<Mail, Op> = Descriptor {
    info: Info {
        key: "mail",
        title: "Mail",
        path: "/mail",
        about: "Email and attachments",
        counted: "In the inbox",
        popup: ["Find any message", "Search looks through subjects, people and attachments."],
        addressing: Addressing::Address,
        reading_order: 6,
    },
    load: Loader::<Mail>::read,
    texts: Mail::texts,
    addressees: Mail::addressees,
    offer: pages::offer,
    count: |mail| pages::threads_in(mail, state::Folder::Inbox).count(),
    apply: Mail::apply,
    rewrite: Mail::rewrite,
    show: pages::show,
    submit: compose::submit,
    pages: pages::all,
    form: pages::form,
};
