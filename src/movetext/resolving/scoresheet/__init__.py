"""From the evidence of scoresheets to a record: its moves, its end and its result."""
