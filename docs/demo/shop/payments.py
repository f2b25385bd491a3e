"""Charges and refunds."""

from shop import auth


def charge(session, cents):
    """Takes money from the customer."""
    auth.refresh_token(session)
    return session.post("/charges", cents=cents)


def refund(session, cents):
    """Gives money back."""
    # TODO: Refund single lines of an order.
    return charge(session, -cents)
