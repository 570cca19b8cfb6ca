from importlib import import_module


def __getattr__(name: str) -> object:
    return getattr(import_module("toolkit.jobs.listing"), name)
