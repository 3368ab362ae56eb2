from kg.serve.drawings import bar_chart, ego_network


def test_a_stray_year_is_counted_and_not_drawn():
    chart = bar_chart([{"year": 2020, "works": 30}, {"year": 2021, "works": 15}, {"year": 202}, {"year": None}])
    assert [(bar.year, bar.height) for bar in chart.bars] == [(2020, 3000 / chart.top), (2021, 1500 / chart.top)]
    assert chart.left_out == 1


def test_old_years_are_drawn_when_they_are_many():
    assert [bar.year for bar in bar_chart([{"year": 1650}, {"year": 2020}]).bars] == [1650, 2020]


def test_people_who_wrote_together_stand_together():
    people = [{"coauthor": name, "name": name, "works": 1} for name in "abcd"]
    pairs = [{"one": one, "other": other, "works": 1} for one, other in ("ac", "bd", "az")]
    network = ego_network(people, pairs)
    assert [node.name for node in network.nodes] == list("acbd")
    assert len(network.links) == 2
