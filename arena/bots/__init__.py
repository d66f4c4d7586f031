"""The kinds of bot, and how a command line names them."""
