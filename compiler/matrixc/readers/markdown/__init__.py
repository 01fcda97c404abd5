"""Markdown, as people type it and as pandoc and chat programs write it."""
