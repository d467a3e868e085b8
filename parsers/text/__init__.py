"""Reading text: encodings, amounts, cards, times, documents, and the engine for line-by-line rooms."""
