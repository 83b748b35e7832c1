"""Many texts at once: rows are read, answered a batch at a time, and written in the order that they came."""
