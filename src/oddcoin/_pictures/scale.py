"""The scale in ASCII."""

PAN_WIDTH = 6


def draw_scale(left: str, right: str, lean: int | None) -> str:
    """The scale with these labels in its pans. The heavier pan hangs low, if that is known."""
    longest = max(len(left), len(right))
    width = PAN_WIDTH if longest <= PAN_WIDTH else longest + 2
    left, right, indent = left.ljust(width, "_"), right.rjust(width, "_"), " " * width
    if not lean:
        return f"{left}{'-*-' if lean == 0 else '~*~'}{right}"
    if lean < 0:
        return f"{left}\n{indent}\\\n{indent} *\n{indent}  \\\n{indent}   {right}"
    return f"{indent}   {right}\n{indent}  /\n{indent} *\n{left}/"
