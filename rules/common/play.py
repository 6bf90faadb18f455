"""One step in the making."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any, Generic

from rules.common.allowance import Allowance
from rules.common.events import Event
from rules.common.state import C, Scene, State, Trigger, Viewer
from rules.dice import Dice
from rules.problems import Refusal


class Play(Generic[C]):
    """The rules change `state` in place; it is a copy, so a refusal leaves nothing behind."""

    __slots__ = (
        "allowance",
        "by",
        "dice",
        "events",
        "filed",
        "fired",
        "firing",
        "happened",
        "is_logged",
        "kits",
        "needs",
        "only_for",
        "outcome",
        "sheets",
        "state",
        "stems",
    )

    def __init__(self, scene: Scene[C], dice: Dice, by: Viewer, is_logged: bool = True) -> None:
        self.state: State[C] = scene.state
        self.sheets: Mapping[str, Any] = scene.sheets
        self.kits = scene.kits
        self.dice = dice
        self.by = by
        self.events: list[Event] = []
        # False where nobody will read the events. A game may then leave out whatever in them no rule reads.
        self.is_logged = is_logged
        # The API's `outcome`. It goes to `by`, so it holds only what they may know.
        self.outcome: dict[str, Any] | None = None
        # Set for a whisper or a secret roll: the audience of every event from then on.
        self.only_for: tuple[str, ...] | None = None
        self.allowance = Allowance()
        # What the game has noted for its `after_step`.
        self.happened: list[Any] = []
        # What the game has found that the cast's sheets ask of every step.
        self.needs: Any = None
        # The sheets' own rules that have run. It is not stored: a try-out in the builder reads it.
        self.fired: list[Any] = []
        # The NPCs' sheets that this step has added, by key, for the caller to keep.
        self.filed: dict[str, Any] = {}
        # For each of those that is another form of a combatant's sheet, that sheet's key.
        self.stems: dict[str, str] = {}
        # The trigger whose steps are being taken.
        self.firing: Trigger | None = None

    @property
    def scene(self) -> Scene[C]:
        return Scene(self.state, self.sheets, self.kits)

    def file(self, key: str, sheet: Any, stem: str = "") -> str:
        """Add a sheet. One key always stands for one sheet, so filing it again changes nothing."""
        if not self.filed:
            self.sheets = ChainMap(self.filed, self.sheets)  # type: ignore[arg-type]
        self.filed[key] = sheet
        if stem:
            self.stems[key] = stem
        return key

    def tell(self, event: Event) -> None:
        """What happens to a hidden combatant stays hidden, whatever the game."""
        if event.audience is None:
            subject = self.state.combatants.get(event.subject)
            event.audience = (subject.id,) if subject and subject.hidden else self.only_for
        self.events.append(event)

    def find(self, id: str | None, path: str = "targets") -> C:
        """A hidden combatant is refused in the same words as one that is not there."""
        one = self.state.combatants.get(id or "")
        if one is None or one.left or not self.by.sees(one):
            raise Refusal("There is no such combatant in this encounter.", path)
        return one

    def find_all(self, ids: tuple[str, ...], path: str = "targets") -> list[C]:
        if len(ids) > 1 and len(set(ids)) < len(ids):
            raise Refusal("The same combatant is named twice.", path)
        found = []
        for id in ids:
            found.append(self.find(id, path))
        return found

    def find_some(self, ids: tuple[str, ...], path: str = "targets") -> list[C]:
        if not ids:
            raise Refusal("Choose at least one combatant.", path)
        return self.find_all(ids, path)
