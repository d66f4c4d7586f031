"""The file of a game in play."""
