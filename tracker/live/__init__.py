"""Following the files that clients write, and the HUD that the page and the overlay both draw."""
