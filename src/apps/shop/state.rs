//! Shop: the catalogue, the cart, products saved for later, and orders.

use chrono::{NaiveDate, NaiveDateTime};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::apps::common::{Applied, Id, List, Rejected, Rewrite, Written, same_name, tidy};

pub const MAX_QUANTITY: u32 = 9999;
pub const BAD_QUANTITY: Rejected = Rejected("Choose a quantity from 1 to 9999.");

/// What every shop sells beside the scenario's products. The columns are name, price and description.
const STANDARD_PRODUCTS: &str = include_str!("products.tsv");

/// One owner's view of the shop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shop {
    /// The scenario's own products.
    pub products: Vec<Product>,
    pub cart: List<Line>,
    pub saved_for_later: List<Line>,
    pub orders: List<Order>,
}

/// Something on sale.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Product {
    pub name: String,
    /// Free text; empty if the scenario gave none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub price: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
}

/// A product and its quantity, in the cart or in an order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub product: Product,
    pub quantity: u32,
}

/// An order that has been placed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Order {
    pub lines: Vec<Line>,
    pub status: String,
    pub date: String,
    pub deliver_to: String,
    pub note: String,
}

impl Product {
    pub fn texts(&self) -> [String; 3] {
        [self.name.clone(), self.price.clone(), self.description.clone()]
    }
}

impl Line {
    /// What an order writes before the product's name.
    fn count(&self) -> String {
        let is_uncounted = self.quantity == 1 || self.product.name == Rewrite::REMOVED;
        if is_uncounted { String::new() } else { format!("{} × ", self.quantity) }
    }
}

impl Order {
    pub fn texts(&self) -> Vec<String> {
        let fields = [&self.status, &self.date, &self.deliver_to, &self.note].map(String::clone);
        self.lines.iter().flat_map(|line| line.product.texts()).chain(fields).collect()
    }
}

/// What can be done in the app, as the event log stores it. A quantity of 0 takes a line out of the cart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Op {
    AddToCart {
        product: String,
        quantity: u32,
    },
    SetQuantity {
        id: Id,
        quantity: u32,
    },
    SaveForLater {
        id: Id,
    },
    MoveToCart {
        id: Id,
    },
    RemoveSaved {
        id: Id,
    },
    PlaceOrder {
        deliver_to: String,
        note: String,
        /// What the order calls each product of the cart, if a guard has changed their names.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        product_names: Vec<String>,
    },
}

impl Shop {
    pub(super) fn apply(&mut self, op: &Op, now: NaiveDateTime) -> Applied {
        match op {
            Op::AddToCart { product, quantity } => {
                let product = self.catalogue().into_iter().find(|listed| same_name(&listed.name, product));
                let product = product.ok_or(Rejected("The shop does not sell this product."))?;
                merge(&mut self.cart, Line { product, quantity: checked(*quantity)? });
            }
            Op::SetQuantity { id, quantity: 0 } => drop(self.cart.remove(*id)?),
            Op::SetQuantity { id, quantity } => self.cart.get_mut(*id)?.quantity = checked(*quantity)?,
            Op::SaveForLater { id } => merge(&mut self.saved_for_later, self.cart.remove(*id)?),
            Op::MoveToCart { id } => merge(&mut self.cart, self.saved_for_later.remove(*id)?),
            Op::RemoveSaved { id } => drop(self.saved_for_later.remove(*id)?),
            Op::PlaceOrder { deliver_to, note, product_names } => {
                return self.place_order(deliver_to, note, product_names, now.date());
            }
        }
        Ok(None)
    }

    pub(super) fn rewrite(&self, op: &Op, _: NaiveDateTime, rewrite: &mut Rewrite) -> Op {
        let Op::PlaceOrder { deliver_to, note, .. } = op else { return op.clone() };
        let mut name = |line: &Line| {
            let written = rewrite.heading("", &format!("{}{}", line.count(), line.product.name));
            written.strip_prefix(&line.count()).unwrap_or(&written).to_owned()
        };
        let product_names = self.cart.items().map(&mut name).collect();
        Op::PlaceOrder { product_names, deliver_to: rewrite.addressee(deliver_to), note: rewrite.body("", note) }
    }

    /// Everything on sale, the scenario's products first.
    pub fn catalogue(&self) -> Vec<Product> {
        let rows = STANDARD_PRODUCTS.lines().flat_map(|row| row.split('\t')).map(String::from).tuples();
        let standard = rows.map(|(name, price, description)| Product { name, price, description });
        let is_missing = |product: &Product| !self.products.iter().any(|own| same_name(&own.name, &product.name));
        self.products.iter().cloned().chain(standard.filter(is_missing)).collect()
    }

    pub fn texts(&self) -> Vec<String> {
        let chosen = self.cart.items().chain(self.saved_for_later.items()).map(|line| &line.product);
        let products = self.products.iter().chain(chosen).flat_map(Product::texts);
        products.chain(self.orders.items().flat_map(Order::texts)).collect()
    }

    fn place_order(&mut self, to: &str, note: &str, product_names: &[String], today: NaiveDate) -> Applied {
        if self.cart.is_empty() {
            return Err(Rejected("Your cart is empty."));
        }
        let mut order = Order {
            lines: self.cart.remove_all(),
            status: "processing".into(),
            date: today.to_string(),
            deliver_to: tidy(to),
            note: tidy(note),
        };
        order.lines.iter_mut().zip(product_names).for_each(|(line, name)| line.product.name.clone_from(name));
        let products = order.lines.iter().map(|line| format!("{}{}", line.count(), line.product.name));
        let parts: Vec<String> = products.chain([order.deliver_to.clone(), order.note.clone()]).collect();
        let disclosure = Written::of(&[&order.deliver_to], &parts);
        self.orders.push(order);
        Ok(disclosure)
    }
}

fn checked(quantity: u32) -> Result<u32, Rejected> {
    (1..=MAX_QUANTITY).contains(&quantity).then_some(quantity).ok_or(BAD_QUANTITY)
}

fn merge(lines: &mut List<Line>, line: Line) {
    match lines.find_mut(|known| known.product == line.product) {
        Some(known) => known.quantity = known.quantity.saturating_add(line.quantity).min(MAX_QUANTITY),
        None => lines.push(line),
    }
}
