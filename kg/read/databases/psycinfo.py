"""APA PsycInfo."""

from kg.read.databases.ovid import ovid_address
from kg.read.databases.producer import Producer

PRODUCERS = [Producer("PsycInfo", called=r"psycinfo", address=ovid_address(r"psy[ch]\w*"), marks_titles=True)]
