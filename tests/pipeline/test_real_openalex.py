def test_all_works_convert_and_join_their_bibtex_entries(corpus, build):
    built = build(corpus / "openalex/works.jsonl.gz", corpus / "bibtex/fmuro_bibtex.bib")
    assert (built.report.records.read, built.report.records.rejected) == (2501 + 42, 0)
    both = '{ SELECT DISTINCT ?w { ?w prov:wasDerivedFrom/kg:format "bibtex", "openalex" } }'
    assert len(built.values(f"{both} ?w prism:doi ?x")) == 35
    names = built.rows("?w ?name", f"{both} ?w pro:isDocumentContextFor/pro:isHeldBy/foaf:name ?name")
    assert len({(work, name.split()[-1]) for work, name in names}) == len(names)
