"""Routes for encounters."""

from django.urls import include, path

from combat import polling
from combat.api import combatants, encounters, steps
from combat.pages import combatant, encounter, enemies, home, joining, mending, notes, opening, table

pages = [
    path("", encounter.play_encounter, name="encounter"),
    path("join/", joining.join_encounter, name="join"),
    path("join/<slug:invite>/", joining.join_encounter, name="invite"),
    path("enemies/", enemies.add_enemies, name="add_enemies"),
    path("table/", table.keep_table, name="table"),
    path("notes/", notes.keep_notes, name="notes"),
    path("who/<slug:combatant>/", combatant.keep_combatant, name="combatant"),
    path("mend/", mending.mend_slip, name="mend"),
]

api = [
    path("", encounters.keep_encounter),
    path("steps/", steps.keep_steps),
    path("options/", combatants.list_options),
    path("retarget/", steps.retarget_step),
    path("undo-request/", steps.keep_undo_wish),
    path("members/", encounters.keep_members),
    path("members/<str:name>/", encounters.keep_member),
    path("fallen/", combatants.remove_fallen),
    path("combatants/", combatants.add_combatants),
    path("combatants/<slug:combatant>/sheet/", combatants.keep_sheet),
    path("combatants/<slug:combatant>/player/", combatants.set_player),
    path("combatants/<slug:combatant>/stand-in/", combatants.set_stand_in),
]

urlpatterns = [
    path("e/<slug:encounter_id>/", include(pages)),
    path("api/encounters/<slug:encounter_id>/", include(api)),
    path("api/encounters/", encounters.keep_encounters),
    path("", home.show_home, name="home"),
    path("new/", opening.start_encounter, name="new_encounter"),
    path("poll/<str:ticket>", polling.poll),
    *(path("", include(f"combat.{part}.urls")) for part in ("bridge", "pace", "notifying", "insight")),
]
