"""Where the display listens, and the names that it answers to."""

import errno
import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from typing import Self

import ifaddr

from voicecaller.errors import UserError

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8443
_HIGHEST_PORT = 65535
_FORM = re.compile(r"(?:(?P<host>[\w.-]+):|\[(?P<ipv6>[0-9a-f:.]+)\]:)?(?P<port>\d{1,5})", re.ASCII)
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|u?tun|tap|wg)"  # As Linux and macOS name them.
    r"|hyper-v|vmware|virtual|vpn|tunnel|tailscale|zerotier",  # As Windows describes them.
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read "[HOST:]PORT". With no host, only this machine can connect."""
        parts = _FORM.fullmatch(text.strip().lower())
        if not parts or int(parts["port"]) > _HIGHEST_PORT:
            raise UserError(
                f"{text!r} is not an address for the display; give a port up to {_HIGHEST_PORT}, "
                "as in 8080, or 0.0.0.0:8080 to let other devices in."
            )
        return cls(parts["host"] or parts["ipv6"] or _LOOPBACK, int(parts["port"]))

    @property
    def is_loopback(self) -> bool:
        return self.host in (_LOOPBACK, "::1", "localhost")

    def listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        both_families = self.host == "::" and socket.has_dualstack_ipv6()
        try:
            found = socket.getaddrinfo(self.host, self.port, family, socket.SOCK_STREAM)[0][4]
            return socket.create_server(found, family=family, dualstack_ipv6=both_families)
        except (OSError, UnicodeError) as error:
            raise UserError(self._explain(getattr(error, "errno", None))) from error

    def link_host(self, bound_to: str) -> str:
        """The host as another device should write it in a link."""
        if ip_address(bound_to).is_unspecified:
            return lan_host()
        return f"[{self.host}]" if ":" in self.host else self.host

    def names(self) -> frozenset[str]:
        """What a browser may call this machine, besides the address it connected to."""
        return frozenset({self.host, "localhost", _own_name(), f"{_own_name()}.local"})

    def certified_names(self, bound_to: str) -> frozenset[str]:
        """What a certificate has to cover."""
        in_link = self.link_host(bound_to).strip("[]")
        return (self.names() - {"0.0.0.0", "::"}) | {in_link, _LOOPBACK}

    def _explain(self, code: int | None) -> str:
        if code == errno.EADDRINUSE:
            return f"Port {self.port} is in use; give the display another, or 0 for any free port."
        if code == errno.EACCES:
            return f"Port {self.port} is reserved; give the display one above 1023."
        return (
            f"The display cannot listen on {self.host}; "
            f"use one of this machine's addresses, or 0.0.0.0:{self.port} for all of them."
        )


def everywhere() -> str:
    """All addresses, and the usual port if it is free, so that a link outlives a restart."""
    with suppress(OSError), socket.create_server(("", _USUAL_PORT)):
        return f"0.0.0.0:{_USUAL_PORT}"
    return "0.0.0.0:0"


def lan_host() -> str:
    """This machine's likeliest address on the home network, read from its adapters."""
    candidates = [
        (_is_virtual(adapter), not address.is_private, order, str(address))
        for order, adapter in enumerate(ifaddr.get_adapters())
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    # At boot there may be no network yet, but the name will work once there is.
    return min(candidates)[-1] if candidates else f"{_own_name()}.local"


def _is_virtual(adapter: ifaddr.Adapter) -> bool:
    """On Windows `name` is a GUID. `nice_name` is the driver's description, or else the name."""
    return bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))


def _own_name() -> str:
    return socket.gethostname().lower().partition(".")[0]
