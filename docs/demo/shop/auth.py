"""Sessions with the payment provider."""


def refresh_token(session):
    """Trades the refresh token for a new pair."""
    return session.post("/oauth/token", retries=0)
