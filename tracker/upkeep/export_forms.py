"""The forms that hands are exported in. The command's help lists them, so this imports nothing."""

FORMS = ("text", "pokerstars", "ohh", "parquet", "csv")
