import hashlib
import json
from pathlib import Path

import pytest
from samples import ORCID_1, authorship, entry, work
from servers import closed_port

import kg

KEY = "secret-key"
with_and_without_key = pytest.mark.parametrize("key", ["", KEY])


def fetched():
    return [json.loads(line) for line in Path("works.jsonl").read_text().splitlines()]


def articles(count, stem="10.5555/n"):
    return [work(number, doi=f"https://doi.org/{stem}{number}") for number in range(1, count + 1)]


def dois(works):
    return [each["doi"] for each in works]


def test_a_bibliography_gains_orcids_and_citations(command, fetch, openalex):
    Path("refs.bib").write_text(entry(title="Study number 1", author="Ada Example", doi="10.5555/N1"))
    openalex.works = [articles(1)[0] | {"authorships": [authorship("Ada Example", 1, ORCID_1)], "cited_by_count": 7}]
    command("build", "refs.bib")
    assert fetch("-g", "output/graph.ttl").stdout == "works.jsonl: 1 work\n"
    assert "1 publication and" in command("build", "refs.bib", "works.jsonl").stdout
    assert kg.open().query(f'ASK {{ ?work kg:citedByCount 7 ; dcterms:creator/frapo:hasORCID "{ORCID_1}" }}')


@pytest.mark.parametrize(("stem", "requests"), [("10.5555/n", 3), ("10.5555/" + "(long)" * 6, 5)])
def test_dois_are_batched_by_number_and_by_length(fetch, openalex, stem, requests):
    openalex.works = articles(250, stem)
    assert fetch("--dois", "-", input="\n\n".join(dois(openalex.works))).exit_code == 0
    assert (sorted(dois(fetched())), len(openalex.requests)) == (sorted(dois(openalex.works)), requests)


def test_odd_other_and_unknown_dois(fetch, openalex):
    odd = [work(n, doi=f"10.5555/a{sign}b") for n, sign in enumerate("+|,#?<", 10)]
    openalex.works = [*odd, work(1, doi="10.5555/first", locations=[{"doi": "https://doi.org/10.5555/second"}])]
    result = fetch(*dois(odd), "10.5555/second", "10.5555/unknown", "10.5555/un+known")
    assert (result.exit_code, sorted(dois(fetched()))) == (0, sorted(dois(openalex.works)))
    assert Path("works.missing.txt").read_text().split() == ["10.5555/unknown", "10.5555/un+known"]


def test_a_batch_of_dois_may_run_over_a_page(fetch, openalex):
    openalex.works = [*articles(100), work(999, doi="10.5555/n1")]
    fetch(*dois(openalex.works))
    assert len(fetched()) == 101


@with_and_without_key
def test_a_filter_is_paged_to_its_end(fetch, openalex, key):
    openalex.works = articles(250)
    assert fetch("--filter", "type:article", key=key).stderr.startswith("250 works match")
    assert fetched() == openalex.works
    assert [path.name for path in Path().iterdir()] == ["works.jsonl"]


def test_a_person_and_an_organisation_narrow_each_other(fetch, openalex):
    ada = authorship("Ada", 1, f"https://orcid.org/{ORCID_1}")
    north = {"institutions": [{"ror": "https://ror.org/00aaaaa11"}]}
    openalex.works = [work(1, authorships=[ada]), work(2, authorships=[ada | north]), work(3, authorships=[north])]
    fetch("--orcid", f"https://orcid.org/{ORCID_1}", "--ror", "00aaaaa11")
    assert fetched() == [openalex.works[1]]


def test_a_filter_of_many_topics_is_asked_slowly(fetch, openalex):
    openalex.works = [each | {"topics.id": "T1"} for each in articles(150)]
    fetch("--filter", "topics.id:" + "|".join(f"T{number}" for number in range(11)))
    assert len(fetched()) == 150


def test_cut_author_lists_are_completed(fetch, openalex):
    crowd = [authorship(f"Author {number}") for number in range(150)]
    openalex.works = [work(number, authorships=crowd) for number in (1, 2, 3)]
    openalex.merged = {"W2": "W1", "W3": "W404"}
    result = fetch("--filter", "type:article")
    assert [(each["id"][-2:], len(each["authorships"])) for each in fetched()] == [("W1", 150), ("W3", 100)]
    assert (result.exit_code, "still cut: 1" in result.stderr) == (0, True)


@pytest.mark.parametrize(
    ("count", "key", "message"), [(10_001, "", "need a free key"), (10_001, KEY, "raise --max-works")]
)
def test_a_large_pull_states_its_size_first(fetch, openalex, count, key, message):
    openalex.works = articles(count)
    result = fetch("--filter", "type:article", key=key)
    assert (result.exit_code, len(openalex.requests), list(Path().iterdir())) == (2, 1, [])
    assert "10,001 works match" in result.stderr and message in result.stderr


def test_a_list_that_falls_short_of_its_count_is_reported(fetch, openalex):
    openalex.faults = [(200, {}, json.dumps({"meta": {"count": 2}, "results": articles(1)}).encode())]
    result = fetch("--filter", "type:article")
    assert (result.exit_code, "counted 2 works" in result.stderr, len(fetched())) == (1, True, 1)


def test_throttles_and_faults_are_waited_out(fetch, openalex):
    openalex.works = articles(1)
    throttle = 429, {"Retry-After": "33"}, b'{"reason": "requests_per_second"}'
    openalex.faults = [throttle, (500, {}, b""), (200, {}, b"<html>"), (200, {"Content-Length": 99}, b"{")]
    assert fetch("--filter", "type:article").exit_code == 0
    assert (fetched(), openalex.waits[1:]) == (openalex.works, [33, 4, 8, 16])


@with_and_without_key
@pytest.mark.parametrize("by_doi", [False, True])
def test_a_spent_budget_stops_and_the_next_run_resumes(fetch, openalex, key, by_doi):
    openalex.works, openalex.budget = articles(250), 2
    arguments = dois(openalex.works) if by_doi else ["--filter", "type:article"]
    Path("works.jsonl").write_text("earlier")
    stopped = fetch(*arguments, key=key)
    assert (stopped.exit_code, max(openalex.waits), Path("works.jsonl").read_text()) == (2, 1, "earlier")
    assert "budget is spent" in stopped.stderr and "200 works are kept" in stopped.stderr
    assert KEY not in stopped.output + "".join(path.read_text() for path in Path().iterdir())
    assert "different download" in fetch("--filter", "type:book").stderr

    with Path("works.jsonl.part").open("a") as part:
        part.write('{"id": "cut off')
    openalex.budget = 2
    assert fetch(*arguments, key=key).exit_code == 0
    assert sorted(dois(fetched())) == sorted(dois(openalex.works))


@pytest.mark.parametrize("key", ["hidden-key", "hidden\nkey", "hidden-kéy"])
def test_a_bad_key_is_not_shown(fetch, key):
    result = fetch("10.5555/n1", key=key)
    assert (result.exit_code, "OPENALEX_API_KEY" in result.stderr, "hidden" in result.output) == (2, True, False)


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        *(
            ["--filter", text]
            for text in ["", " ", ",", "type:", "type:article,", "doi:" + "a|" * 101, "a:" + "b" * 5000]
        ),
        ["--orcid", ""],
        ["--ror", "north"],
        ["not-a-doi"],
        ["10.5555/n1", "--filter", "type:article"],
        ["10.5555/n1", "-o", "refs.bib"],
        ["-g", "absent.ttl"],
    ],
)
def test_mistakes_cost_no_request(fetch, openalex, arguments):
    result = fetch(*arguments)
    assert (result.exit_code, result.stderr[:4], openalex.requests) == (2, "kg: ", [])


def test_the_servers_complaint_about_a_filter_is_shown(fetch, openalex):
    assert "colour is not a valid field" in fetch("--filter", "colour:red").stderr
    assert len(openalex.requests) == 1


def test_no_network_is_said_without_waiting(command, openalex):
    with closed_port() as port:
        result = command("fetch", "10.5555/n1", "--api-url", f"http://127.0.0.1:{port}")
    assert (result.exit_code, "Cannot reach" in result.stderr, openalex.waits) == (2, True, [])


def test_from_python(openalex, tmp_path):
    openalex.works = articles(1)
    report = kg.fetch(tmp_path / "works.jsonl", dois=["10.5555/n1", "10.5555/n2"], api_url=openalex.url)
    assert (report.works, report.missing) == (1, ["10.5555/n2"])


@pytest.mark.parametrize(
    "selection",
    [["--filter", "type:article"], ["--orcid", ORCID_1], ["--ror", "00aaaaa11"], ["10.5555/n1", "10.5555/n2"]],
)
def test_retracted_works_are_fetched(fetch, openalex, selection):
    authors = [
        authorship(
            "Ada Example", 1, f"https://orcid.org/{ORCID_1}", institutions=[{"ror": "https://ror.org/00aaaaa11"}]
        )
    ]
    openalex.works = [each | {"authorships": authors} for each in articles(2)]
    openalex.works[0]["is_pulled"] = True
    assert fetch(*selection).exit_code == 0
    assert fetched() == openalex.works


@pytest.mark.parametrize("by_doi", [False, True])
def test_a_download_begun_without_retracted_works_gains_them(fetch, openalex, by_doi):
    openalex.works = sorted(articles(150), key=lambda each: each["doi"])
    openalex.works[0]["is_pulled"] = True
    names = [doi.removeprefix("https://doi.org/") for doi in dois(openalex.works)]
    size = Path("works.jsonl.part").write_text("".join(json.dumps(each) + "\n" for each in openalex.works[1:100]))
    request = "dois:" + hashlib.sha256(" ".join(names).encode()).hexdigest() if by_doi else "type:article"
    state = {"batches": 1, "missing": names[:1]} if by_doi else {"position": {"page": "2"}, "expected": 149}
    state |= {"version": 1, "request": f"{openalex.url} {request}", "size": size}
    Path("works.jsonl.state").write_text(json.dumps(state))
    assert fetch(*(names if by_doi else ["--filter", "type:article"])).exit_code == 0
    assert sorted(dois(fetched())) == dois(openalex.works)
    assert not Path("works.missing.txt").exists()


def test_a_tilde_is_the_home_folder(openalex, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    openalex.works = articles(1)
    kg.fetch("~/works.jsonl", filter="type:article", api_url=openalex.url)
    assert json.loads((tmp_path / "home" / "works.jsonl").read_text()) == openalex.works[0]
