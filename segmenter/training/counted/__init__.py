"""Training by counting: counts, then π, A and B, then the decoder's weights."""
