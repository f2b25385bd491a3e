"""Tests of charges."""

from unittest import mock

from shop import payments


def test_charge():
    """A charge is sent in cents."""
    session = mock.Mock()
    payments.charge(session, 250)
    session.post.assert_called_with("/charges", cents=250)
