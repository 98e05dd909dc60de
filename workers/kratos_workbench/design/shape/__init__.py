"""The displacement of a surface as an input, and the forces on one as an output."""
