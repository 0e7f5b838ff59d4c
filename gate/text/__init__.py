"""Reading: from a text as it was given to folded words with offsets."""
