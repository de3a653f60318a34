"""Plays of the trading domain, model-written from what each role is shown."""
