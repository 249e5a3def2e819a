"""From words to their tags: features, the tagger, and the tag sets."""
