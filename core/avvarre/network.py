"""Requests that carry a secret to an address that the user chose."""

import ipaddress
import urllib.parse
import urllib.request


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would take the secret and the data to an address that the user did not choose."""

    def redirect_request(self, *arguments: object, **options: object) -> None:
        return None


def is_loopback(url: str) -> bool:
    """Says whether an address is on this machine."""
    host = urllib.parse.urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def opener(url: str) -> urllib.request.OpenerDirector:
    """Returns an opener that follows no redirect, and uses no proxy to reach this machine."""
    return urllib.request.build_opener(urllib.request.ProxyHandler({} if is_loopback(url) else None), _NoRedirects)
