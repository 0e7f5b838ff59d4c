"""A Django project around the app, for running the gate on its own."""
