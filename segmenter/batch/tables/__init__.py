"""One column of a table, read in batches and written back with every other cell as it was."""
