"""What makes a run count."""

from savin_lab import LabError

from .generator import Result
from .load import Direction
from .systems.system import System


class WrongOutput(LabError):
    """A run that does not count."""


def check_output(system: System, direction: Direction, result: Result) -> None:
    if result.probes_passed and system.filters:
        raise WrongOutput(f"{system.name} passed {result.probes_passed} probes that it must deny")
    if result.misdirected:
        raise WrongOutput(f"{system.name} sent packets back out of the port that they came in by")
    if not result.received:
        raise WrongOutput(f"{system.name} forwarded nothing")
    for sample in result.samples:
        if not direction.agrees(sample, expected := system.expected(direction, sample)):
            raise WrongOutput(f"{system.name} sent\n{sample[:128].hex()} in place of\n"
                              f"{expected[:128].hex()}")


def check_delivery(system: System, result: Result) -> None:
    """A frame is sent only when there is room for it, so all but a few must arrive."""
    if result.received < 0.99 * result.sent:
        raise WrongOutput(f"{system.name} forwarded {result.received} of {result.sent} packets")


def check_sessions(system: System, least: int) -> None:
    if system.filters and least and (sessions := system.sessions()) < least:
        raise WrongOutput(f"{system.name} has {sessions} sessions for {least} flows")
