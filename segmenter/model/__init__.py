"""A trained model: its arrays, their file, and the checks that make them safe for the kernels."""
