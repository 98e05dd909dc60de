"""Asks Kratos what it has. Only its own modules are ever imported."""
