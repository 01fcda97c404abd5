"""Virtual tabletops. A game describes a `table`, and `tts` and `vtt` write it for their clients."""
