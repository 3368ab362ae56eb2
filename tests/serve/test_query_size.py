import httpx


def test_the_endpoint_refuses_a_query_past_the_limits(site):
    response = httpx.post(f"{site.url}/sparql", data={"query": "ASK " + "{" * 5000 + "}" * 5000}, trust_env=False)
    assert response.status_code == 400
    assert "the limit is 100 levels" in response.text
