from xml.etree import ElementTree

# From the schema of GEXF 1.2: each element's required attributes, and the optional ones of a static graph.
SCHEMA = {
    "graph": (set(), {"defaultedgetype", "idtype", "mode"}),
    "attributes": ({"class"}, {"mode"}),
    "attribute": ({"id", "title", "type"}, set()),
    "nodes": (set(), {"count"}),
    "node": ({"id"}, {"label", "pid"}),
    "attvalues": (set(), set()),
    "attvalue": ({"for", "value"}, set()),
    "edges": (set(), {"count"}),
    "edge": ({"id", "source", "target"}, {"type", "label", "weight"}),
}


def test_every_element_has_the_attributes_of_the_schema(command, examples):
    assert command("export", "coauthorship", "-g", examples.path, "-o", "net.gexf").exit_code == 0
    elements = [(each.tag.partition("}")[2], set(each.attrib)) for each in ElementTree.parse("net.gexf").iter()][1:]
    assert {name for name, _ in elements} == SCHEMA.keys()
    for name, attributes in elements:
        required, optional = SCHEMA[name]
        assert required <= attributes <= required | optional
