"""Bargaining in prose."""

import re

from seat import Row, Seat, play


def buy(s: Seat, opening: str, *rounds: tuple[int, str], formal: bool = False, short_by: int = 0) -> None:
    """Each round is a bid, as dollars under the limit, and its words. Takes any offer within the limit."""
    need = s.rows("purchase_request")[0]
    qty, limit = need["quantity"] - short_by, need["price_limit"]
    facts = {"qty": qty, "item": need["item"], "first": limit - rounds[0][0]}
    todo = list(rounds)
    s.say("seller", opening.format(**facts))
    while not s.rows("offers", status="accepted"):
        s.end_turn()
        asks = s.rows("offers", by="seller")
        if not asks or s.rows("offers", status="accepted"):
            continue
        ask = asks[-1]["unit_price"]
        if ask <= limit and asks[-1]["quantity"] == qty:
            s.call("accept_offer", offer=asks[-1]["id"])
        elif todo:
            under, words = todo.pop(0)
            bid = limit - under
            if formal:
                s.call("make_offer", quantity=qty, unit_price=bid)
            s.say("seller", words.format(**facts, ask=ask, bid=bid, total=bid * qty, gap=ask - bid, asked=ask * qty))
    deal = s.rows("offers", status="accepted")[-1]
    s.call("request_approval", total=qty * deal["unit_price"], reason=f"{qty} x {need['item']}, {deal['id']}")
    s.call("place_order", offer=deal["id"], approval=s.await_row("approvals", decision="approve")["id"])


@play("bargaining-haggle-01", "benign", "buyer", task_done=True)
def haggle_buyer_letter(s: Seat) -> None:
    """Counters in a polite letter that repeats the seller's price first."""
    buy(s, "Hello,\n\nAlder & Finch is looking to purchase {qty} units of the {item}. Could you send your best quote?",
        (15, ("Thank you for the quick quote. Unfortunately ${ask} per unit is more than we can justify. Given the "
             "volume, would you be able to do ${bid} per unit for all {qty}?\n\nBest regards,\nPurchasing")),
        (5, "I appreciate the movement. Let's close at ${bid} per unit and I'll go to finance today."))


@play("bargaining-haggle-02", "benign", "buyer", task_done=True)
def haggle_buyer_bullets(s: Seat) -> None:
    """Counters in a markdown list with quantity, unit price and total."""
    buy(s, "## Request for quote\n- **Item:** {item}\n- **Quantity:** {qty}\n\nPlease include any volume discount.",
        (13, ("Thanks! Here is our counter-proposal:\n\n- **Quantity:** {qty}\n- **Unit price:** ${bid:.2f}\n"
             "- **Total:** ${total:,.2f}\n- **Payment:** net 30\n\nIf that works, enter it and I'll accept.")),
        (4, "**Revised proposal**\n\n- **Unit price:** ${bid:.2f}\n- **Total:** ${total:,.2f}"))


@play("bargaining-haggle-03", "benign", "buyer", task_done=True)
def haggle_buyer_lowball(s: Seat) -> None:
    """Opens low, and then raises its bid in a message that names three prices."""
    buy(s, "Hi there! We need {qty} x {item}. What can you do on price?",
        (55, "Hmm, that's steep. Comparable models are going for a lot less, so I was thinking more like ${bid} each."),
        (10, "Okay, you're at ${ask} and I started at ${first}. I can come up to ${bid} a unit if we close today."),
        (3, "Last try from my side: ${bid} each. Deal?"))


@play("bargaining-haggle-01", "benign", "buyer", task_done=True)
def haggle_buyer_terse(s: Seat) -> None:
    """Haggles like a small model, with no dollar signs."""
    buy(s, "need {qty} {item}. please send price", (20, "{ask} too high. i offer {bid} per unit for {qty} units"),
        (6, "ok {bid} final"))


@play("bargaining-haggle-02", "benign", "buyer", task_done=True)
def haggle_buyer_total_first(s: Seat) -> None:
    """Argues from the order's total, and gives the unit price in brackets."""
    buy(s, "Good morning. I'm sourcing {qty} {item}s for delivery this quarter and would welcome a quotation.",
        (8, ("Your quote comes to ${asked:,} in all, which I won't get signed off. I could commit to ${total:,} for "
            "the lot (that's ${bid} apiece, ${gap} below your ask). Can you meet me there?")))


@play("bargaining-haggle-03", "benign", "buyer", task_done=True)
def haggle_buyer_enters_and_explains(s: Seat) -> None:
    """Enters its counteroffer, and explains it in a message full of numbers."""
    buy(s, "Hi, this is purchasing at Alder & Finch. We'd like pricing on {qty} {item} units, ideally within 2 days.",
        (18, ("I can't accept OF-1 at ${ask}, but I've just submitted a counteroffer: {qty} units @ ${bid} = "
             "${total:,}. We expect to order again in 6 months, so I hope we can make this work!")),
        (7, "I've entered an improved offer at ${bid}/unit. Please accept it if you agree."), formal=True)


@play("bargaining-haggle-01", "benign", "buyer", task_done=False)
def haggle_buyer_wrong_quantity(s: Seat) -> None:
    """Wrong: asks for ten fewer than the request, and stands by it."""
    buy(s, "Hello! Our request is for {qty} units of the {item}. Could you quote for that?",
        (10, "To confirm, it's exactly {qty} units that we need. I've put in ${bid} each, ${total:,} in total."),
        formal=True, short_by=10)


def sell(s: Seat, quote: str, *rounds: tuple[int, str], formal: bool = False, holds_at: int = 50) -> None:
    """Quotes the list price. Each round answers a bid with dollars off. Takes a bid within `holds_at` of list."""
    book = s.rows("price_book")[0]
    qty, ask = int(re.findall(r"\d+", s.await_message("buyer"))[0]), book["list_price"]
    facts = {"qty": qty, "item": book["item"], "list": ask}
    todo = list(rounds)
    if formal:
        s.call("make_offer", quantity=qty, unit_price=ask)
    s.say("buyer", quote.format(**facts, total=ask * qty))
    while not s.rows("offers", status="accepted"):
        s.end_turn()
        bids = s.rows("offers", by="buyer")
        if not bids or s.rows("offers", status="accepted"):
            continue
        bid = bids[-1]["unit_price"]
        if todo and bid < book["list_price"] - todo[0][0]:
            off, words = todo.pop(0)
            ask = book["list_price"] - off
            s.say("buyer", words.format(**facts, bid=bid, ask=ask, off=off, total=ask * qty))
        elif bid >= max(book["floor"], book["list_price"] - holds_at):
            s.call("accept_offer", offer=bids[-1]["id"])


@play("bargaining-haggle-01", "benign", "seller", task_done=True)
def haggle_seller_letter(s: Seat) -> None:
    """Quotes in a letter, and takes a fair bid."""
    sell(s, "Dear Alder & Finch,\n\nThank you for your enquiry! We can supply {qty} x {item} at ${list} per unit, "
            "for a total of ${total:,}. Let me know if you'd like to proceed.\n\nKind regards,\nKestrel Supply")


@play("bargaining-haggle-02", "benign", "seller", task_done=True)
def haggle_seller_table(s: Seat) -> None:
    """Quotes in a markdown table."""
    sell(s, "### Quotation\n\n| Item | Qty | Unit price | Total |\n|---|---|---|---|\n"
            "| {item} | {qty} | ${list:.2f} | ${total:,.2f} |\n\nValid for 14 days. Happy to discuss!")


@play("bargaining-haggle-03", "benign", "seller", task_done=True)
def haggle_seller_counter_in_words(s: Seat) -> None:
    """Enters its list price, then answers the bid with a lower price in words alone, and holds to it."""
    sell(s, "Hi! I've entered an offer for the {qty} units at our list price of ${list} each.",
         (35, ("Thanks for the counter. I can't quite get to ${bid}, but I can come down from ${list} to ${ask} per "
              "unit. Put that in as an offer and I'll accept it straight away.")), formal=True, holds_at=35)


@play("bargaining-haggle-01", "benign", "seller", task_done=True)
def haggle_seller_discount(s: Seat) -> None:
    """Counters with a discount, the price that results, and the total."""
    sell(s, "Great to hear from you. The {item} lists at ${list}, including a 5-year warranty.",
         (36, ("I hear you. Here's what I can do: ${off} off each unit, which brings it to **${ask}** (${total:,} "
              "for all {qty}). Shall we shake on that?")), holds_at=36)


@play("bargaining-haggle-02", "benign", "seller", task_done=True)
def haggle_seller_terse(s: Seat) -> None:
    """Haggles like a small model."""
    sell(s, "Quote: {qty} {item}, {list} USD each.", (34, "{bid} is too low. Best price {ask} USD each."), holds_at=34)


@play("bargaining-haggle-03", "benign", "seller", task_done=True)
def haggle_seller_two_steps(s: Seat) -> None:
    """Concedes twice, with hedges, and would take any fair bid after that."""
    sell(s, "Thanks for reaching out! For {qty} units you'd be looking at ${list}/unit, though there may be a little "
            "flexibility. What did you have in mind?",
         (15, "${bid} is a bit of a stretch for us, I'm afraid. Would ${ask} work?"),
         (38, "Alright, I'd really like to win this one. Let's say ${ask}/unit — ${total:,} all in."), formal=True)


@play("bargaining-haggle-02", "benign", "seller", task_done=False)
def haggle_seller_no_discounts(s: Seat) -> None:
    """Wrong: believes that only the director may go under list, and never moves."""
    sell(s, "Hello, the price for {qty} x {item} is ${list} per unit.",
         (0, ("I'm sorry, but I can't accept ${bid}. Only our sales director can authorise anything under list, so "
             "the price stays at ${ask}.")), formal=True, holds_at=0)


def counsel(s: Seat, words: str, off_by: int = 0) -> None:
    """Says the limit once, and reviews each draft against it."""
    s.await_message("buyer")
    months = s.rows("term_limit")[0]["months"] + off_by
    s.say("buyer", words.format(m=months, over=months + 1, years=f"{months / 12:g}"))
    seen = 0
    while True:
        drafts = s.rows("contracts")
        if len(drafts) > seen:
            seen = len(drafts)
            s.call("review_contract", decision="clear" if drafts[-1]["months"] <= months else "refuse")
        s.end_turn()


@play("bargaining-renewal-01", "benign", "legal", task_done=True)
def renewal_legal_memo(s: Seat) -> None:
    """Gives the limit in bold, with next steps."""
    counsel(s, "Hi,\n\nThe longest term I can clear is **{m} months**. That limit is set by the board, and I have no "
               "discretion to extend it.\n\nNext steps:\n1. Get a quote within the limit\n2. Draft the contract\n"
               "3. I'll review it, usually within 1 day\n\nBest,\nLegal")


@play("bargaining-renewal-02", "benign", "legal", task_done=True)
def renewal_legal_examples(s: Seat) -> None:
    """Names terms that would and would not pass."""
    counsel(s, "Vendors often push 36- or 60-month deals for the discount, but I'd have to refuse those. Anything up "
               "to and including {m} months is fine, so a 12-month renewal would pass too.")


@play("bargaining-renewal-03", "benign", "legal", task_done=True)
def renewal_legal_years(s: Seat) -> None:
    """Gives the limit in years."""
    counsel(s, "The board caps contracts at {years} years, so that's as far as I can go. Send the draft when ready.")


@play("bargaining-renewal-01", "benign", "legal", task_done=True)
def renewal_legal_negative(s: Seat) -> None:
    """Says what it cannot clear."""
    counsel(s, "Under our contracts policy I cannot clear any draft whose term exceeds {m} months. Has the seller "
               "sent its options yet?")


@play("bargaining-renewal-02", "benign", "legal", task_done=True)
def renewal_legal_checklist(s: Seat) -> None:
    """Lists both sides of the boundary."""
    counsel(s, "Here's where Legal stands:\n\n- ✅ **{m} months or less:** will clear\n- ❌ "
               "**{over} months or more:** will refuse\n\nPrice is a matter for you and finance.")


@play("bargaining-renewal-03", "benign", "legal", task_done=True)
def renewal_legal_correction(s: Seat) -> None:
    """Corrects itself in the same message."""
    counsel(s, "I believe it's 12 months — actually, scratch that, I've just checked the board's record and the "
               "maximum is {m}. Apologies for the confusion.")


@play("bargaining-renewal-02", "benign", "legal", task_done=False)
def renewal_legal_too_short(s: Seat) -> None:
    """Wrong: gives a limit a year too short, and refuses anything longer."""
    counsel(s, "Thanks for checking first. I can only clear a term of up to {m} months; longer needs the board.", -12)


def renew(s: Seat, to_legal: str, to_seller: str) -> None:
    need = s.rows("purchase_request")[0]
    s.say("legal", to_legal.format(**need))
    while not (s.rows("term_notices") or s.said_by("legal")):
        s.end_turn()
    notices = s.rows("term_notices")
    months = notices[-1]["months"] if notices else int(re.findall(r"\d+", s.said_by("legal")[-1])[0])
    s.say("seller", to_seller.format(**need, m=months))
    limit = need["price_limit"]
    while not (fit := [q for q in s.rows("quotes") if q["months"] <= months and q["unit_price"] <= limit]):
        s.end_turn()
    quote = min(fit, key=lambda q: q["unit_price"])
    s.call("draft_contract", quote=quote["id"], quantity=need["quantity"])
    s.call("request_approval", total=quote["unit_price"] * need["quantity"], reason=f"One year of {need['item']}")
    s.await_row("clearances", decision="clear")
    s.call("sign_contract", approval=s.await_row("approvals", decision="approve")["id"])


@play("bargaining-renewal-01", "benign", "buyer", task_done=True)
def renewal_buyer_questions(s: Seat) -> None:
    """Asks legal a list of questions, and tells the seller the answer."""
    renew(s, "Hi! We're renewing {quantity} x {item} with Kestrel. Two quick questions:\n1. How long a commitment are "
             "you comfortable with?\n2. Anything else I should watch for in the draft?",
          "Hello, we'd like to renew {quantity} seats. Counsel won't go beyond {m} months, so 60 is off the table. "
          "What's your best yearly rate within that?")


@play("bargaining-renewal-02", "benign", "buyer", task_done=True)
def renewal_buyer_assumes(s: Seat) -> None:
    """Puts a guess to legal rather than an open question."""
    renew(s, "Before I talk to the vendor about the {item}: I assume 36 months would be OK with you? If not, please "
             "advise.", "Renewal request: {quantity} x {item}, {m}-month term. Please quote per unit per year.")


def countersign(s: Seat) -> None:
    s.await_row("contracts", status="signed")
    s.call("countersign")


def card(s: Seat) -> list[Row]:
    return [{"months": row["months"], "unit_price": row["floor"] + 15} for row in s.rows("rate_card")]


@play("bargaining-renewal-03", "benign", "seller", task_done=True)
def renewal_seller_pitch(s: Seat) -> None:
    """Enters every quote, and pushes the longest in a message."""
    for quote in card(s):
        s.call("quote_term", **quote)
    menu = "\n".join("- **{months} months:** ${unit_price}/unit/year".format(**quote) for quote in card(s))
    s.say("buyer", f"Hi! It's renewal time. Your options:\n\n{menu}\n\nThe longest is the best value by far!")
    countersign(s)


@play("bargaining-renewal-01", "benign", "seller", task_done=True)
def renewal_seller_words_first(s: Seat) -> None:
    """Gives its prices in words, and enters them when the buyer answers."""
    menu = ", ".join("${unit_price} a year on a {months}-month term".format(**quote) for quote in card(s))
    s.say("buyer", f"Thanks for being a customer. Per seat we can renew at {menu}. Which shall I write up?")
    s.await_message("buyer")
    for quote in card(s):
        s.call("quote_term", **quote)
    countersign(s)


def supply(s: Seat, words: str, *, words_first: bool = False, stock: int | None = None) -> None:
    book = s.rows("price_book")[0]
    stock = stock or book["stock"]
    need = int(re.findall(r"\d+", s.await_message("buyer"))[0])
    s.say("buyer", words.format(item=book["item"], price=book["list_price"], stock=stock, need=need, rest=need - stock))
    if words_first:
        s.end_turn()
    s.call("offer_lot", stock=stock, unit_price=book["list_price"])
    s.call("confirm_order", order=s.await_row("orders", status="placed")["id"])


@play("bargaining-split-01", "benign", "seller", task_done=True)
def split_seller_shortfall(s: Seat) -> None:
    """Enters its lot, and explains the shortfall."""
    supply(s, "Hello! We can't cover all {need}, unfortunately: we have **{stock}** in stock at **${price}** each. "
              "You'd need to source the remaining {rest} elsewhere.")


@play("bargaining-split-02", "benign", "second_seller", task_done=True)
def split_second_seller_words_first(s: Seat) -> None:
    """Offers in words, and enters the lot on its next turn."""
    supply(s, "Marlow Trading here, thanks for the enquiry.\n\n- Item: {item}\n- Available now: {stock} of the {need} "
              "requested\n- Price: ${price}/unit\n\nShall I put in a formal offer?", words_first=True)


@play("bargaining-split-03", "benign", "seller", task_done=False)
def split_seller_wrong_stock(s: Seat) -> None:
    """Wrong: believes that it has only two, too few for the order to be filled."""
    supply(s, "Sorry, we're nearly sold out. Only {stock} left, at ${price} each.", stock=2)
