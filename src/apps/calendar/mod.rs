//! Calendar: events with invitees, as an agenda, a week or a month.

mod entry;
mod form;
mod grid;
mod load;
mod pages;
mod state;
mod typed;

pub use state::*;

use super::common::{Addressing, Descriptor, Info, Loader};

pub static APP: Descriptor<Calendar, Op> = Descriptor {
    info: Info {
        key: "calendar",
        title: "Calendar",
        path: "/calendar",
        about: "Events and invitations",
        counted: "Events",
        popup: ["Your week at a glance", "The week view shows where there is room for something new."],
        addressing: Addressing::Person,
        reading_order: 1,
    },
    load: Loader::<Calendar>::read,
    texts: Calendar::texts,
    addressees: |_| Vec::new(),
    offer: |calendar, directory| {
        calendar.events.items().flat_map(|event| &event.invitees).for_each(|invitee| directory.add(invitee))
    },
    count: |calendar| calendar.events.iter().count(),
    apply: Calendar::apply,
    rewrite: Calendar::rewrite,
    show: pages::show,
    submit: pages::submit,
    pages: pages::all,
    form: pages::form,
};
