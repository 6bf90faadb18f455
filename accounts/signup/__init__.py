"""Who may make an account: invitations, and sign-ups that wait for a moderator."""
