"""A trained model, its file, and the checks that make its arrays safe for the kernels."""
