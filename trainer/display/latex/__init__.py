"""LaTeX to terminal cells: one parse, and a printer each for one line and for two dimensions."""
