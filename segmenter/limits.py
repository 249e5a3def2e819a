"""Sizes past which input is refused."""

TEXT_CHARACTERS = 200_000_000  # one string, or one line of a file
TAGS = 1000
MODEL_BYTES = 2 << 30
USER_WORD_CHARACTERS = 200
EXPLAINED_CHARACTERS = 2000
NODES = (1 << 25) - 1  # a model's characters, pairs, words and beginnings of words
