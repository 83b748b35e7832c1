"""Words as people type them: tokens, folded names, elision, and the passages of a message."""
