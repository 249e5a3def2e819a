"""Faster equivalents of `viterbi` and `forward_backward`. Tests hold each equal to those."""
