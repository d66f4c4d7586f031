"""Prompts, menus and help: how a person is asked."""
