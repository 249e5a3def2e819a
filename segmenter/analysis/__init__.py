"""What can be learnt from cut text: scores, explanations, counts, keywords and new words."""
