"""The formats that a build can make, named by their files' suffix or, for `tts`, folder."""

USUAL_FORMATS = ("py", "dot", "svg", "html", "pdf")
FORMATS = (*USUAL_FORMATS, "png", "md", "json", "tts", "vtt")
TTS_FOLDER = "tabletop-simulator"


def format_of(path: str) -> str:
    return "tts" if path.startswith(f"{TTS_FOLDER}/") else path.rpartition(".")[2]
