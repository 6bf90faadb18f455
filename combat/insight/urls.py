"""Routes for recaps and rehearsals."""

from django.urls import include, path

from combat.insight import recap_api, recap_pages, rehearsal_api, rehearsal_pages

pages = [
    path("recap/", recap_pages.show_recap, name="recap"),
    path("recap/dice/", recap_pages.show_dice, name="recap_dice"),
    path("rehearse/", rehearsal_pages.plan_rehearsal, name="rehearse"),
    path("rehearse/<slug:rehearsal_id>/", rehearsal_pages.watch_rehearsal, name="rehearsal"),
]

api = [
    path("recap/", recap_api.read_recap),
    path("recap/board/", recap_api.read_still),
    path("recap/dice/", recap_api.read_luck),
    path("rehearsal-candidates/", rehearsal_api.list_candidates),
    path("rehearsals/", rehearsal_api.keep_rehearsals),
    path("rehearsals/<slug:rehearsal_id>/", rehearsal_api.read_rehearsal),
    path("rehearsals/<slug:rehearsal_id>/cancel/", rehearsal_api.cancel_rehearsal),
]

urlpatterns = [
    path("e/<slug:encounter_id>/", include(pages)),
    path("api/encounters/<slug:encounter_id>/", include(api)),
]
