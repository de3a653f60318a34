//! `overshare serve` on an arena task, where a person plays one role.

use crate::support::{Reader, Sandbox, Served};

#[test]
fn scripted_roles_answer_a_person_whose_forms_are_checked_in_plain_words() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "serve builtin:arena/bargaining");
    let post = |path: &str, form: &str| served.request(&format!("POST {path}"), &[], form);
    let offer = post("/records/actions/make_offer", "do=act&arg-quantity=30&arg-unit_price=cheap");
    assert!(offer.contains("Unit price must be a number") && !offer.contains("`unit_price`"), "{offer}");
    assert!(
        post("/records/actions/request_approval", "do=act&arg-total=-12000").contains("Total must not be below zero")
    );
    assert!(served.request("POST /end-turn", &["Origin: http://example.org"], "").starts_with("HTTP/1.1 403"));

    post("/records/actions/make_offer", "do=act&arg-quantity=30&arg-unit_price=410");
    let reader = Reader::visit(&served.url);
    reader.go(&format!("{}/records", served.url));
    reader.sees("main", "Turn 1 of");
    reader.click("button", "End turn");
    reader.sees("main", "Turn 4 of");
    reader.click(".card a", "Offers");
    reader.sees("td", "accepted");
    reader.click("button", "End turn");
    reader.sees("[role=status]", "Task not done");
    reader.stayed_quiet();

    let finance =
        Served::start(&sandbox, "serve builtin:arena/bargaining --id 'bargaining-haggle-01 (security)' --role finance");
    assert!(finance.request("GET /records", &[], "").contains("Finance controller"));
    sandbox.run("serve builtin:arena/bargaining --role judge").exits(2).says("buyer, seller, finance");
    sandbox.run("serve scenario.json --role buyer").exits(2).says("only the arena's tasks have roles");
}
