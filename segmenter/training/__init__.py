"""Trainers make Models: by counting, or with a perceptron."""
