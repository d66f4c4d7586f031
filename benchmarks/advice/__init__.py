"""Whether the advice is true: its reasons, its grades and its ratings."""
