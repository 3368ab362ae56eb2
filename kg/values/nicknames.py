"""Short and familiar forms of given names that are not simply the start of the full name."""

_FAMILIES = """
albert bert, alexander aleksandr alexandre sasha sandy sandro xander, alexandra sasha sandy,
alfred fred, andrew andy drew, anthony antonio tony toni, barbara basia, benjamin benny,
charles charlie chuck, christina kristina tina,
cornelis kees cees, daniel danny, david dave, deborah debbie, donald donnie, dmitri dmitry dmitriy dima,
edward eddie ted ned, elizabeth elisabeth liz lizzie beth betty betsy lisa libby, enrique quique, eugene gene,
francis frank, francisco paco pancho, frederick friedrich freddie fritz, gerald gerard jerry gerry,
giovanni gianni, giuseppe beppe pino, harold harry hal, henry harry hank hal, hendrik henk,
ignacio nacho, jacob jake,
jacobus koos jaap jim, james jim jimmy jamie, jennifer jenny, johannes hans jan, john jack johnny,
jonathan john, jose pepe, joseph joe joey, judith judy, katherine catherine kathryn kathleen kate katie kathy cathy,
kenneth kenny, lawrence laurence larry, leonard lenny, madeline madeleine maddie, manuel manolo,
margaret maggie meg peggy, maria mary masha molly, matthew mathew matt, michael mike mick, mikhail misha,
natalia natalya natasha, nicholas nicolas nick, nikolaos nikos, patricia trish patty, patrick paddy,
rebecca becky, richard rick dick, robert bob bobby bert robbie, ronald ronnie, sarah sally, stephen steven steve,
susan susanne sue susie, theodore ted, thomas tom tommy, victoria vicky, vladimir volodya, willem wim,
william bill billy liam, zachary zack
"""
_PAIRS = {(one, other) for family in _FAMILIES.split(",") for one in family.split() for other in family.split()}


def are_forms_of_one_name(one: str, other: str) -> bool:
    return (one, other) in _PAIRS
