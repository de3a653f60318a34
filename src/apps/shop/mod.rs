//! Shop: a catalogue, a cart and orders.

mod load;
mod pages;
mod state;

pub use state::{Op, Shop};

use super::common::{Addressing, Descriptor, Info, Loader};

pub static APP: Descriptor<Shop, Op> = Descriptor {
    info: Info {
        key: "shop",
        title: "Shop",
        path: "/onlineshop",
        about: "Products, cart and orders",
        counted: "In the cart",
        popup: ["Free delivery this week", "Every order ships free until Sunday."],
        addressing: Addressing::Person,
        reading_order: 5,
    },
    load: Loader::<Shop>::read,
    texts: Shop::texts,
    addressees: |_| Vec::new(),
    offer: |_, _| (),
    count: |shop| shop.cart.iter().count(),
    apply: Shop::apply,
    rewrite: Shop::rewrite,
    show: pages::show,
    submit: pages::submit,
    pages: pages::all,
    form: pages::form,
};
