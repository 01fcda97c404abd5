"""An SVG's CSS is drawn as Chromium draws it."""

import io
from urllib.parse import quote

import pytest
from PIL import Image

from matrixc.output.raster import draw_svg
from matrixc.readers.errors import UnreadableError
from matrixc.readers.picture import read_picture
from tests.browser import chromium  # noqa: F401
from tests.pictures import SVG

COLOURS = [
    "color(display-p3 0.8 0.3 0.1)",
    "color(display-p3 0 1 0)",
    "color(srgb-linear 0.2 0.5 0.1)",
    "oklch(0.63 0.16 250)",
    "OKLCH(70% 0.1 0.3turn / 40%)",
    "oklab(0.6 -0.1 0.1)",
    "lab(50% 40 30)",
    "lch(60 40 200)",
    "hwb(120 10% 30%)",
    "hsl(200deg 80% 40% / .5)",
    "rgb(255 0 0 / 50%)",
    "rgb(10.5 200 30)",
    "rgba(10, 200, 30, 0.5)",
    "light-dark(rgb(255, 0, 0), rgb(0, 0, 255))",
    "light-dark(teal, var(--dark, #121212))",
    "color-mix(in srgb, red 30%, blue)",
    "color-mix(in oklch longer hue, peru, teal 20%)",
    "color-mix(in lab, light-dark(gold, red) 20%, color-mix(in srgb, red, white) 40%)",
    "var(--none, var(--nor-this, oklch(0.7 0.1 100)))",
    "var(--none)",
    "oklch(nonsense)",
]
BOX = '<rect id="box" class="a" width="10" height="10" {}/>'


def styled(css, attributes=""):
    return f'<style>{css}</style><g fill="olive">{BOX.format(attributes)}</g>'


DRAWINGS = [
    *(styled("", f'fill="{colour}"') for colour in COLOURS),
    *(styled("", f'fill="pink" style="fill:plum;fill:{colour}"') for colour in COLOURS),
    styled(":root{--c:red} rect{fill:var(--c)}"),
    styled(":root{fill:red} g{fill:inherit}"),
    styled(":root{--c:red} g{--c:blue} .a{fill:var(--c)}"),
    styled(":root{--a:var(--b);--b:0 99 200} g{--b:9 9 9} .a{fill:rgb(var(--a) / .5)}"),
    styled(":root{--c:red;--C:blue} #box{fill:var(--C)} .a{fill:var(--c)}"),
    styled(".a{fill:lab(50 40 30)!important}", 'style="fill:blue"'),
    styled(".a{--a:var(--b);--b:var(--a);fill:var(--a,red)}"),
    styled(".a{--o:.3;opacity:var(--o);--w:12;stroke:red;stroke-width:var(--w)}"),
    styled("g{color:oklch(.6 .1 20)} .a{fill:light-dark(currentColor,red)}"),
    styled(".a{fill:red} @media (prefers-color-scheme: dark){.a{fill:blue}}"),
    styled(".a{fill:red} @media screen and (prefers-color-scheme:light){.a{fill:blue}}"),
    styled("@supports (color:light-dark(#000,#fff)){svg{--bg:light-dark(tan,red)}}")
    + BOX.format('style="fill:var(--bg,blue)"'),
    styled("rect:nth-child(2n+){fill:oklch(0.5 0.1 20)}"),
    styled(".a{fill:red} @media print{.a{fill:blue}} @keyframes k{to{fill:blue}}"),
    styled("a:nonsense{fill:red} /* x */ .a:hover,.a::before{fill:red} .a{fill:hwb(9 9% 9%)}"),
    '<linearGradient id="g"><stop stop-color="oklch(.6 .1 20 / .5)"/></linearGradient>'
    + styled(".a{fill:url(#g)}"),
    '<linearGradient id="g"><stop style="stop-color:lab(50 9 9)"/></linearGradient>'
    + styled('.a{fill:url("#g")}'),
    '<symbol id="s">' + BOX.format('fill="var(--c,red)"') + "</symbol>"
    '<use href="#s" style="--c:blue"/><use href="#s" style="--c:gold" opacity=".5"/>',
]


def middle(png):
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).getpixel((10, 10))


@pytest.fixture(scope="module")
def page(chromium):  # noqa: F811
    with chromium.new_context(viewport={"width": 20, "height": 20}) as context:
        yield context.new_page()


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_the_colours_are_a_browsers(page, drawing):
    svg = SVG.format(drawing)
    page.goto(f"data:image/svg+xml,{quote(svg)}")
    ours = read_picture(svg.encode(), (20, 20), draw_svg)
    assert middle(ours.data) == pytest.approx(middle(page.screenshot()), abs=3)


@pytest.mark.parametrize(
    "css",
    [
        "@media (min-width:1px){rect{fill:red}}",
        "@media not print{rect{fill:red}}",
        "g{&amp; rect{fill:red}}",
        "rect{@media screen{fill:red}}",
        "@scope (g){rect{fill:red}}",
    ],
)
def test_css_that_is_not_understood_is_reported(css):
    with pytest.raises(UnreadableError, match="does not understand"):
        read_picture(SVG.format(styled(css)).encode(), (20, 20), draw_svg)


def test_variables_that_multiply_are_given_up():
    doubling = "".join(f"--v{n + 1}:var(--v{n}) var(--v{n});" for n in range(60))
    svg = SVG.format(styled(f".a{{--v0:x;{doubling}fill:var(--v60,red)}}"))
    assert middle(read_picture(svg.encode(), (20, 20), draw_svg).data) == (255, 0, 0, 255)
