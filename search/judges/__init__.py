"""The evaluators that need no training."""
