"""Named inputs and outputs of a solved case, with their gradients and errors."""
