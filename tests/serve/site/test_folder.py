import os

import pytest
from samples import entry

import kg
from kg.serve.site.folder import LIST_OF_FILES, drafting_site


def export(folder, files, force=False):
    with drafting_site(folder, force) as draft:
        for name, text in files.items():
            draft.write(name, text.encode())
    return draft.left_behind


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST_OF_FILES)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_a_second_export_removes_only_what_the_first_wrote(tmp_path):
    export(tmp_path, {"index.html": "1", "work/a/index.html": "a", "work/b/index.html": "b", "work/c.ttl": "c"})
    own = {"CNAME": "example.org", "work/a/paper.pdf": "mine", "work/c.ttl": "edited"}
    for name, text in own.items():
        (tmp_path / name).write_text(text)
    assert export(tmp_path, {"index.html": "2", "work/d/index.html": "d"}) == ["work/c.ttl"]
    assert held(tmp_path) == own | {"index.html": "2", "work/d/index.html": "d"}
    assert not (tmp_path / "work/b").exists()


@pytest.mark.parametrize("name", ["index.html", "static/style.css"])
def test_a_file_of_the_users_is_replaced_only_by_force(tmp_path, name):
    export(tmp_path, {"static/style.css": "1", "a.ttl": "1"})
    (tmp_path / name).write_text("mine")
    before, new = held(tmp_path), {"index.html": "2", "static/style.css": "2", "a.ttl": "2"}
    with pytest.raises(kg.InputError, match="was not written by bibkg, or has been changed"):
        export(tmp_path, new)
    assert held(tmp_path) == before
    export(tmp_path, new, force=True)
    assert held(tmp_path) == new


@pytest.mark.parametrize("steps", range(5))
def test_the_next_export_tidies_up_after_an_interrupted_one(tmp_path, monkeypatch, steps):
    export(tmp_path, {"index.html": "1", "work/a.ttl": "1"})
    left, replace = iter(range(steps)), os.replace

    def interrupted(*paths):
        if next(left, None) is None:
            raise KeyboardInterrupt
        replace(*paths)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", interrupted)
        export(tmp_path, {"index.html": "2", "work/b.ttl": "2", "doi/c.ttl": "2"})
    export(tmp_path, {"index.html": "3"})
    assert held(tmp_path) == {"index.html": "3"}


def test_the_list_of_files_cannot_name_one_outside_the_folder(tmp_path):
    export(tmp_path / "site", {"a": "same"})
    (tmp_path / "a").write_text("same")
    listed = tmp_path / "site" / LIST_OF_FILES
    listed.write_text(listed.read_text().replace(" a\n", " ../a\n"))
    export(tmp_path / "site", {"b": ""})
    assert (tmp_path / "a").exists()


def test_a_process_that_still_writes_after_a_failure_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), drafting_site(tmp_path, False) as draft:
        raise KeyboardInterrupt
    with pytest.raises(FileNotFoundError):
        draft.write("work/a/index.html", b"")
    assert list(tmp_path.iterdir()) == []


def test_two_exports_do_not_share_a_folder(tmp_path):
    with drafting_site(tmp_path, False) as draft:
        draft.write("a", b"")
        with pytest.raises(kg.InputError, match="Another export"):
            export(tmp_path, {"b": ""})


def test_the_command_says_what_a_base_that_is_no_folder_lacks(command, tmp_path):
    (tmp_path / "a.bib").write_text(entry(title="One", author="Boole, George", abstract="A summary."))
    command("build", "a.bib", "-j", 1, "--base", "https://example.org/works#")
    result = command("export", "site", "-o", "public", "-j", 2, "--all-abstracts")
    assert result.stdout == "public: pages for 1 work, 1 person, 0 organisations and 0 venues\n"
    assert "IRIs that begin with https://example.org/works# cannot lead to them" in result.stderr
    assert "There is no sitemap" in result.stderr
    [page] = (tmp_path / "public").glob("work/*/index.html")
    assert "A summary." in page.read_text()
    command("export", "site", "-o", "public", "-j", 1, "--url", "https://example.org/works")
    assert f"<loc>https://example.org/works/work/{page.parent.name}/<" in (tmp_path / "public/sitemap.xml").read_text()
    assert "A summary." not in page.read_text()
    assert "files beside a graph are private" in command("export", "site", "-o", "output").stderr
    assert "must be a web address" in command("export", "site", "-o", "public", "--url", "example.org").stderr
