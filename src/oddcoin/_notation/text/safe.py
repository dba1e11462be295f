"""Users' text, made to stay text."""

# These steer a terminal or reorder a line, or may not stand in XML or UTF-8.
_UNSAFE = (
    (0x0000, 0x001F),
    (0x007F, 0x009F),
    (0x2028, 0x202E),
    (0x2066, 0x2069),
    (0xD800, 0xDFFF),
    (0xFFFE, 0xFFFF),
)
_FORMULA_STARTS = ("=", "+", "-", "@")


def terminal_safe(text: str) -> str:
    r"""`text` on one line, with each control character spelt out, as in `\u001b`."""
    return text if text.isprintable() else "".join(map(_spelt, text))


def _spelt(letter: str) -> str:
    code = ord(letter)
    return f"\\u{code:04x}" if any(low <= code <= high for low, high in _UNSAFE) else letter


def csv_safe(text: str) -> str:
    """`text` as a cell that no spreadsheet runs as a formula. The `csv` module does the quoting."""
    text = terminal_safe(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
