"""Frames and plain values to figures and HTML. Nothing here knows where they came from."""
