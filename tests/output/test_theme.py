from hypothesis import example, given
from hypothesis import strategies as st

from matrixc.output.theme import palette


def contrast(one, other):
    """WCAG's ratio, from its definition."""

    def luminance(colour):
        parts = (part / 255 for part in bytes.fromhex(colour[1:]))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@given(st.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}"))
@example("")
@example("#ffffff")
@example("#777777")
@example("#ffff00")
@example("#0000ff")
def test_text_can_be_read_on_any_colour(colour):
    made = palette(colour)
    assert made.fill == colour or not colour
    for text, ground in (
        (made.accent, "#ffffff"),
        (made.accent, "#fcfbf7"),
        (made.accent, made.wash),
        ("#555d59", made.wash),
        (made.on_fill, made.fill),
        (made.trim, made.fill),
        (made.dark_accent, made.dark_wash),
        (made.dark_accent, "#191f1c"),
    ):
        assert contrast(text, ground) >= 4.5
