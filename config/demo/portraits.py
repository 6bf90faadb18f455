"""Pixel portraits for the demo's cast. Each is the left half of a face, which is mirrored."""

from io import BytesIO

from PIL import Image, ImageColor

SCALE = 24
INKS = {
    "k": "#1b1830",
    "w": "#fff6e0",
    "s": "#f3c79b",
    "t": "#d99a6c",
    "b": "#a8683c",
    "n": "#6b3f26",
    "r": "#d8442e",
    "m": "#8f2436",
    "o": "#f58a2a",
    "y": "#ffd95a",
    "g": "#58a85a",
    "f": "#2c6b45",
    "c": "#8ff0ee",
    "l": "#c5cede",
    "d": "#7684a0",
    "p": "#4a3380",
}
# A background, and sixteen rows of eight.
FACES = {
    "Tamsin Tallow": (
        "#4b2a6b",
        ".......y ......yw ......oy .......k ....rrrr ...rrorr ..rrrrrr ..rrrsrs "
        "..rsssss ..rswkss ..rsskss ..rtssss ..rrsssm .rrr.sss ..wwwwts .wwwwwwo",
    ),
    "Brother Anvil": (
        "#27708a",
        "........ .....bbb ....bbtb ...bbbby ...bbbbb ...bkkkb ..nbwkbb ..nbbbbb "
        "...bbbbn ...lblll ...lllmm ....llll ..ooolll .oooonll oyoooonl ooyoooon",
    ),
    "Juniper Dew": (
        "#d9b25f",
        "......ff .....fgg ....fggg ...fgggg ...wywyw .fffffff ..nnnntn ..nntttt "
        "..ntwktt ..nttktt ..nbtttt ..nntttm ..nn.ttt ..nnggtt ..gggwww .ggggwww",
    ),
    "The Overdue Librarian": (
        "#17505c",
        "......ll .....lll ......dd ....llll ...lllll ...llwww ...lyyyw ...yccyy "
        "...wyyyw ...dwwww ....wwww ....dwkk ..p..www .ppp..dw pppppmww ppppppmy",
    ),
    "The Glass Seraph": (
        "#2a2470",
        "....yyyy ...y.... ....kkkk c..kwwww ck.kwwww cckkwckw rkckwwww rrkkwwwk "
        "krrk.kww okrrkkkk ookkccky kookcckw gkokrkyy ggkkrrky kggkrkcc .kkrrkcc",
    ),
    "Tin Sentry": (
        "#3a3350",
        ".......r ......rr .......d ....llll ...lwlll ...lllll ..ddkkkk ..ddkyyk "
        "..ddkkkk ...lllll ...llklk ...dlklk ....dddd .bbb..kk bblllddd bdllllly",
    ),
    "Inkblot": (
        "#d9cfb8",
        "........ ..k..... ......kk ....kkkk ...kkpkk ..kkpkkk ..kkwwkk .kkkwckk "
        ".kkkkkkk .kkkkkkk kkkkwkwk .kkkkkkk ..kkkkkk .kk.kk.k .k..k..k ....k...",
    ),
}


def paint(name: str) -> BytesIO:
    """A PNG, as a player might upload."""
    ground, half = FACES[name]
    rows = [row + row[::-1] for row in half.split()]
    face = Image.new("RGB", (len(rows), len(rows)))
    face.putdata([ImageColor.getrgb(INKS.get(ink, ground)) for row in rows for ink in row])
    file = BytesIO()
    face.resize((len(rows) * SCALE,) * 2, Image.Resampling.NEAREST).save(file, "PNG")
    file.seek(0)
    return file
