"""The tree search. It sees the game through `game.pxd` alone."""
