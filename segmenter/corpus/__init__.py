"""Segmented and tagged text, and word lists, in the forms that people keep them."""
