"""ProQuest."""

from kg.read.databases.producer import Producer

PRODUCERS = [Producer("ProQuest", called=r"proquest", address=r"proquest\.com/\S*docview/")]
