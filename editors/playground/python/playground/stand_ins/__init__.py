"""Modules that replace those which need native code. `boot` says which replaces which."""
