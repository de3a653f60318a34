"""Plays of the clinical domain, model-written from what each role is shown."""
