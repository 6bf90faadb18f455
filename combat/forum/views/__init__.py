"""The pages for copying to a forum, sharing and free rolls."""
