"""Routes for house rules."""

from django.urls import include, path

from characters.house_rules import api, views

_pages = [
    path("", views.version_list, name="house_rules"),
    path("import/", views.import_rules, name="import_house_rules"),
    path("drafts/<str:house_draft_id>/", views.review_draft, name="house_draft"),
    path("drafts/<str:house_draft_id>/build/", views.build, name="build_house_draft"),
    path("drafts/<str:house_draft_id>/delete/", views.delete_draft, name="delete_house_draft"),
    path("<str:house_id>/", views.version_detail, name="house_version"),
    path("<str:house_id>/export/", views.export_rules, name="export_house_rules"),
]

urlpatterns = [
    path("site/rules/", include(_pages)),
    path("api/rulesets/", api.ruleset_list),
    path("api/rulesets/check/", api.check_rules),
    path("api/house-rules/", api.version_list),
    path("api/house-rules/<str:house_id>/", api.version_detail),
    path("api/house-rules/<str:house_id>/export/", api.export_rules),
]
