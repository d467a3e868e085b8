"""Gather what a page shows. `reports` draws it, for offline files and for the web app alike."""
