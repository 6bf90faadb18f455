"""The board as a PNG, in the colours of the page's own. It is drawn at twice its size, to smooth the corners."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from io import BytesIO

from django.core.files.storage import default_storage
from PIL import Image, ImageOps
from PIL.ImageDraw import ImageDraw

from characters.templatetags.books import initials_of
from combat.forum.card_text import Pen, drawable
from combat.forum.wording import chips_of, sides_of, spell_amount, spell_chip, spell_cooldown, spell_round
from rules.common.board import Board, Place, Pool

NIGHT, DUSK, SUNK, LINE, EDGE, FRAME = "#151d4a", "#24327e", "#070b26", "#3f4e9e", "#8c9ae0", "#dfe4ff"
INK, SOFT, GOLD = "#ffffff", "#c3cbf5", "#f2c45a"
TONES = {"plain": SOFT, "good": "#86eab3", "bad": "#ffb1ab", "style": "#e0c0ff"}
TITLE, NAME, AMOUNT, INITIALS = Pen(46, INK, True), Pen(32, INK, True), Pen(28, INK, True), Pen(34, INK, True)
EYEBROW, SMALL = Pen(22, GOLD, True), Pen(23, SOFT)

WIDTH, MARGIN, GUTTER, PORTRAIT, HEAD, FOOT, ROW = 1440, 52, 52, 88, 140, 70, 44
COLUMN = (WIDTH - 2 * MARGIN - GUTTER) // 2
ROOM = COLUMN - PORTRAIT - 20
# More would make a picture too tall for a forum post.
MOST_PLACES, MOST_SIDES, MOST_ROWS = 24, 6, 3

# Its row and distance from the left, its words, its pen, and whether it has a border.
Tag = tuple[int, int, str, Pen, bool]


def paint_card(title: str, game: str, board: Board, portraits: dict[str, str], time: datetime) -> bytes:
    sides = dict(list(sides_of(board.places).items())[:MOST_SIDES])
    shown = fair_shares(sides)
    spots = list(lay_out(shown))
    height = max((y + height_of(each) for _, y, each in spots), default=HEAD) + FOOT
    image = ImageOps.colorize(Image.linear_gradient("L"), DUSK, NIGHT).resize((WIDTH, height + height % 2))
    draw = ImageDraw(image)
    draw.rounded_rectangle((8, 8, WIDTH - 9, image.height - 9), 22, outline=FRAME, width=4)
    EYEBROW.write(draw, MARGIN, 62, " · ".join(filter(None, [game, spell_round(board)])).upper())
    TITLE.write(draw, MARGIN, 116, TITLE.clip(title, WIDTH - 2 * MARGIN))
    for x, y, each in spots:
        if isinstance(each, Place):
            paint_place(image, x, y, each, portraits.get(each.id, ""))
        else:
            label = EYEBROW.clip(each.upper(), COLUMN - 40)
            EYEBROW.write(draw, x, y + 30, label)
            draw.line((x + EYEBROW.width(label) + 16, y + 22, x + COLUMN, y + 22), LINE, 2)
    more = len(board.places) - sum(map(len, shown.values()))
    SMALL.write(draw, MARGIN, height - 34, f"and {more} more" if more else "")
    stamp = f"Turnpost · {time.day} {time:%b %Y, %H:%M} UTC"
    SMALL.write(draw, WIDTH - MARGIN - SMALL.width(stamp), height - 34, stamp)
    encoded = BytesIO()
    image.reduce(2).save(encoded, "PNG")
    return encoded.getvalue()


def fair_shares(sides: dict[str, list[Place]]) -> dict[str, list[Place]]:
    """A horde gives up its places before a party does."""
    most = MOST_PLACES
    while sum(min(len(places), most) for places in sides.values()) > MOST_PLACES:
        most -= 1
    return {side: places[:most] for side, places in sides.items()}


def lay_out(sides: dict[str, list[Place]]) -> Iterator[tuple[int, int, Place | str]]:
    """Each side goes in the shorter of two columns. One that is alone, or large, spreads over both."""
    bottoms = [HEAD, HEAD]
    for side, places in sides.items():
        half = -(-len(places) // 2)
        for part in (places[:half], places[half:]) if len(sides) == 1 or len(places) > 8 else (places,):
            column = bottoms.index(min(bottoms))
            items: list[Place | str] = [side, *part] if part else []
            for each in items:
                yield MARGIN + column * (COLUMN + GUTTER), bottoms[column], each
                bottoms[column] += height_of(each)


def height_of(each: Place | str) -> int:
    if isinstance(each, str):
        return 48
    return max(PORTRAIT + 24, 82 + ROW * max((row + 1 for row, *_ in tags_of(each)), default=0))


def tags_of(place: Place) -> Iterator[Tag]:
    """What stands under the bar, wrapped into rows."""
    tags = [
        *((f"{pool.label} {spell_amount(pool)}", Pen(23, INK, True), False) for pool in place.card.pools[1:]),
        *((spell_chip(chip), Pen(23, TONES[chip.tone]), True) for chip in chips_of(place)),
        (spell_cooldown(place), SMALL, False),
    ]
    row = x = 0
    for words, pen, bordered in (tag for tag in tags if tag[0]):
        words = pen.clip(words, ROOM - 70)
        width = pen.width(words) + 28 * bordered
        if x + width > ROOM - 40 and row + 1 == MOST_ROWS:
            yield row, x, "…", SMALL, False
            return
        if x + width > ROOM:
            row, x = row + 1, 0
        yield row, x, words, pen, bordered
        x += width + 14


def paint_place(image: Image.Image, x: int, y: int, place: Place, portrait: str) -> None:
    draw = ImageDraw(image)
    paint_portrait(image, x, y, place, portrait)
    if place.waited_on:
        draw.polygon([(x - 28, y + 30), (x - 8, y + 44), (x - 28, y + 58)], GOLD)
    x += COLUMN - ROOM
    taken = paint_pool(draw, x, y, place.card.pools[0]) if place.card.pools else 0
    NAME.write(draw, x, y + 32, NAME.clip(place.name, ROOM - taken - 16))
    for row, offset, words, pen, bordered in tags_of(place):
        left, top = x + offset, y + 70 + row * ROW
        if bordered:
            draw.rounded_rectangle((left, top, left + pen.width(words) + 28, top + 36), 18, outline=pen.colour, width=2)
        pen.write(draw, left + 14 * bordered, top + 27, words)


def paint_pool(draw: ImageDraw, x: int, y: int, pool: Pool) -> int:
    """The foremost pool's number and bar. It returns the width of the words."""
    label, amount = SMALL.clip(pool.label, 130), AMOUNT.clip(spell_amount(pool), 200)
    width = SMALL.width(label) + 8 + AMOUNT.width(amount)
    SMALL.write(draw, x + ROOM - width, y + 32, label)
    AMOUNT.write(draw, x + ROOM - AMOUNT.width(amount), y + 32, amount)
    if pool.fill is not None:
        health = "#ff8a65" if pool.fill <= 25 else GOLD if pool.fill <= 50 else "#5fdc9a"
        for percent, colour in ((100, SUNK), (pool.fill, "#e5384f"), (pool.fill - pool.threatened, health)):
            if percent > 0:
                draw.rounded_rectangle((x, y + 45, x + ROOM * min(percent, 100) // 100, y + 60), 7, colour)
    return width


def paint_portrait(image: Image.Image, x: int, y: int, place: Place, stored_as: str) -> None:
    tile = Image.new("RGB", (PORTRAIT, PORTRAIT), DUSK)
    initials, _hue = initials_of(drawable(place.name))
    INITIALS.write(ImageDraw(tile), (PORTRAIT - INITIALS.width(initials)) / 2, 57, initials)
    if stored_as:
        # A card with initials is better than none, if the storage cannot be reached.
        with suppress(OSError), default_storage.open(stored_as) as file:
            picture = Image.open(file).convert("RGBA").resize(tile.size)
            tile.paste(DUSK, (0, 0, *tile.size))
            tile.paste(picture, mask=picture)
    if place.down:
        tile = tile.convert("L").point(lambda level: level * 3 // 5).convert("RGB")
    box, corners = (0, 0, PORTRAIT - 1, PORTRAIT - 1), Image.new("L", tile.size)
    ImageDraw(corners).rounded_rectangle(box, 16, 255)
    ImageDraw(tile).rounded_rectangle(box, 16, outline=EDGE, width=2)
    image.paste(tile, (x, y), corners)
