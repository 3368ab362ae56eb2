"""A small graph in the shape of the model, and random queries over it."""

from kg.model.namespaces import QUERY_PREFIXES

TEXTS = ["Éléments", "éléments finis", "Straße", "STRASSE", "Σοφίας", "图 论", "a.b (c)", "Graphs 😀", "graphs", "Z"]
DATES = [
    *(f'"{year}"^^xsd:gYear' for year in (2018, 2020, 2022)),
    *(f'"{month}"^^xsd:gYearMonth' for month in ("2019-05", "2021-11")),
    *(f'"{day}"^^xsd:date' for day in ("2017-12-31", "2020-03-04", "2023-02-28")),
]
MOMENTS = [f'"{moment}"^^xsd:dateTime' for moment in ("2019-01-02T03:04:05Z", "2021-06-07T23:00:00Z")]
WORKS = [f"<urn:work:{number}>" for number in range(14)]
PEOPLE = [f"<urn:person:{number}>" for number in range(6)]

# Each variable always holds one kind of value, so that most expressions have a value.
PATTERNS = {
    "?title": "?work dcterms:title ?title .",
    "?year": "?work kg:year ?year .",
    "?count": "?work kg:citedByCount ?count .",
    "?issued": "?work dcterms:issued ?issued .",
    "?gYear": "?work fabio:hasPublicationYear ?gYear .",
    "?moment": "?work prov:generatedAtTime ?moment .",
    "?person": "?work dcterms:creator ?person .",
    "?name": "?work dcterms:creator [ foaf:name ?name ] .",
    "?cited": "?work cito:cites ?cited .",
}
COARSE = "?issued", "?gYear"
PATHS = [
    *("cito:cites+", "^cito:cites", "(^cito:cites)+", "cito:cites/cito:cites"),
    *("dcterms:creator/^dcterms:creator", "cito:cites/(cito:cites|^cito:cites)"),
    *("(cito:cites/cito:cites)+", "cito:cites|dcterms:creator", "!(a|cito:cites|dcterms:issued)/foaf:name"),
]
EMPTY_PATHS = "cito:cites*", "cito:cites?", "(cito:cites|^cito:cites)*", "cito:cites?/dcterms:creator"
COMPARISONS = ["=", "!=", "<", "<=", ">", ">="]


def turtle(random):
    lines = [f"@prefix {prefix}: <{namespace}> ." for prefix, namespace in QUERY_PREFIXES.items()]
    lines += [f'{person} a foaf:Person ; foaf:name "{random.choice(TEXTS)}" .' for person in PEOPLE]
    for work in WORKS:
        year = random.randint(2018, 2022)
        fields = [
            f'dcterms:title "{random.choice(TEXTS)}"',
            f'kg:year {year} ; fabio:hasPublicationYear "{year}"^^xsd:gYear',
            f"kg:citedByCount {random.choice([0, 1, 3, 3, 10, 250])}",
            f"dcterms:issued {random.choice(DATES)}",
            f"prov:generatedAtTime {random.choice(MOMENTS)}",
            *(f"dcterms:creator {person}" for person in random.sample(PEOPLE, 2)),
            *(f"cito:cites {cited}" for cited in random.sample(WORKS, 2)),
        ]
        lines += [f"{work} a kg:Publication .", *(f"{work} {field} ." for field in fields if random.random() < 0.75)]
    return "\n".join(lines)


class Queries:
    """With `for_rdflib`, the queries keep to what rdflib has right.

    It cannot compare, sort or take apart years and months. It ignores the flags of REPLACE, has other regular
    expressions, casts no fraction to an integer, loses rows after UNDEF, repeats rows along a path of no steps,
    drops repeated rows in a join of joins, describes more, and has EXISTS only in filters.
    """

    def __init__(self, random, for_rdflib=False):
        self.random, self.for_rdflib = random, for_rdflib
        self.patterns = {name: each for name, each in PATTERNS.items() if not (for_rdflib and name in COARSE)}

    def pick(self, *choices):
        return self.random.choice(choices)

    def beyond_rdflib(self, *choices):
        return () if self.for_rdflib else choices

    def text(self, variable):
        word = f'"{self.pick(*TEXTS)[:2]}"'
        return self.pick(
            *(variable, f"LCASE({variable})", f"UCASE({variable})", f"SUBSTR({variable}, 2, 3)"),
            *(f"CONCAT({variable}, {word})", f"STRAFTER({variable}, {word})", f'STRBEFORE({variable}, " ")'),
            *(
                f'REPLACE({variable}, "([éσs])", "[$1]", "{"" if self.for_rdflib else "i"}")',
                f"ENCODE_FOR_URI({variable})",
            ),
        )

    def value(self, variable):
        if variable in ("?title", "?name"):
            return self.pick(self.text(variable), f"STRLEN({self.text(variable)})", f'COALESCE({variable}, "none")')
        if variable in ("?year", "?count"):
            first, second = self.pick(*"+-*/"), self.pick(*"+-*/")
            return self.pick(
                *(f"{variable} {first} 4", f"{variable} {first} 4 {second} 5", f"({variable} {first} 8) {second} 2"),
                *(f"{variable} {first} 7 {second} 1.5 {first} 3", f"9 {first} {variable} -1 {second} 2.5"),
                *(f"ABS(5 - {variable})", f"FLOOR({variable} / 10) * 10", f"ROUND({variable} / 2)"),
                *self.beyond_rdflib(f"xsd:integer({variable} / 3)"),
                *(f"xsd:double({variable})", f"xsd:string({variable})"),
                *(f'IF({variable} > 3, "many", "few")', f"COALESCE({variable}, 0)", f"STR(CEIL({variable} / 2))"),
            )
        if variable in ("?issued", "?gYear", "?moment"):
            year = f"xsd:integer(SUBSTR(STR({variable}), 1, 4))"
            return self.pick(year, f"STR({variable})", f"DATATYPE({variable})", f"YEAR({variable})")
        return self.pick(f"STR({variable})", f'STRAFTER(STR({variable}), "urn:")', f"isIRI({variable})")

    def condition(self, variables):
        variable, comparison = self.pick(*variables), self.pick(*COMPARISONS)
        if self.random.random() < 0.25:
            one, other = self.condition(variables), self.condition(variables)
            return self.pick(f"({one} && {other})", f"({one} || {other})", f"!({one})", f"!BOUND({variable})")
        if variable in ("?title", "?name"):
            text, word = self.text(variable), self.pick(*TEXTS)
            pattern = self.pick("^é", "S$", "stra(ss|ß)e", r"^\\w+$", "^.{8}$", *self.beyond_rdflib(r"\\p{Lu}", "σ ο"))
            return self.pick(
                f'{text} {comparison} "{word}"',
                f'{self.pick("CONTAINS", "STRSTARTS", "STRENDS")}({text}, "{self.pick(*word)}")',
                f'REGEX({text}, "{pattern}", "{self.pick("", "i", "ix", "s", "m")}")',
            )
        if variable in ("?year", "?count"):
            number = self.pick("3", "2020", "2019.5", "1e1")
            if self.random.random() < 0.2:
                return self.pick(f'{variable} != "3"', f'!({variable} = "3")', f'{variable} NOT IN ("3", 2020)')
            return self.pick(f"{variable} {comparison} {number}", f"{variable} {self.pick('', 'NOT')} IN (3, 2020)")
        constants = {"?issued": DATES + MOMENTS, "?gYear": DATES[:3], "?moment": MOMENTS}
        if variable in constants:
            as_text = f'STR({variable}) {comparison} "2020"'
            return self.pick(as_text, f"{variable} {comparison} {self.pick(*constants[variable])}")
        return f"{variable} {self.pick('=', '!=')} {self.pick('?work', *WORKS[:2], *PEOPLE[:2])}"

    def group(self, depth):
        """A group's text, and the variables that it may bind besides ?work."""
        variables = self.random.sample(sorted(self.patterns), self.pick(1, 1, 2))
        parts = [PATTERNS[variable] for variable in variables]
        for _ in range(self.pick(0, 1, 1 if self.for_rdflib else 2) if depth else 0):
            inner, more = self.group(depth - 1)
            kind = self.pick(
                "OPTIONAL",
                "OPTIONAL",
                "MINUS",
                "UNION",
                "path",
                "subquery",
                "EXISTS",
                "EXISTS" if self.for_rdflib else "VALUES",
            )
            if kind == "UNION":
                other, others = self.group(depth - 1)
                part, more = f"{inner} UNION {other}", more + others
            elif kind == "VALUES":
                part, more = f"VALUES (?work ?year) {{ ({self.pick(*WORKS)} UNDEF) (UNDEF 2020) }}", ["?year"]
            elif kind == "path":
                part, more = f"?work {self.pick(*PATHS, *self.beyond_rdflib(*EMPTY_PATHS))} ?reached .", ["?reached"]
            elif kind == "subquery":
                part, more = f"{{ SELECT DISTINCT ?work {more[0]} {inner} }}", more[:1]
            elif kind == "EXISTS":
                part, more = (
                    self.pick(*["FILTER ({})"] * 3, "FILTER ({} || ?work = <urn:work:3>)").format(
                        self.exists(depth, variables)
                    ),
                    [],
                )
            else:
                part, more = f"{kind} {inner}", more if kind == "OPTIONAL" else []
            parts.append(part)
            variables = list(dict.fromkeys(variables + more))
        if self.random.random() < 0.4:
            parts.append(f"FILTER ({self.condition(variables)})")
        return f"{{ {' '.join(parts)} }}", variables

    def exists(self, depth, variables):
        """The pattern shares variables with the row, which may be unbound, or which it may only test."""
        pattern = self.pick(*self.patterns.values(), "?other cito:cites ?work .", "?cited dcterms:creator ?person .")
        more = self.pick(
            *("", "", f"FILTER ({self.condition(variables)})", f"OPTIONAL {{ {self.pick(*self.patterns.values())} }}"),
            "?work dcterms:creator ?second FILTER (?second != ?person)",
            f"{{ {self.pick(*self.patterns.values())} }} UNION {{ {self.pick(*self.patterns.values())} }}",
            f"FILTER {self.exists(0, variables)}" if depth else "",
        )
        return f"{self.pick('', 'NOT ')}EXISTS {{ {pattern} {more} }}"

    def aggregate(self, where, variables):
        variable, distinct = self.pick(*variables), self.pick("", "DISTINCT ")
        choices = [f"COUNT({distinct}*)", f"COUNT({distinct}{variable})"]
        if self.random.random() < 0.6:
            where = f"{{ {where} FILTER (BOUND({variable})) }}" if self.for_rdflib else where
            choices = [f"MIN({variable})", f"MAX({variable})"]
            choices += self.beyond_rdflib(f"SUM(IF({self.exists(0, variables)}, 1, 0))")
            choices += self.beyond_rdflib(f"GROUP_CONCAT({distinct}{variable})", f"SAMPLE({variable})")
            choices += [f"STRLEN(GROUP_CONCAT({distinct}STR({variable})))", f"isBlank(SAMPLE({variable}))"]
            if variable in ("?year", "?count"):
                choices += [f"SUM({distinct}{variable})", f"AVG({distinct}{variable})"] * 2
        key = self.pick("", "?work", *variables)
        having = self.pick("", "", "HAVING (COUNT(*) > 1)")
        return f"SELECT {key} ({self.pick(*choices)} AS ?result) {where} {key and f'GROUP BY {key}'} {having}"

    def query(self):
        where, variables = self.group(2)
        form = self.pick(
            *["rows", "ordered", "aggregate", "computed"] * 3, "ASK", "CONSTRUCT", *self.beyond_rdflib("DESCRIBE")
        )
        variable = self.pick(*variables)
        if form == "ordered":
            order = self.pick(variable, f"DESC({variable})")
            page = self.pick("", "LIMIT 3", "LIMIT 4 OFFSET 2", "OFFSET 5")
            return f"SELECT {self.pick('', 'DISTINCT')} ?work {variable} {where} ORDER BY {order} ?work {page}"
        if form == "aggregate":
            return self.aggregate(where, variables)
        value = self.pick(*[self.value(variable)] * 4, *self.beyond_rdflib(self.exists(1, variables)))
        reverse = "" if self.for_rdflib else f". {variable} rdfs:seeAlso ?work"
        return {
            "rows": f"SELECT {self.pick('*', f'DISTINCT {variable}')} {where}",
            "computed": f"SELECT DISTINCT ?work ?value {{ {where} BIND ({value} AS ?value) }}",
            "ASK": f"ASK {where}",
            "CONSTRUCT": f"CONSTRUCT {{ ?work rdf:value {variable} {reverse} }} {where}",
            "DESCRIBE": f"DESCRIBE ?work {where}",
        }[form]
