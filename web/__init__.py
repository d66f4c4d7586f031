"""The files of the web board: plain ES modules, which `nippon web` serves as they are."""
