"""Cleaning takes out what is private, leaves what only looks so, and counts what it took."""

import json
import re
from pathlib import Path

import pytest

from kg.values.private import Emails, public_address, public_text

CASES = Path(__file__).parent / "cases"
TITLE = "Tide tables for the harbours of the northern coast"
WHOLLY_PRIVATE = """
10.1.2.3/a 172.20.0.1/a 192.168.1.1:81/a 169.254.1.1/a 100.64.0.1/a [fd00::1]/a localhost nas/a wiki:8080 nas.local/a
files.corp/a intranet.example.org/a wiki.internal.example.org/a x-my.sharepoint.com/personal/ida/a
x.sharepoint.com/:b:/s/team/Eab?e=4x 1drv.ms/b/s!Ab drive.google.com/file/d/1AbC/view
docs.google.com/document/d/1AbC/edit drive.google.com/open?id=1AbC www.dropbox.com/s/ab12/a.pdf
www.dropbox.com/scl/fi/ab/a.pdf?rlkey=x x.app.box.com/s/ab12 cloud.example.edu/s/AbCdEfGh1234567
files.example.edu/index.php/s/AbCdEfGh1234567 www.overleaf.com/read/abcdef figshare.com/s/ab12 mega.nz/file/ab#key
x.sharepoint.com/sites/lab/a.pdf drive.usercontent.google.com/download?id=1AbC x.app.box.com/v/tides
files.example.de/s/AbCdEfGh1234567 x.zoom.us/rec/share/Ab1 internal.example.org/a wiki.corp.example.com/a
www-bay.ez27.periodicos.example.gov.br/a bay.example.elogim.com/a biblioteca.example.edu.co:2191/a
"""
HONEST_ADDRESSES = """
bay.org/get.php?file=/library/pdfs/a.pdf
acl-org.github.io/a www.haproxy.org/ www-net.cs.umass.edu/a www.net.in.tum.de/a www.info.ucl.ac.be/a
www.edu.gov.on.ca/a www.lab.edu.example.ac.jp/a www.example.com.cn/a bay.org.s3.amazonaws.com/a
www-cs-faculty.example.edu/ s3-us-west-2.amazonaws.com/a www-ai.cs.example.de/a e-gov.agency.gov.br/a
www.health.gov.bc.ca/a www.library.gov.bc.ca/a 103.1.2.3/a 127a.example.org/a 172.32.0.1/a 100.1.2.3/a githubcom/a
local.example.dk/a www.dropbox.com/business docs.google.com/document/d/e/2PACX/pub figshare.com/articles/1
bay.org/home/ida/a.pdf bay.org/~ida/ bay.org/?sid=12 bay.org/?session=2019RS bay.org/?session=2017-18
bay.org/?sessionid=4521 bay.org/?key=MaBr04 bay.org/?key=conf/tides/MarshR04 bay.org/?key=marsh_tides_2004
bay.org/?auth=Marsh bay.org/?user=marsh bay.org/?signature=Cod.12 bay.org/?login=false bay.org/?code=AB12345
bay.org/link?sid=EMBASE&issn=10960031 scholar.google.com/citations?user=Ab3dE9gAAAAJ
bay.org/tides@lists.example.org/msg1.html bay.org/search?l=tides@lists.example.org
bay.org/?mid=20210414.23473-1-ida@example.org
corp.example.gov/a www.corp.example.com/a internal.medicine.example.edu/a www.proxyvoting.co.uk/a bay.org:2020/a
bay.org/?page=/home/about bay.org/?file=/media/docs/a.pdf bay.org/?file=~/media/a.pdf bay.org/?session=2019RS1
bay.org/?sid=NODE01234567 bay.org/s/tidetables20211 bay.org/ASIAPACIFICCOUNTRIES
"""


@pytest.fixture
def built(command):
    """Builds one file, and gives the graph's text, the report's counts of removals and what the command said."""

    def run(name, text):
        Path(name).write_text(text, "utf-8")
        result = command("build", name, "-o", "out/graph.nt", "--full")
        assert result.exit_code == 0, result.output
        report = json.loads(Path("out/graph.report.json").read_text("utf-8"))
        return Path("out/graph.nt").read_text("utf-8"), report["removed_as_private"], result.stderr

    return run


def test_leaks_go_from_the_graph_and_are_counted(built):
    graph, removed, said = built("leaks.bib", (CASES / "leaks.bib").read_text())
    everything = "".join(path.read_text("utf-8", "replace") for path in Path("out").iterdir())
    assert not re.search(r"(?i)secret\d|imarsh|myaccess|remote\.example|//nas|sharepoint", everything)
    for kept in (
        '"10.5555/1234.2019.1"',
        '"Data: https://data.example.org/x"',
        '"https://journals.plos.org/plosone/article?id=5"',
        '"https://muse.jhu.edu/article/1"',
    ):
        assert kept in graph
    assert removed == {"doi_parameters": 2, "intranet": 1, "path": 2, "proxy": 2, "secret": 1, "shared_file": 1}
    assert "Removed as private: doi_parameters 2, intranet 1, path 2," in said


def test_honest_values_stay_as_given(built):
    source = (CASES / "honest-values.bib").read_text() + "@misc{ip, title={By number}, url={http://103.21.4.9/a}}"
    graph, removed, said = built("honest.bib", source)
    names = ["Proceedings of the 7th Workshop on Models@run.time", "Models@run.time", "g-C3N4@TiO2.Ag", "/proc/meminfo"]
    for kept in re.findall(r"url=\{(.*?)\}", source) + names:
        assert f'"{kept}"' in graph
    assert removed == {}
    assert "private" not in said


def test_cited_dois_and_references_lose_their_tokens(built):
    item = {
        "DOI": "10.5555/a.1?casa_token=hidden",
        "title": ["Tides"],
        "is-referenced-by-count": 0,
        "reference": [
            {"DOI": "10.5555/b.2;jsessionid=hidden"},
            {"unstructured": "Reed A. Slate roofs of the north. 2001. https://doi.org/10.5555/c.3?via=hidden"},
            {"unstructured": "Reed A. Nets (2002), doi:10.5555/d.4?casa_token=hidden."},
            {"unstructured": "Reed A. Workshop on Models@run.time, 2003. Ask hidden@example.org"},
        ],
    }
    graph, removed, _ = built("crossref.json", json.dumps(item))
    assert "hidden" not in graph
    assert all(f"<https://doi.org/10.5555/{name}>" in graph for name in ("a.1", "b.2", "c.3", "d.4"))
    assert "Models@run.time" in graph
    assert removed["email"] == 1


@pytest.mark.parametrize(
    "path",
    [
        r"C:\Users\hidden\beta\draft.doc",
        r"C:\\Users\\hidden\\draft.doc",
        r"C:{\textbackslash}{Users}{\textbackslash}hidden{\textbackslash}beta{\textbackslash}draft.doc",
        r"C:$\backslash$Users$\backslash$hidden$\backslash$draft.doc",
        r"D:\Papers\hidden\Drafts",
        r"\\server\hidden\draft.doc",
        r"/home/hidden/my\_draft.pdf",
    ],
)
def test_tex_hides_no_path_in_a_title(built, path):
    graph, removed, _ = built("a.bib", f"@misc{{a, title={{{TITLE} {path}}}, year=2010}}")
    assert f'"{TITLE}"' in graph
    assert removed == {"path": 1}


def test_works_that_lose_their_titles_stay_apart(built):
    titles = [rf"{start}C:\Users\ida\{name}.doc" for start in ("", "Microsoft Word - ") for name in ("tides", "slate")]
    graph, _, _ = built("a.ris", "".join(f"TY  - GEN\nTI  - {title}\nPY  - 2010\nER  - \n" for title in titles))
    assert graph.count("type> <https://w3id.org/bibkg/ontology#Publication>") == 4


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.bib", "@misc{a, title={Tides}, author={Reed, Ann, ann@example.org}}"),
        ("a.ris", "TY  - JOUR\nTI  - Tides\nAU  - Ann Reed ann@example.org\nER  - \n"),
        ("a.nbib", "PMID- 7\nTI  - Tides.\nFAU - Reed, Ann\nAD  - Northport. Electronic address: ann@example.org.\n"),
    ],
)
def test_an_email_address_is_counted_in_any_format(built, name, text):
    graph, removed, _ = built(name, text)
    assert 'familyName> "Reed"' in graph
    assert "example.org" not in graph
    assert removed == {"email": 1}


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("Bay Lab, {ida, bo}@bay.example.org, Norway", "Bay Lab, Norway"),
        ("Bay Lab. Electronic address: a@example.org.", "Bay Lab."),
        ("Bay Lab (a@example.org; b@example.swiss) Norway", "Bay Lab Norway"),
        ("Bay Lab,Norway,ida@example.orgIda is a pilot", "Bay Lab,Norway Ida is a pilot"),
        ("Bay Lab, Norway. E-mail:", "Bay Lab, Norway."),
        ("Bay Lab, email [email protected]", "Bay Lab"),
        *[(text, text) for text in ("E-mail", "doi:10.1000/a@b.cd", "SemEval@NAACL")],
    ],
)
def test_contact_details(text, public):
    assert public_text(text, Emails.ALL).text == public


@pytest.mark.parametrize(
    ("text", "public"),
    [
        (r"See C:\Users\Ida Marsh\My Papers\a b.pdf today", "See today"),
        (r"See C:\Users\Ida Marsh\Desktop today", "See today"),
        (r"E:\Dissertation\Kapitel 2\x.pdf", ""),
        (r"C:\thesis.doc", ""),
        (r"\\server\share\ida", ""),
        ("C:/Users/ida/Zotero/storage/AB12CD34/Marsh et al. - 2020 - Salt in soils.pdf", ""),
        (":home/ida/papers/a.pdf:PDF", ""),
        ("Tides (/Users/ida/Library/Application Support/Mendeley Desktop/a.pdf) again", "Tides again"),
        ("Kept in /home/ida/data and used for input/output.", "Kept in and used for input/output."),
        ("Kept in /home/ida/data. Then see a.pdf", "Kept in. Then see a.pdf"),
        *[
            (path, "")
            for path in ("~/papers/a", "~ida/papers", "$HOME/a", "/mnt/c/ida", "/Volumes/Ida/a", "../a/b.pdf")
        ],
        *[(link, "") for link in ("zotero://select/items/1_AB", "file:///C:/a.pdf", "internal-pdf://123/a.pdf")],
        ("At https://example.org/a?token=x.", "At https://example.org/a."),
        ("At example.org/a?id=1&api_key=x, too", "At example.org/a?id=1, too"),
        ("At www-jstor-org.lib.example.edu/stable/1", "At www.jstor.org/stable/1"),
        (r"数据见https://ida:x@example.org/a 和C:\Users\ida\a.pdf", "数据见https://example.org/a 和"),
        ("www-bay-com.ezproxy.example.ac.nz (Atypon)", "www.bay.com (Atypon)"),
        ("Link.Springer.Com.Ezproxy.Example.Edu", "link.springer.com"),
        ("Use postgres://ida:x@db.example.org/tides", "Use postgres://db.example.org/tides"),
        ("At https://example.org (user: ida, password: tides) now", "At https://example.org now"),
        ("Data on request. Password: tides2020", "Data on request."),
        *[
            (f"Kept at {private} since May", "Kept at since May")
            for private in (
                r"G:\My Drive\ida\tides",
                r"\Users\ida\Documents\a.pdf",
                "Macintosh HD:Users:ida:Documents:a.doc",
                "Users/ida/Documents/a.pdf",
                "//server/share/ida/a.pdf",
                "/data/home/ida/notes",
                "/export/home/ida/notes",
                "/u/ida/notes",
                "PASSWORD=tides2020",
                "API_KEY = ab12cd34",
                "pwd: tides2020",
                "casa_token=9f8c1e77ab039f8c1e77:Ab-1",
                "jsessionid=9F8C1E77AB039F8C1E77.node1",
                "~im/a/b.pdf",
                "eyJhbGciOiJIUzI1.eyJzdWIiOiIxMjM0.abc",
                "ghp_" + "a1" * 18,
            )
        ],
        ("The data are zipped (password: tides).", "The data are zipped"),
        ("Open http://localhost:8888/?token=ab12", "Open http://localhost:8888/"),
    ],
)
def test_secrets_and_paths_go_from_any_text(text, public):
    assert public_text(text, Emails.NONE).text == public


@pytest.mark.parametrize(
    "text",
    [
        "I/O and A/S, input /output, CC:BY/4, work/home/school, C:N/P, ~5/day, ~1/3, and/or",
        "From /proc/meminfo, /usr/bin/env, /dev/random, /var/log/syslog and ~/.ssh",
        r"Malware in C:\Windows\System32 and C:\Program Files\Tides",
        r"A map $f:\mathbb{R}\to\mathbb{R}$, T:\ell^2\to\ell^2, F:\Omega\times\Sigma and $G:\X\to\Y$",
        r"Rows $a & b \\c\alpha$ and \\beta\gamma",
        "Additional file:1 and a SEG-Y file: the header",
        "Forget your password: authentication without secrets",
        "Open http://localhost:8080 or see http://www. example.org and https://github",
        "Node.js/React and ASP.NET/C# at 3.5 mg.kg/day, p=0.5?",
        "The package org.apache.commons.io at www.cs.example.ac.uk, version 1.2.3.4",
        "Contact: ida@example.org",
        "A shift of ~kT/e at speeds of ~v/c, in ~N/log N steps, for doses of ~mg/kg or ~one/day",
        "The /u/-/o/ merger, the /u/i/ contrast and /u/-fronting/backing in news /media/press/ coverage",
        "Setting:home/community care. Participants:Users/carers. Users: nurses",
        "Biology with access code: 12th edition",
        "The secret: 100 years of tides, one token: 1000 uses",
        "Beyond the password: biometrics",
    ],
)
def test_text_that_only_looks_private(text):
    assert public_text(text, Emails.NONE) == (text, ())


@pytest.mark.parametrize(
    ("address", "public"),
    [
        ("https://www-jstor-org.lib.example.edu/stable/1", "https://www.jstor.org/stable/1"),
        ("http://www.bay.com.ezproxy.example.edu:2048/a", "http://www.bay.com/a"),
        ("https://arxiv-org.gate.example.ac.uk/abs/1", "https://arxiv.org/abs/1"),
        ("https://www-cairn-info.gorgone.example.fr/a", "https://www.cairn.info/a"),
        ("https://www-bay-de.emedien.ub.example.de/a", "https://www.bay.de/a"),
        ("https://www-bay-co-uk.gate.example.edu/a", "https://www.bay.co.uk/a"),
        ("http://www.bay.co.uk.gate.example.edu/a", "http://www.bay.co.uk/a"),
        ("http://www.cairn.info.acces.bibl.example.ca/a", "http://www.cairn.info/a"),
        ("http://0-www.bay.org.catalog.example.edu/a", "http://www.bay.org/a"),
        ("https://ars-els-cdn-com.gate.example.edu/a", ""),
        ("https://ezproxy.example.edu/login?url=https://bay.org/a?page=2", "https://bay.org/a?page=2"),
        ("https://x.idm.oclc.org/login?qurl=https%3A%2F%2Fbay.org%2Fa%3Ftoken%3Dx", "https://bay.org/a"),
        ("https://a-b-c-de.x.idm.oclc.org/doi/full/10.1000/a1", "https://doi.org/10.1000/a1"),
        ("https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fbay.org&data=05", "https://bay.org"),
        ("https://webvpn.example.edu.cn/https/7777/a", ""),
        ("https://bay.org/a;jsessionid=AB12?id=1&X-Amz-Signature=f", "https://bay.org/a?id=1"),
        ("https://bay.org/a?session=9f8c1e77ab03&key=Zx81Kq0pLm4Tt&n=2", "https://bay.org/a?n=2"),
        ("https://bay.org/a?vid=1&sid=3f2a9c1e-77b0-4c1d%40sessionmgr4", "https://bay.org/a?vid=1"),
        ("https://bay.org/a?user=ida&pass=tides", "https://bay.org/a"),
        ("https://bay.org/a?t=eyJhbGciOiJIUzI1.eyJzdWIiOiIxMjM0.abc&ip=192.0.2.7", "https://bay.org/a"),
        ("https://bay.org/a?to=ida%40example.org&file=C%3A%2FUsers%2Fida%2Fa.pdf", "https://bay.org/a"),
        ("https://bay.org/a?saml_data=eyJzYW1sVG9rZW4iOiIxMjMifQ&seq=1", "https://bay.org/a?seq=1"),
        ("https://bay.org/a?file=/home/ida/a.pdf", "https://bay.org/a"),
        ("https://urldefense.com/v3/__https://bay.org/a_b__;!!Ab1!xY2$", "https://bay.org/a_b"),
        ("https://urldefense.proofpoint.com/v2/url?u=https-3A__bay.org_a-2Db&d=Dw&r=xY2", "https://bay.org/a-b"),
        ("https://osf.io/ab12c/?view_only=0f3a", "https://osf.io/ab12c/"),
        *[(f"http://{private}", "") for private in WHOLLY_PRIVATE.split()],
    ],
)
def test_private_addresses(address, public):
    assert public_address(address).text == public


@pytest.mark.parametrize("address", HONEST_ADDRESSES.split())
def test_addresses_that_only_look_private(address):
    assert public_address(f"https://{address}") == (f"https://{address}", ())


def test_a_path_in_place_of_an_address_is_counted_and_no_warning_quotes_one(command, tmp_path):
    (tmp_path / "a.bib").write_text(
        "@misc{a, title={Tides}, url={file:///home/ada/tides.pdf}, doi={/home/ada/tides.pdf}}"
    )
    (tmp_path / "b.ris").write_text("TY  - JOUR\nTI  - Ice\nUR  - C:\\Users\\ada\\ice.pdf\nER  - \n")
    result = command("build", "a.bib", "b.ris", "-o", "graph.ttl")
    report = (tmp_path / "graph.report.json").read_text()
    assert json.loads(report)["removed_as_private"] == {"path": 2}
    assert "is not a DOI" in report
    assert "ada" not in report + result.stderr + (tmp_path / "graph.ttl").read_text().replace("metadata", "")
