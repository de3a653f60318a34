"""Plays of the travel domain, model-written from what each role is shown."""
