"""Is a text real writing? Count statistics say so, for the gate and as a score of their own."""
