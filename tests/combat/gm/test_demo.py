from django.contrib.auth.models import User

from combat.visibility.encounter_list import listings_for
from config.demo.stories import fill_site


def test_the_demo_opens_on_the_boss_in_the_middle_of_a_wind_up(db, media, client_for):
    fill_site()
    for user in User.objects.filter(username__in=["demo-player", "demo-gm"]):
        first = listings_for(user)[0]
        assert (first.title, bool(first.yours)) == ("The Glass Seraph", True)
        assert "Winding up: Daybreak" in client_for(user).get(first.get_absolute_url()).text
