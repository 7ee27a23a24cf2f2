"""Rebuilds the diagram models from rendered boards. docs/diagram-model.md has the commands."""
