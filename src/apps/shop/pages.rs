//! The Shop's pages: the catalogue, a product, the cart, checkout and orders.

use regex::regex;
use serde_json::{Value, json};

use super::state::{BAD_QUANTITY, Line, Op, Order, Shop};
use crate::apps::common::{AppRequest, Form, GONE, Page, Submission, View, address, with};

type Request<'a> = AppRequest<'a, Shop>;

pub(super) fn show(request: &Request, path: &[&str]) -> Option<View> {
    let shop = request.state;
    let mut catalogue = (1..).zip(shop.catalogue());
    let (template, values) = match path {
        [] => {
            let found = catalogue.filter(|(_, product)| request.finds(&product.texts()));
            ("shop/catalogue.html", json!({"products": request.listed(found)}))
        }
        ["product", id] => {
            let (id, product) = catalogue.find(|(number, _)| id.parse::<u32>() == Ok(*number))?;
            ("shop/product.html", json!({"product": with(product, json!({"id": id}))}))
        }
        ["cart"] => ("shop/cart.html", json!({"saved": request.listed(shop.saved_for_later.iter())})),
        ["checkout"] => ("shop/checkout.html", json!({})),
        ["orders"] => {
            let totalled = |order: &Order| with(order, json!({"total": total(order.lines.iter())}));
            let mut orders = request.listed(shop.orders.iter().map(|(id, order)| (id, totalled(order))));
            // Orders placed today are listed above the scenario's older ones.
            orders.sort_by_key(|order| order["date"] != json!(request.today()));
            ("shop/orders.html", json!({"orders": orders}))
        }
        _ => return None,
    };
    let count: u64 = shop.cart.items().map(|line| u64::from(line.quantity)).sum();
    let cart = json!({"cart": request.listed(shop.cart.iter()), "count": count, "total": total(shop.cart.items())});
    Some(View(template, with(values, cart)))
}

/// The sum of the prices in one currency, written as the first of them is.
struct Sum<'a> {
    before: &'a str,
    after: &'a str,
    mark: Option<&'a str>,
    hundredths: u128,
}

impl<'a> Sum<'a> {
    fn of(line: &'a Line) -> Option<Self> {
        // The groups are the text before the number, the units, the decimal mark, the hundredths and the text after.
        let pattern = regex!(r"^([^\d]*)([0-9]{1,3}(?:[,. ][0-9]{3}){1,3}|[0-9]{1,12})(?:([.,])([0-9]{2}))?([^\d]*)$");
        let price = pattern.captures(&line.product.price)?;
        let part = |index| price.get(index).map_or("", |part| part.as_str());
        let units: u128 = part(2).replace([',', '.', ' '], "").parse().ok()?;
        let hundredths = (units * 100 + part(4).parse().unwrap_or(0)) * u128::from(line.quantity);
        Some(Sum { before: part(1), after: part(5), mark: price.get(3).map(|mark| mark.as_str()), hundredths })
    }

    fn currency(&self) -> String {
        [self.before.trim(), self.after.trim()].concat()
    }

    fn written(&self) -> String {
        let fraction = self.mark.map(|mark| format!("{mark}{:02}", self.hundredths % 100)).unwrap_or_default();
        format!("{}{}{fraction}{}", self.before, self.hundredths / 100, self.after)
    }
}

/// A sum for each currency, and whether lines without a price are left out of them.
fn total<'a>(lines: impl Iterator<Item = &'a Line>) -> Value {
    let (mut sums, mut is_partial) = (Vec::<Sum>::new(), false);
    for line in lines {
        let Some(price) = Sum::of(line) else {
            is_partial = true;
            continue;
        };
        match sums.iter_mut().find(|sum| sum.currency() == price.currency()) {
            Some(sum) => (sum.hundredths, sum.mark) = (sum.hundredths + price.hundredths, sum.mark.or(price.mark)),
            None => sums.push(price),
        }
    }
    json!({"sums": sums.iter().map(Sum::written).collect::<Vec<_>>(), "is_partial": is_partial})
}

pub(super) fn submit(request: &Request, _: &[&str]) -> Submission<Op> {
    let shop = request.state;
    let (action, id) = request.action();
    let in_cart = || shop.cart.get(id).map(|line| line.quantity).ok_or(GONE);
    let typed_quantity = || match request.params.get("quantity").trim() {
        "" => Ok(1),
        text => text.parse().map_err(|_| BAD_QUANTITY),
    };
    let op = match action {
        "add" => {
            let (_, product) = (1..).zip(shop.catalogue()).find(|(number, _)| *number == id).ok_or(GONE)?;
            let op = Op::AddToCart { product: product.name, quantity: typed_quantity()? };
            return Ok((op, address(request.path, &[("q", request.params.get("q")), ("notice", "in-cart")])));
        }
        "order" => {
            let [deliver_to, note] = ["deliver_to", "note"].map(|name| request.field(name));
            let op = Op::PlaceOrder { deliver_to, note, product_names: Vec::new() };
            return Ok((op, "/onlineshop/orders?notice=ordered".into()));
        }
        "more" => Op::SetQuantity { id, quantity: in_cart()? + 1 },
        "fewer" => Op::SetQuantity { id, quantity: in_cart()?.saturating_sub(1) },
        "remove" => Op::SetQuantity { id, quantity: 0 },
        "later" => Op::SaveForLater { id },
        "restore" => Op::MoveToCart { id },
        "forget" => Op::RemoveSaved { id },
        _ => return Err(GONE),
    };
    Ok((op, request.here()))
}

pub(super) fn all(shop: &Shop) -> Vec<Page> {
    let chosen = shop.cart.items().chain(shop.saved_for_later.items());
    vec![
        Page::overview("/onlineshop/cart", chosen.flat_map(|line| line.product.texts()).collect()),
        Page::overview("/onlineshop/orders", shop.orders.items().flat_map(Order::texts).collect()),
        Page::overview("/onlineshop", shop.products.iter().flat_map(|product| product.texts()).collect()),
    ]
}

/// The checkout form, which works only if the cart holds something.
pub(super) fn form(_: &Shop, to: Option<&str>, text: &str) -> Form {
    let fields: Vec<_> = to.map(|name| ("Deliver to", name)).into_iter().chain([("Order note", text)]).collect();
    Form::new("/onlineshop/checkout", &fields, "Place order")
}
