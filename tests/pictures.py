"""Pictures that a browser shows, for the command and the playground alike."""

import base64
import io

from PIL import Image

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def embedding(content, kind="png"):
    uri = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    return SVG.format(f'<image width="10" height="10" href="{uri}"/>')


_RED, _BLUE = (Image.new("RGB", (400, 400), colour) for colour in ("red", "blue"))
_CMYK = saved(Image.new("CMYK", (400, 400), (0, 255, 255, 0)), "JPEG")
_THEMED = SVG.format(
    '<rect width="10" height="10" '
    'style="color-scheme: light dark; fill: light-dark(color(display-p3 1 0 0), blue)"/>'
).encode()
RED_FILES = {
    "profile.png": saved(_RED, icc_profile=bytes(3_000_000)),
    "no-end.jpg": saved(_RED, "JPEG")[:-2],
    "no-end-progressive.jpg": saved(_RED, "JPEG", progressive=True)[:-2],
    "trailer.jpg": saved(_RED, "JPEG") + b"a phone's notes",
    "still.webp": saved(_RED, "WEBP"),
    "moving.webp": saved(_RED, "WEBP", save_all=True, append_images=[_BLUE]),
    "moving.gif": saved(_RED, "GIF", save_all=True, append_images=[_BLUE]),
    "themed.svg": _THEMED,
    "svg-inside.svg": embedding(_THEMED, "svg+xml").encode(),
    "cmyk-inside.svg": embedding(_CMYK, "jpeg").encode(),
    "webp-inside.svg": embedding(saved(_RED, "WEBP"), "webp").encode(),
    "mislabelled-inside.svg": embedding(saved(_RED, "GIF"), "png").encode(),
}
