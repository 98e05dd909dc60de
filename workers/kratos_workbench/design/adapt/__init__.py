"""Accuracy on demand: meshes adapted to one output."""
