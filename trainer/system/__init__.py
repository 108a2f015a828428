"""What any program needs of its machine: files, folders, text, tables and worker processes.

Given `answers.csv`, `text.read_text` decodes it, `tables.rows_of` splits it into numbered rows, and
`workers.in_order` spreads chunks of them over the cores. `cells.guarded` then keeps each result
from running as a spreadsheet formula, and `files.replacing` writes the output whole or not at all.
"""
