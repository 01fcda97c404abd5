"""The formats that a build can make, each named by its files' suffix."""

USUAL_FORMATS = ("py", "dot", "svg", "html", "pdf")
FORMATS = (*USUAL_FORMATS, "png", "md", "json")


def format_of(path: str) -> str:
    return path.rpartition(".")[2]
