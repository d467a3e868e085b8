"""The rules of the game: cards, seating, betting and paying. Nothing here knows how a room writes."""
