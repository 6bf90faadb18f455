"""The site's house rules: drafts, and the versions that have been published."""
