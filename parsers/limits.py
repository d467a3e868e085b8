"""Bounds on input, each far above real use, so that a bad file is refused quickly."""

MEGABYTE = 1 << 20

LINE_CHARACTERS = 2_000  # in line-by-line formats; it also bounds what any pattern can cost
HAND_CHARACTERS = 256_000
SUMMARY_CHARACTERS = 16 * MEGABYTE  # a summary may list every entrant
FIELD_CHARACTERS = 200  # a name, a table or an id
SEATS = 12
CHIPS = 10**12  # leaves room for sums in DECIMAL(18,4)
DOCUMENT_BYTES = 64 * MEGABYTE  # formats that are read whole: XML, CSV, TOML
NESTING = 32  # XML and JSON
ZIP_NESTING = 3
ZIP_EXPANSION = 200  # hand histories pack about 10 to 1
NESTED_ZIP_BYTES = 256 * MEGABYTE
