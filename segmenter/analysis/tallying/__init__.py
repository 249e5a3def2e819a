"""Word frequencies, and the tallies and word roles that keywords and new words build on."""
