import errno
import socket
import uuid

import ifaddr
import pytest

from voicecaller.display.address import Address, lan_host
from voicecaller.errors import UserError


def adapters(monkeypatch, **addresses):
    found = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("8080", "127.0.0.1", 8080),
        ("0.0.0.0:80", "0.0.0.0", 80),
        ("Kitchen.local:0", "kitchen.local", 0),
        ("[::1]:65535", "::1", 65535),
    ],
)
def test_an_address_is_a_port_with_an_optional_host(text, host, port):
    assert Address.parse(text) == Address(host, port)


@pytest.mark.parametrize("text", ["", "tv", ":80", "tv:", "-1", "65536", "::1:80", "http://tv:80"])
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(UserError, match="as in 8080"):
        Address.parse(text)


def test_a_busy_port_is_refused_with_a_remedy():
    with Address.parse("0").listen() as taken, pytest.raises(UserError, match="in use; give"):
        Address.parse(str(taken.getsockname()[1])).listen()


@pytest.mark.parametrize(
    ("code", "cause"), [(errno.EACCES, "reserved"), (errno.EADDRNOTAVAIL, "cannot listen on")]
)
def test_a_port_or_host_that_is_not_ours_is_refused(code, cause, monkeypatch):
    def refuse(*_, **__):
        raise OSError(code, "refused")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(UserError, match=cause):
        Address.parse("80").listen()


def test_a_wildcard_is_linked_by_the_home_network_address(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")
    assert Address.parse("0.0.0.0:80").link_host("0.0.0.0") == "192.168.1.20"
    assert Address.parse("[::1]:80").link_host("::1") == "[::1]"


@pytest.mark.parametrize(
    "virtual",
    [
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
    ],
)
def test_on_windows_a_virtual_adapter_is_known_by_its_description(virtual, monkeypatch):
    described = {virtual: "192.168.56.1", "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.20"}
    found = [
        ifaddr.Adapter(f"{{{uuid.UUID(int=n)}}}", description, [ifaddr.IP(ip, 24, "Ethernet")])
        for n, (description, ip) in enumerate(described.items())
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert lan_host() == "192.168.1.20"


def test_before_the_network_is_up_the_link_uses_the_machines_name(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1")
    monkeypatch.setattr(socket, "gethostname", lambda: "Kitchen")
    assert lan_host() == "kitchen.local"
    assert lan_host() in Address.parse("0.0.0.0:80").names()
