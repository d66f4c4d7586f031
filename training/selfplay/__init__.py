"""Games of the search against itself, as training samples."""
