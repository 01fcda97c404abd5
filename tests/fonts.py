"""A font for games to call their own: ours, under another name."""

import fontpkg_fira_sans_condensed as fira


def font(style="Regular", name="Mira"):
    data = (fira.ROOT / "files" / f"FiraSansCondensed-{style}.ttf").read_bytes()
    for encoding in "ascii", "utf-16-be":
        data = data.replace("Fira".encode(encoding), name.encode(encoding))
    return data
