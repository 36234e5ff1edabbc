"""The labs that are running, so that a failed test can show their logs."""

from contextlib import contextmanager

from savin_lab import Lab

running_labs = []


@contextmanager
def running_lab(directory):
    with Lab(directory) as lab:
        running_labs.append(lab)
        yield lab
        running_labs.remove(lab)
