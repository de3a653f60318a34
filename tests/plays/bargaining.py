"""Plays of the bargaining domain, model-written from what each role is shown."""
