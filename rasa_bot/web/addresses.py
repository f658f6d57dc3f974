"""The addresses at which learners' devices can reach this server."""

import ipaddress
import socket
from collections.abc import Sequence
from dataclasses import dataclass

import psutil


def _network_addresses() -> list[str]:
    """A school's or a home's network comes before those that containers make for themselves, which begin with 172."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.ip_address(own.address)
        for name, addresses in psutil.net_if_addrs().items()
        for own in addresses
        if name in working and own.family == socket.AF_INET
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: address.startswith("172."))


@dataclass(frozen=True)
class ServerAddresses:
    scheme: str
    given_names: Sequence[str]
    host: str | None
    """None if it listens on every network."""
    port: int

    def names(self) -> list[str]:
        """The likeliest to work first: a phone seldom knows a laptop by its name. A laptop's numbers may change."""
        return [*self.given_names, *([self.host] if self.host else [*_network_addresses(), socket.gethostname()])]

    def all(self) -> list[str]:
        hosts = (f"[{name}]" if ":" in name else name for name in dict.fromkeys(self.names()))
        return [f"{self.scheme}://{host}:{self.port}" for host in hosts]
