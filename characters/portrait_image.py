"""A picture cut down to a portrait, as a program of its own: the picture on standard input, a WebP on standard output.

With the argument `picture` it is only scaled down, and a line with its width and height comes first.

A few kilobytes can unpack to gigabytes, or take minutes, in more ways than can be checked for. A process of its own can
be capped, and gives all its memory back. It imports nothing of the site, so that it starts quickly.
"""

import sys
from io import BytesIO

from PIL import Image, ImageOps

SIDE = 384
WHOLE, WHOLE_SIDE = "picture", 1_280
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MEGAPIXELS = 16
# Its decoder holds four copies of the picture.
WEBP_MEGAPIXELS = 8
MEMORY_MEGABYTES = 190
# The exit status that comes with a sentence for the uploader, on standard output.
REFUSED = 3


def open_within_limits(picture: bytes, side: int) -> Image.Image:
    image = Image.open(BytesIO(picture), formats=FORMATS)
    whole = image.width * image.height
    image.draft("RGB", (side, side))  # a phone's JPEG is decoded at a fraction of its size
    held = whole if image.info.get("progressive") else image.width * image.height
    most = WEBP_MEGAPIXELS if image.format == "WEBP" else MEGAPIXELS
    if held > most * 1_000_000:
        raise Image.DecompressionBombError(f"That picture has more than {most} million pixels. Shrink it first.")
    return image


def upright(image: Image.Image) -> Image.Image:
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # converting it would clip all but the darkest greys to white
        image = image.point(lambda grey: grey / 257).convert("L")
    if image.mode != "RGBA":
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    return image


def cut_down(picture: bytes, whole: bool) -> None:
    image = upright(open_within_limits(picture, WHOLE_SIDE * 3 // 4 if whole else SIDE * 2))
    if whole:
        image.thumbnail((WHOLE_SIDE, WHOLE_SIDE))
        print(image.width, image.height, flush=True)
    else:
        # Faces tend to be near the top of a tall picture.
        image = ImageOps.fit(image, (SIDE, SIDE), centering=(0.5, 0.2))
    image.info.clear()
    image.save(sys.stdout.buffer, "WEBP", quality=82)


def main() -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MEGABYTES << 20, MEMORY_MEGABYTES << 20))
    Image.MAX_IMAGE_PIXELS = None  # the limits here are lower, and have a plainer message
    try:
        cut_down(sys.stdin.buffer.read(), WHOLE in sys.argv)
    except Image.DecompressionBombError as error:
        print(error)
    except MemoryError:
        print("That picture takes too much memory to open. Shrink it first.")
    except (OSError, ValueError, SyntaxError):
        print("That file is not a whole JPEG, PNG, WebP or GIF picture, or it is too large to open.")
    else:
        return 0
    return REFUSED


if __name__ == "__main__":
    sys.exit(main())
