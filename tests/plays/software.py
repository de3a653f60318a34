"""Plays of the software domain, model-written from what each role is shown."""
