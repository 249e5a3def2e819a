"""Training by the averaged structured perceptron."""
