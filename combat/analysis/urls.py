"""Routes for recaps and rehearsals."""

from django.urls import include, path

from combat.analysis.api import recap, rehearsals
from combat.analysis.views.recap import show_dice, show_recap
from combat.analysis.views.rehearsals import plan_rehearsal, watch_rehearsal

pages = [
    path("recap/", show_recap, name="recap"),
    path("recap/dice/", show_dice, name="recap_dice"),
    path("rehearse/", plan_rehearsal, name="rehearse"),
    path("rehearse/<slug:rehearsal_id>/", watch_rehearsal, name="rehearsal"),
]

api = [
    path("recap/", recap.read_recap),
    path("recap/board/", recap.read_still),
    path("recap/dice/", recap.read_luck),
    path("rehearsal-candidates/", rehearsals.list_candidates),
    path("rehearsals/", rehearsals.rehearsal_list),
    path("rehearsals/<slug:rehearsal_id>/", rehearsals.read_rehearsal),
    path("rehearsals/<slug:rehearsal_id>/cancel/", rehearsals.cancel_rehearsal),
    path("rehearsals/<slug:rehearsal_id>/apply/", rehearsals.apply_suggestion),
]

urlpatterns = [
    path("e/<slug:encounter_id>/", include(pages)),
    path("api/encounters/<slug:encounter_id>/", include(api)),
]
