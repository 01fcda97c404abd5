"""Fight Dice against the computer. The engine runs here, and the page is sent only a view."""
