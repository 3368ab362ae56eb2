"""The file of evidence."""

from kg.errors import InputError
from kg.model.corrections import BY_DECISION
from kg.review.evidence.stored_evidence import StoredEvidence


def refuse_first_format(evidence: StoredEvidence, wanted: str) -> None:
    """Format version 1 has no rows on sources or on likeness. Every later file has at least one source."""
    if not evidence.rows("SELECT 1 FROM evidence WHERE sort = 'source' LIMIT 1"):
        raise InputError(
            f"{evidence.path.name} is from an earlier version of bibkg, which did not note {wanted}. "
            f"Build {evidence.graph} again."
        )


def readable_evidence(evidence: str) -> str:
    """Version 1 lists what two mentions share between bars, with a mark before each thing but a co-author."""
    if evidence == BY_DECISION or evidence.startswith("weight "):
        return evidence
    marks = {"@": "venue", "%": "topic"}
    shared = (
        marks.get(each[0]) or (f"affiliation {each[1:]}" if each[0] == "#" else f"co-author {each.title()}")
        for each in evidence.split("|")
    )
    return f"shared {', '.join(shared)}"
