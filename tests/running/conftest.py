from tests.running.careless import victim  # noqa: F401
