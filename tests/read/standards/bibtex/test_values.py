import pytest

from kg.values import dates, keywords, pages, tex


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\'e \'{e} {\'e} {\'{e}} \' e \c c \c{c} {\v{S}} \H o", "é é é é é ç ç Š ő"),
        (r"Jir{\'{\i}} Mart\'\i n Garc\'{ı}a Nguy\~{\^e}n", "Jirí Martín García Nguyễn"),
        (r"Ke{\ss}ler Gro\ss e \O{}re \AA ngstr\"om \'{\o}", "Keßler Große Øre Ångström ǿ"),
        (r"{S\\'{a}}nchez R\\&D", "Sánchez R&D"),
        (r"{\textless}u{\textgreater}G{\textless}/u{\textgreater}PU", "GPU"),
        (r"A {\&} B \& C & D \&\#38; E &Amp; F", "A & B & C & D & E & F"),
        (r"\emph{one} {\it two} \textbf{\textsc{three}} {\ninerm four}", "one two three four"),
        (r"\unknown{one} \Two{} \Three four \TeX\ and \LaTeX is", "one Two Three four TeX and LaTeX is"),
        (r"50% of 5\% \#1 a\_b", "50% of 5% #1 a_b"),
        (r"$\alpha$-helix \(\beta\) {$\mu$}m \textalpha{} $a \times b$", "α-helix β μm α a × b"),
        (
            r"Cu$_2$O 10$^{-3}$ $T_{\rm eff}$ H\textsubscript{2} 3$^{rd}$ $\frac{1}{n+1}$",
            "Cu₂O 10⁻³ T_eff H₂ 3rd 1/(n+1)",
        ),
        (r"$\strange{x}_{1}$ stays", r"$\strange{x}_{1}$ stays"),
        (r"from $5 to $10, $1-$2 or \$3", "from $5 to $10, $1-$2 or $3"),
        ("a--b---c ``d'' 5'' x<y", "a–b—c “d” 5” x<y"),
        ("Fig.~1 is ~5 at http://a.example/~b--c", "Fig. 1 is ~5 at http://a.example/~b--c"),
        (r"\url{a~b\_c} \href{http://a.example}{here} \enquote{q}", "a~b_c here (http://a.example) “q”"),
        (r"An \{EEG\} of $\{$GPU$\}$s in \{0,1\}", "An EEG of GPUs in {0,1}"),
        (r"\{\vphantom\}{{GaN}}\vphantom\{\}", "GaN"),
        (r"\textbackslash{}beta-Ga\_\{2\} SiO\$\_2\$", "β-Ga₂ SiO₂"),
        (r"{\tt\char92 relax} \verb|\a{b}|", r"\relax \a{b}"),
        (r"{\noopsort{b}}1973 x\kern-.1em y\hspace{0pt}z\hspace{1em}w a\\b hy\-phen", "1973 xyz w a b hyphen"),
        (r"k\textperiodcentered p {\cyrchar\CYRA}", "k·p А"),
    ],
)
def test_tex(source, text):
    assert tex.to_text(source) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("12", ("12", "", "")),
        ("e1004", ("e1004", "", "")),
        ("pp. 3 – 8", ("3", "8", "")),
        ("227-32", ("227", "232", "")),
        ("i-xii", ("i", "xii", "")),
        ("C1-3-C1-9", ("C1-3", "C1-9", "")),
        ("12-+", ("12", "", "")),
        ("1-5, 9", ("", "", "1-5, 9")),
        ("n/a-n/a", ("", "", "")),
        ("to appear", ("", "", "")),
    ],
)
def test_pages(text, expected):
    assert pages.parse(text) == expected


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2016 Mar 3-5", "2016-03-03"),
        ("2016 Mar-Apr", "2016-03"),
        ("3. März 2016", "2016-03-03"),
        ("Spring 2016", "2016"),
        ("[c1999]", "1999"),
        ("1988/1992", "1988"),
        ("2004-06-11T10:00", "2004-06-11"),
        ("2004-uu", "2004"),
        ("03.04.2016", "2016-04-03"),
        ("03/04/2016", "2016"),
        ("03/24/2016", "2016-03-24"),
        ("199u", ""),
        ("../2006", ""),
        ("n.d.", ""),
    ],
)
def test_dates(text, date):
    assert dates.from_text(text) == date


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a, b,c, A;", ("a", "b", "c")),
        ("Models, Statistical; b", ("Models, Statistical", "b")),
        ("1,3-butadiene, ratio (C, N), ...", ("1,3-butadiene", "ratio (C, N)")),
    ],
)
def test_keywords(text, expected):
    assert keywords.distinct(keywords.split(text)) == expected
