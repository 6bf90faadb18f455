"""The pages and API for the site's own settings, which `core.site` keeps, and for changing one's name."""
