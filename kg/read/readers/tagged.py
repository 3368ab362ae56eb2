"""What the readers of tagged lines share."""

from abc import abstractmethod
from collections.abc import Iterator

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.fields import checked
from kg.read.files.chunk import Chunk
from kg.read.files.reader import Reader
from kg.read.syntax import tagged


class TaggedReader(Reader):
    """A subclass gives the layout, the `boundary` between records, and the way from a record's tags to a `Record`."""

    layout: tagged.Layout

    @abstractmethod
    def to_record(self, fields: tagged.Fields, log: Log) -> Record:
        """Takes from the fields what it reads."""

    def records(self, text: str, log: Log) -> Iterator[tagged.Fields]:
        return tagged.records(text, self.layout, log)

    def read(self, chunk: Chunk, log: Log) -> Iterator[Record]:
        for fields in self.records(chunk.text(log), log):
            record = self.to_record(fields, log)
            if checked.names_a_work(record, log):
                log.unmapped.update(fields.unread.keys())
                yield record
