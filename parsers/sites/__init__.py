"""A module per room or format. Each lists what it reads in `FORMATS`; see docs/reference/sites.md."""
