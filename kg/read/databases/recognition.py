"""Finds the producers, and tells which of them a record names."""

import pkgutil
import re
from functools import cache, lru_cache
from importlib import import_module

from kg.read import databases
from kg.read.databases.producer import UNKNOWN, Producer

# A record may name several: a database and the platform that it was searched on, or Embase and the MEDLINE that
# Embase has it from. The first in this order decides, and those that are not listed come last.
_PRECEDENCE = ("scopus", "cochrane", "embase", "ovid", "psycinfo", "ebsco", "pubmed", "proquest")


@cache
def producers() -> tuple[Producer, ...]:
    others = sorted({module.name for module in pkgutil.iter_modules(databases.__path__)} - set(_PRECEDENCE))
    modules = (import_module(f"{databases.__name__}.{name}") for name in (*_PRECEDENCE, *others))
    return tuple(producer for module in modules for producer in getattr(module, "PRODUCERS", ()))


def identify(called: str, addresses: str) -> Producer:
    """The producer that a record names as its database, in lower case, or else that its web addresses show."""
    by_name = _named(called)
    for pattern, producer in _address_patterns() if addresses else ():
        if pattern.search(addresses):
            # The address also tells the platform, whose habits these are.
            is_surer = by_name is UNKNOWN or producers().index(producer) < producers().index(by_name)
            return producer if is_surer or producer.database == by_name.database else by_name
    return by_name


@lru_cache(1 << 8)
def _named(called: str) -> Producer:
    return next((each for each in producers() if each.called and re.search(each.called, called)), UNKNOWN)


@cache
def _address_patterns() -> list[tuple[re.Pattern[str], Producer]]:
    return [(re.compile(producer.address), producer) for producer in producers() if producer.address]
