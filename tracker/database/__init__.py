"""The Python API. This file stays empty, so that `writing` can be loaded without Polars."""
