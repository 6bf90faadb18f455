"""What is the same in every ruleset's reference."""

from rules import limits
from rules.reference.topics import Chapter, Topic, table

NOTATIONS = {
    "d20": "One twenty-sided die",
    "3d6": "Three six-sided dice, added up",
    "d20+6": "A die plus a number",
    "2d8kh1": "Two dice, keeping the higher",
    "2d8kl1": "Two dice, keeping the lower",
    "4d6kh3+d4-1": "The best three of four, plus another die, minus 1",
    "4d6dl1": "Four dice, dropping the lowest",
    "1d20+5 to hit": "A die plus a number, labelled “to hit”",
    "d%": "One hundred-sided die",
}

DICE = Topic(
    "dice",
    "Free rolls",
    "Dice notation, for any roll that the rules do not make for you.",
    rulings=(
        "Write how many dice, a d, and how many sides. Join dice and numbers with + or −. "
        "Capitals and spaces make no difference, and nor does /roll in front. A free roll needs at least one die.",
        "Words after the roll are its label. Words that look like more of the roll, such as +2 or “advantage”, are "
        "refused unless you put # before them.",
        "After a set of dice, kh keeps the highest and kl the lowest; dl drops the lowest and dh the highest. "
        "A k by itself is refused, because sites disagree about what it means.",
        f"One roll holds up to {limits.DICE} dice of up to {limits.SIDES:,} sides.",
        "The site rolls unless the encounter lets people enter their own faces, and the GM always may. "
        "The log marks every entered face. A roll cannot be edited, and an undone one stays on show.",
    ),
    tables=(table("Examples", ("Write", "To roll"), NOTATIONS.items()),),
)

EVERY_GAME = Chapter("In every game", (DICE,))
