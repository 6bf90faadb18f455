"""Running a site: starting it, upgrading it, backing it up."""
