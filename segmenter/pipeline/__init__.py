"""The Segmenter, and the engine that takes a text through every step."""
