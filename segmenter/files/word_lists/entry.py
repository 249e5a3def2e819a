"""What a word list holds."""

# A word, its count, its tag, and the parts that it must be cut into. Count 0 means "not a word".
Entry = tuple[str, int | None, str | None, tuple[str, ...] | None]
