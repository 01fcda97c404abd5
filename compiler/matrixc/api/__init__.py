"""The public names, in each module's `__all__`. Adding one is a promise to keep it."""
