"""Reading and writing: text files, corpora and word lists, as people keep them."""
