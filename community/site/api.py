"""The API for the site's settings and for one's name."""

from msgspec import Struct
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from characters.portraits import MEGABYTES
from community.site import renaming, settings
from community.site.logo import set_logo
from core.api import documented
from core.limits import takes_upload
from core.site import Signup, Site, stored_site
from rules.common.state import Settings
from rules.parsing import parse
from rules.problems import Refusal


class SeenSite(Struct):
    """`logo` is a path on this site. `ruleset`, `encounter`, `markup` and `flavour` are the defaults."""

    name: str
    signup: Signup
    logo: str
    accent: str
    welcome: str
    forum_url: str
    ruleset: str
    encounter: Settings
    markup: str
    flavour: str


def _shape(site: Site) -> SeenSite:
    fields = {name: getattr(site, name) for name in SeenSite.__struct_fields__}
    return SeenSite(**fields | {"logo": site.logo_url, "ruleset": site.default_ruleset})


@documented("GET", "Read the site's settings", response=SeenSite)
@documented("PATCH", "Change the site's settings (moderators)", request=settings.SiteChanges, response=SeenSite)
@api_view(["GET", "PATCH"])
@permission_classes([IsAuthenticatedOrReadOnly])
def site_detail(request: Request) -> Response:
    if request.method != "PATCH":
        return Response(_shape(stored_site()))
    settings.require_site_moderator(request.user)
    return Response(_shape(settings.change_site(request.user, parse(request.data, settings.SiteChanges))))


@takes_upload(MEGABYTES)
@documented("PUT", "Set the site's logo; the body is the picture (moderators)", response=SeenSite)
@documented("DELETE", "Remove the site's logo (moderators)", response=SeenSite)
@api_view(["PUT", "DELETE"])
def logo_detail(request: Request) -> Response:
    settings.require_site_moderator(request.user)
    if request.method == "PUT" and request.stream is None:
        raise Refusal("Send the picture as the request's body.", "logo")
    return Response(_shape(set_logo(request.user, request.stream if request.method == "PUT" else None)))


@documented("PUT", "Change your name", request=renaming.NewName, response=renaming.NewName)
@api_view(["PUT"])
def change_name(request: Request) -> Response:
    user = caller(request)
    renaming.rename(user, parse(request.data, renaming.NewName).name)
    return Response(renaming.NewName(user.username))
