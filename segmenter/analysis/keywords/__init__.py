"""A text's keywords."""
