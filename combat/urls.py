"""Routes for encounters."""

from django.urls import include, path

from combat import polling
from combat.api import combatants, encounters, prose, reading, steps
from combat.api import reports as reports_api
from combat.views import (
    combatant,
    encounter,
    enemies,
    home,
    join,
    new_encounter,
    notes,
    reports,
    settings,
    undo,
    unread,
)

pages = [
    path("join/", join.join_encounter, name="join"),
    path("join/<slug:invite>/", join.join_encounter, name="invite"),
    path("enemies/", enemies.add_enemies, name="add_enemies"),
    path("table/", settings.edit_settings, name="encounter_settings"),
    path("notes/", notes.edit_notes, name="notes"),
    path("who/<slug:combatant>/", combatant.combatant_detail, name="combatant"),
    path("mend/", undo.undo_steps, name="undo"),
    path("read/", unread.mark_all_read, name="mark_read"),
]

api = [
    path("", encounters.encounter_detail),
    path("steps/", steps.step_list),
    path("steps/<int:seq>/prose/", prose.prose_detail),
    path("steps/<int:seq>/report/", reports_api.report_prose),
    path("read/", reading.read_mark_detail, name="read_mark"),
    path("options/", combatants.list_options),
    path("retarget/", steps.retarget_step),
    path("undo-request/", steps.undo_request_detail),
    path("members/", encounters.member_list),
    path("members/<str:name>/", encounters.member_detail),
    path("fallen/", combatants.remove_fallen),
    path("combatants/", combatants.add_combatants),
    path("combatants/<slug:combatant>/sheet/", combatants.sheet_detail),
    path("combatants/<slug:combatant>/player/", combatants.set_player),
    path("combatants/<slug:combatant>/stand-in/", combatants.set_stand_in),
]

urlpatterns = [
    path("e/<slug:encounter_id>/", encounter.play_encounter, name="encounter"),
    path("e/<slug:encounter_id>/", include(pages)),
    path("api/encounters/<slug:encounter_id>/", include(api)),
    path("api/encounters/", encounters.encounter_list),
    path("", home.show_home, name="home"),
    path("new/", new_encounter.start_encounter, name="new_encounter"),
    path("poll/<str:ticket>", polling.poll),
    path("reports/", reports.show_reports, name="reports"),
    path("reports/<int:report_id>/", reports.judge_report, name="judge_report"),
    path("api/preview/", prose.preview_prose),
    path("api/reports/", reports_api.list_reports),
    path("api/reports/<int:report_id>/", reports_api.judge_report),
]
