from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="run the browser tests on what tools/site builds")


def pytest_ignore_collect(collection_path, config):
    """These need tools/site, and so its compiler."""
    if collection_path.name.startswith("test_site_") and not config.getoption("site"):
        return True
    return None
