"""Fixtures for every Python layer. A failed test shows the logs of the running routers."""

import pytest
from labs import running_lab, running_labs


@pytest.fixture
def lab(tmp_path):
    """An empty lab for one test."""
    with running_lab(tmp_path) as lab:
        yield lab


@pytest.fixture(scope="module")
def shared_lab(tmp_path_factory):
    """An empty lab that the tests of one module share."""
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed:
        routers = [router for lab in running_labs for router in lab.routers.values()]
        report.sections.append(("Router logs", "".join(router.logs() for router in routers)))
    return report
