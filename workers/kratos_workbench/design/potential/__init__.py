"""Potential flow around an aerofoil: its free stream, wake and lift."""
