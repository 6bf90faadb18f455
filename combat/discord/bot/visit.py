"""One interaction from someone whom the site knows, and the ways to answer it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.models import User
from msgspec.structs import replace

from accounts.drafts.store import Edit, discard, save_draft, see_draft
from accounts.notices.discord import length_of
from combat.access import Seat, seat_at
from combat.discord.bot.screens import Screen, store_screen
from combat.discord.components import BOX_LENGTH, Json, Row, dialog, message, reply, text_box
from combat.discord.interactions import Interaction
from combat.discord.lengths import within
from combat.idempotency import nonce
from combat.prose import MarkupName
from combat.visibility.board import seen_seq
from core.markup.escape import MARKDOWN, escape
from rules.problems import Refusal

PROSE_BOXES = ("text", "more")
NEWS_LENGTH = 900


@dataclass
class Visit:
    interaction: Interaction
    login: SocialAccount
    # Markdown that heads the answer: what has just happened, or why nothing did.
    news: list[str] = field(default_factory=list)
    # Prose that has yet to be posted, and the key of the draft that keeps it if it cannot be.
    prose: str = ""
    draft_key: str = ""
    # The version of that draft that it was begun from, if it was.
    draft_version: str = ""
    # Whether the answer takes the place of the message that was pressed, which only a person's own menu may.
    replaces: bool = False

    @property
    def user(self) -> User:
        user: User = self.login.user
        return user

    @property
    def picked(self) -> str:
        return next(iter(self.interaction.data.values), "")

    def seat(self, encounter_id: str) -> Seat:
        return seat_at(self.user, encounter_id)

    def say(self, text: str) -> None:
        self.news.append(escape(" ".join(text.split()), MARKDOWN))

    def show(self, screen: Screen, lines: Iterable[str], rows: list[Row]) -> Json:
        """Each control's id, `action` or `action:argument`, gains the screen's in front of it."""
        controls = [control for row in rows for control in row if "custom_id" in control]
        id = store_screen(self.login, screen) if controls else ""
        for control in controls:
            control["custom_id"] = f"{id}:{control['custom_id']}"
        return reply(message([*within(self.news, NEWS_LENGTH), *lines], rows), replaces=self.replaces)

    def tell(self, *links: Json) -> Json:
        """Only the news."""
        return self.show(Screen(""), (), [list(links)])

    def ask(self, screen: Screen, title: str, action: str, boxes: list[Json], draft_key: str = "") -> Json:
        """A dialog. Its id names the draft, so that its words can be kept even if its screen is gone by then."""
        return dialog(title, f"{store_screen(self.login, screen)}:{action}:{draft_key}", boxes)

    def ask_for_prose(
        self, screen: Screen, title: str, action: str, boxes: list[Json], draft_key: str, required: bool = False
    ) -> Json:
        """It starts with the draft, if that fits, so that a post can be begun on the site and finished here."""
        draft = see_draft(self.user, draft_key)
        begun, more = in_two_boxes(draft.text)
        prose = [
            text_box("What you write" + " (optional)" * (not required), PROSE_BOXES[0], begun, "", True, required),
            text_box("More, if the first box is full", PROSE_BOXES[1], more, long=True),
        ]
        return self.ask(replace(screen, draft=begun and draft.version), title, action, prose + boxes, draft_key)

    def read_prose(self, draft_key: str) -> None:
        typed = self.interaction.data.typed
        self.prose, self.draft_key = (
            "\n\n".join(filter(str.strip, (typed.get(id, "") for id in PROSE_BOXES))),
            draft_key,
        )

    @property
    def markup(self) -> MarkupName | None:
        """Discord's own, unless the prose was begun on the site, in its writer's.

        A draft may also be what was kept from Discord, and BBCode would show what its `||` hide.
        """
        return None if self.draft_version and "||" not in self.prose else "markdown"

    def note_posted(self) -> None:
        if self.draft_version and self.prose:
            with suppress(Refusal):  # it has been written in since, and is kept
                discard(self.user, self.draft_key, self.draft_version)
        self.prose = ""

    def keep_prose(self) -> None:
        prose, self.prose = self.prose, ""
        if prose and self.draft_key:
            try:
                save_draft(self.user, Edit(self.draft_key, prose, self.draft_version))
            except Refusal as refusal:
                self.say(f"What you wrote could not be kept as a draft. {refusal}")
            else:
                self.say("What you wrote is kept as a draft, here and on the site.")


def in_two_boxes(text: str) -> tuple[str, str]:
    """It is cut between paragraphs, as the boxes are joined. Both are empty if it does not fit."""
    if length_of(text) <= BOX_LENGTH:
        return text, ""
    room = text.encode("utf-16-le")[: 2 * (BOX_LENGTH + 2)].decode("utf-16-le", "ignore")
    first = room.rpartition("\n\n")[0]
    rest = text[len(first) + 2 :]
    return (first, rest) if first and length_of(rest) <= BOX_LENGTH else ("", "")


def fresh_screen(view: str, seat: Seat, actor: str = "") -> Screen:
    encounter = seat.encounter
    return Screen(view, encounter.id, actor, seen_seq(encounter.seq, encounter.ledger, seat.viewer), nonce())
