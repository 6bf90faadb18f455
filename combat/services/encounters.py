"""Opening an encounter, and changing its details. Neither is a step."""

from django.contrib.auth.models import User
from django.db import transaction
from msgspec import UNSET, Struct, UnsetType

from accounts.drafts.merge import merge
from characters.terminal_codes import without_terminal_codes
from combat.access import Seat
from combat.log import open_log
from combat.models import Encounter, Member, new_invite
from core.site import current_site
from core.storage_budget import spend
from rules.common.state import Settings, State
from rules.limits import Description, Name
from rules.parsing import parse
from rules.problems import Refusal
from rules.registry import game_of
from rules.storage import dump


class Opening(Struct, forbid_unknown_fields=True):
    """With no `ruleset`, the site's default."""

    title: Name
    ruleset: Name = ""
    settings: Settings = Settings()
    public: bool = False


class Changes(Struct, forbid_unknown_fields=True):
    """A field that is left out stays as it is. `new_invite` revokes the old link."""

    title: Name | UnsetType = UNSET
    notes: Description | UnsetType = UNSET
    public: bool | UnsetType = UNSET
    archived: bool | UnsetType = UNSET
    new_invite: bool = False


def checked_title(title: str) -> str:
    if not (title := without_terminal_codes(title).strip()):
        raise Refusal("Give the encounter a title.", "title")
    return title


@transaction.atomic
def open_encounter(gm: User, opening: Opening) -> Encounter:
    game, state = game_of(opening.ruleset or current_site().default_ruleset), dump(State(opening.settings))
    spend(gm.pk, 2 * len(state))
    encounter = Encounter.objects.create(
        title=checked_title(opening.title), ruleset=game.id, opening=state, state=state, public=opening.public
    )
    Member.objects.create(encounter=encounter, user=gm, gm=True)
    return encounter


def change_encounter(seat: Seat, changes: Changes, notes_base: str | None = None) -> None:
    """`notes_base` is the digest of the notes that the new ones were written over. What was saved since is kept."""
    seat.require_gm()
    fields = {
        name: value
        for name in ("title", "notes", "public", "archived")
        if (value := getattr(changes, name)) is not UNSET
    }
    if "title" in fields:
        fields["title"] = checked_title(fields["title"])
    if changes.new_invite:
        fields["invite"] = new_invite()
    with open_log(seat) as log:
        if log.encounter.archived and changes.archived is False:
            log.ledger.restarted = log.touch()  # time in the archive is nobody's turn
        row = Encounter.objects.filter(id=seat.encounter.id)
        if "notes" in fields and notes_base is not None:
            merged = merge(notes_base, row.values_list("notes", flat=True).get(), fields["notes"])
            fields["notes"] = parse(merged, Description, "notes")
        row.update(**fields)
        if fields.keys() - {"notes", "invite"}:
            log.touch()
