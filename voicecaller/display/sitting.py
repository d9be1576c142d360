"""Which screen has which player's seat, on the players' link."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import ip_address

from voicecaller.display.access import Role
from voicecaller.display.naming import Json


@dataclass(eq=False)
class Viewer:
    """One open socket."""

    role: Role
    screen: str
    """The browser's own secret, by which its second tab or its new socket is known."""
    address: str | None
    player: str | None = None
    outcome: Json | None = None
    """Of its latest form, until it has been sent."""

    def shares_a_device_with(self, other: "Viewer") -> bool:
        """A page can make up secrets, but not addresses. The host's own machine is trusted."""
        if self.address is None or self.address != other.address:
            return False
        return not ip_address(self.address.removeprefix("::ffff:")).is_loopback


class Seats:
    """A seat is one device's for as long as it is connected. Use it on the server's thread."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._viewers: set[Viewer] = set()

    def __len__(self) -> int:
        return len(self._viewers)

    @contextmanager
    def visit(self, viewer: Viewer) -> Iterator[None]:
        self._viewers.add(viewer)
        try:
            yield
        finally:
            self._viewers.remove(viewer)
            self._on_change()

    def sit(self, viewer: Viewer, player: str | None) -> None:
        """In place of the seat that it had. One that is taken leaves it with none."""
        if viewer.role is Role.PLAYERS:
            self._seat(viewer, None if player in self._taken_from(viewer) else player)

    def free(self, viewer: Viewer, player: str) -> None:
        if viewer.role is Role.HOST:
            for other in self._viewers:
                other.player = None if other.player == player else other.player
            self._on_change()

    def as_seen_by(self, viewer: Viewer) -> Json:
        return {"own": viewer.player, "taken": sorted(self._taken_from(viewer))}

    def _seat(self, viewer: Viewer, player: str | None) -> None:
        """A device has one seat: its other tabs go with it, and its other browsers lose theirs."""
        for each in self._viewers:
            if each is viewer or (each.screen == viewer.screen and each.player):
                each.player = player
            elif player and each.shares_a_device_with(viewer):
                each.player = None
        self._on_change()

    def _taken_from(self, viewer: Viewer) -> set[str]:
        is_host = viewer.role is Role.HOST
        others = (each for each in self._viewers if is_host or each.screen != viewer.screen)
        return {each.player for each in others if each.player}
