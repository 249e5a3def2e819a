"""The three HMM problems, for any model and for the models that cut text."""
