"""Routes for the grid, triggers, edits to enemies and set-ups."""

from django.urls import include, path

from combat.gm import api
from combat.gm.views import builder, grid, set_ups, triggers

pages = [
    path("grid/", grid.edit_grid, name="grid"),
    path("triggers/", triggers.trigger_list, name="triggers"),
    path("set-ups/", set_ups.set_up_list, name="set_ups"),
    path("who/<slug:combatant>/edit/", builder.edit_enemy, name="edit_enemy"),
]

routes = [
    path("grid/", api.post_grid),
    path("triggers/", api.list_triggers),
    path("combatants/<slug:combatant>/enemy/", api.read_enemy),
    path("set-ups/", api.save_set_up),
    path("set-ups/use/", api.use_set_up),
]

urlpatterns = [
    path("e/<slug:encounter_id>/", include(pages)),
    path("scene-drafts/<slug:draft_id>/", builder.preview_draft, name="scene_draft"),
    path("scene-drafts/<slug:draft_id>/build/", builder.build_draft, name="build_scene_draft"),
    path("api/encounters/<slug:encounter_id>/", include(routes)),
    path("api/set-ups/", api.list_set_ups),
    path("api/set-ups/<str:set_up_id>/", api.set_up_detail),
]
