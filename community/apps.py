from django.apps import AppConfig
from django.db.models.signals import post_save, pre_delete


class CommunityConfig(AppConfig):
    name = "community"

    def ready(self) -> None:
        from accounts.signals import lost_standing
        from characters.signals import book_approved
        from combat.automation.notices.signals import finding_news
        from combat.signals import encounter_continued
        from community.activity import reports
        from community.campaigns import parts
        from community.claims import links
        from community.directory import follows, join_requests
        from community.growth import milestones, offers
        from community.roster import invitations

        encounter_continued.connect(parts.add_part)
        encounter_continued.connect(follows.pass_on_followers)
        encounter_continued.connect(join_requests.pass_on_requests)
        encounter_continued.connect(invitations.pass_on_invitations)
        lost_standing.connect(links.pass_on_unclaimed)
        book_approved.connect(offers.offer_revision)
        book_approved.connect(milestones.forget_if_taken)
        finding_news.connect(milestones.find_advancements)
        finding_news.connect(follows.find_news)
        finding_news.connect(reports.find_new_days)
        # However they came in: by a link, an invitation or a claim.
        post_save.connect(invitations.close_on_joining, sender="combat.JoinedSheet")
        post_save.connect(join_requests.close_on_joining, sender="combat.Member")
        # Signals, since these rows also go when an account does.
        pre_delete.connect(offers.withdraw_offers, sender="characters.Book")
        pre_delete.connect(join_requests.forget_request, sender="community.JoinRequest")
        pre_delete.connect(invitations.forget_invitation, sender="community.CharacterInvitation")
        pre_delete.connect(invitations.take_back_from_member, sender="combat.Member")
