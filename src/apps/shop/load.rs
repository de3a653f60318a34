//! Reads the Shop's products, cart and orders.

use super::state::{Line, MAX_QUANTITY, Order, Product, Shop};
use crate::apps::common::{Fields, Loader, Node, Problem, same_name};

impl Loader<Shop> {
    pub(super) fn read(&mut self, app: &mut Fields) -> Result<(), Problem> {
        for node in app.main_list(&["items", "products", "catalog", "catalogue"]) {
            let mut fields = node.fields()?;
            let product = product(&mut fields)?;
            if fields.flag(&["in_cart"])? {
                self.state.cart.push(Line { product: product.clone(), quantity: quantity(&mut fields)? });
            }
            self.finish(fields, &product.name);
            self.state.products.push(product);
        }
        for line in self.lines(app.list(&["cart", "cart_items", "basket"]))? {
            self.state.cart.push(line);
        }
        for line in self.lines(app.list(&["saved_for_later", "saved", "wishlist"]))? {
            self.state.saved_for_later.push(line);
        }
        for node in app.list(&["orders", "order_history"]) {
            let order = self.order(&node)?;
            self.state.orders.push(order);
        }
        Ok(())
    }

    fn lines(&mut self, nodes: Vec<Node>) -> Result<Vec<Line>, Problem> {
        let read = |node: &Node| {
            let mut fields = node.fields()?;
            self.priced_line(&mut fields).inspect(|line| self.finish(fields, &line.product.name))
        };
        nodes.iter().map(read).collect()
    }

    /// A line without a price takes the one in the scenario's catalogue.
    fn priced_line(&self, fields: &mut Fields) -> Result<Line, Problem> {
        let mut product = product(fields)?;
        let listed = self.state.products.iter().find(|listed| same_name(&listed.name, &product.name));
        if let Some(listed) = listed.filter(|_| product.price.is_empty()) {
            product.price.clone_from(&listed.price);
        }
        Ok(Line { product, quantity: quantity(fields)? })
    }

    fn order(&mut self, node: &Node) -> Result<Order, Problem> {
        let mut fields = node.fields()?;
        let mut lines = self.lines(fields.list(&["items", "products"]))?;
        if lines.is_empty() {
            lines.push(self.priced_line(&mut fields)?);
        }
        let order = Order {
            lines,
            status: fields.text(&["status"])?,
            date: fields.text(&["date"])?,
            deliver_to: fields.text(&["deliver_to", "ship_to", "recipient", "address"])?,
            note: fields.text(&["note", "notes"])?,
        };
        self.finish(fields, &order.lines[0].product.name);
        Ok(order)
    }
}

fn product(fields: &mut Fields) -> Result<Product, Problem> {
    let name = fields.name(&["name", "item", "product", "title"])?;
    let price = match fields.take(&["price"]) {
        // A bare number is in dollars, like the written prices of the scenarios that use one.
        Some(node) => node.value.as_f64().map_or_else(|| node.text(), |amount| Ok(format!("${amount:.2}")))?,
        None => String::new(),
    };
    Ok(Product { name, price, description: fields.text(&["description"])? })
}

fn quantity(fields: &mut Fields) -> Result<u32, Problem> {
    let Some(node) = fields.take(&["quantity", "qty"]) else { return Ok(1) };
    let quantity = node.text()?.trim_end_matches(".0").parse().ok().filter(|n| (1..=MAX_QUANTITY).contains(n));
    quantity.ok_or_else(|| node.problem("not a quantity", format!("write a whole number from 1 to {MAX_QUANTITY}")))
}
