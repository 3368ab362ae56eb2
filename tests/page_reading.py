"""Reads the explorer's pages as a user would: their links, and the text of their panels."""

import csv
import html
import re


def links(page, start):
    return list(dict.fromkeys(map(html.unescape, re.findall(f'href="({re.escape(start)}[^"]*)"', page))))


def section(page, heading):
    return re.search(f'<section class="panel"[^>]* aria-label="{heading}".*?</section>', page, re.S)[0]


def text(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def panel(page, heading):
    return text(section(page, heading))


def link_named(markup, label):
    found = re.search(f'<a href="([^"]*)"[^>]*>{re.escape(label)}</a>', markup)
    return found and html.unescape(found[1])


def follow(site, address, *labels):
    page = site.get(address).text
    for label in labels:
        page = site.get(link_named(page, label) + "&whole=1").text
    return page


def downloaded(site, markup):
    return list(csv.DictReader(site.get(link_named(markup, "CSV")).content.decode("utf-8-sig").splitlines()))
