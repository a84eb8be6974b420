"""The official app's pictures: the puzzle's number in the header, and a grid for each player."""
