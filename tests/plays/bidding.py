"""Plays of the bidding domain, model-written from what each role is shown."""
