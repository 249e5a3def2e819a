"""Characters and files: what kind each character is, and how text is read and written."""
