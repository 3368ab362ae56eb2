"""The explorer's templates, with the site's own frame and with links that lead to files."""

from collections.abc import Container
from pathlib import Path

from jinja2 import ChoiceLoader, FileSystemLoader

from kg.model.namespaces import PREFIXES
from kg.serve import rendering
from kg.serve.site.catalogue import About
from kg.serve.site.paths import REGISTRIES, TO_ROOT, path_of
from kg.serve.site.quick_jinja import QuickEnvironment

# Things of other kinds have no page here. Those with such an IRI have one there.
_RESOLVING = (*REGISTRIES.values(), PREFIXES["wd"], "http://id.nlm.nih.gov/mesh/")


class SiteTemplates:
    def __init__(self, about: About, url: str, with_pages: Container[str], **shared: object) -> None:
        """The `shared` values are for all templates and their macros."""

        def page(iri: str | None) -> str | None:
            """A private IRI has become None."""
            if iri and iri in with_pages:
                return f"{TO_ROOT}{path_of(iri)}/"
            return iri if iri and iri.startswith(_RESOLVING) else None

        assert rendering.templates.loader
        # A template of the site's takes the place of the explorer's with that name.
        loader = ChoiceLoader([FileSystemLoader(Path(__file__).with_name("templates")), rendering.templates.loader])
        self._templates = QuickEnvironment(rendering.templates, loader)
        self._templates.filters.update(page=page, turtle=lambda iri: f"{TO_ROOT}{path_of(iri)}.ttl")
        self._templates.globals.update(
            shared, page_link=rendering.linker(page), site=about, url=url, root=TO_ROOT, reviewing=False
        )

    def render(self, template: str, /, **values: object) -> bytes:
        return self._templates.get_template(f"{template}.html").render(values).encode(errors="replace")
