"""The names and terms that a text teaches."""
