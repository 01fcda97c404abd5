import pytest

from tests.matrix.sheets import codes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Reveal your knife(s)", ["suspicious-target"]),
        ("Draw a knife", ["suspicious-target"]),
        ("Conceal your knife", []),
        ("Reveal your gun and knife", []),
        ("Reveal your plan", []),
    ],
)
def test_suspicious_target(text, expected):
    start = f"SET A\n2-7 {text} Go to D\n8-12 Leap Go to C\n"
    assert codes(f"{start}SET C – KNIVES\n2-12 YOU WIN\nSET D – GUNS\n2-12 YOU WIN") == expected
