"""Characters, labels, and the rules that say where a text must and must not be cut."""
