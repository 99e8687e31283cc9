"""Users' text stays text in every export, and every GM line is whispered."""

import csv
import html
import io
import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from config.rule_packs import load_rules
from hexmarch.engine.hexes import Hex
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.roster import Member, Roster
from hexmarch.engine.rules import Card, Table, TableRow
from hexmarch.engine.text import clean_line
from hexmarch.engine.views.export import GmView
from hexmarch.engine.world import Chart, Place, Site
from hexmarch.exports.catalogue import CATALOGUE, Options
from hexmarch.handouts.pictures import png
from hexmarch.roll20.names import file_stem
from hexmarch.roll20.template import inert
from tests.memory_game import MemoryGame
from tests.roll20.games import IN_OWN_ART, Roll20

RULES = load_rules(PROCEDURES["verdigras"])
TRICKS = [
    *(
        "[[1d6]]",
        "@{a|b}",
        "%{a|b}",
        "?{a}",
        "#macro",
        "}}",
        "{{a=b}}",
        "%NEWLINE%",
        "&#13;",
        "&{template:x}",
        "$[[0]]",
    ),
    *("[a](!b)", "[Name]", "*a*", "`a`", "_a_", "/w ", "!api", " --", "-", "1", "=A1", "|", "\\", '"', "'", "~", "^"),
    *("<script>a</script>", "<img src=x onerror=a>", "]]>", "<!--", "&amp;", "../", "..\\", "C:", "李", "🎻", "%u0041"),
]
users_text = st.lists(st.sampled_from(TRICKS) | st.text(max_size=2), min_size=1, max_size=5).map("".join)

INERT = r"(?:[^&#@%?/\[\]{}()|*`<>\"'=~^$\x00-\x1f\x85\u2028\u2029]|&#\d+;)"
OUR_BUTTON = (
    r"\[(?:Roll [0-9dkhl+-]+|Use my token)\]"
    r"\(!&#13;(?:&#47;r [0-9dkhl+-]+ [A-Za-z0-9 ]+|&#37;&#123;selected&#124;[a-z]+&#125;)\)"
)
TEMPLATE = rf"&\{{template:default\}}(?: \{{\{{{INERT}+=(?:{INERT}|%NEWLINE%|{OUR_BUTTON})*\}}\}})+\n"
KEPT_TAGS = {"h1", "h2", "p", "blockquote", "strong", "table", "tr", "th", "td"}
KEPT_STYLES = re.compile(r"(?:(?:color|text-align|font-[a-z]+|border-[a-z]+):[#a-z0-9. ]+;?)*")


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.text += text

    def handle_comment(self, comment):
        self.tags.append(("comment", {}))


def views_with(text):
    """The text is the campaign, a member, a card, a terrain, a site, a table and its row, a note and a story."""
    terrains = {**RULES.terrains, "forest": replace(RULES.terrains["forest"], name=text)}
    row = TableRow(text.replace("{", "(").replace("}", ")"))  # In a row, braces are the rule pack's own syntax.
    tables = {name: Table(rows=(row,)) for name in ("anywhere", text)}
    rules = replace(RULES, terrains=terrains, cards={text: Card(modifier=1, count=2)}, seasons={}, tables=tables)
    place = Place("forest", text, region=text, sites=(Site(text),), players=f"{text}\n{text}", notes=f"{text}\n{text}")
    chart = Chart({Hex(1, 1): place, Hex(1, 2): place})
    vale = MemoryGame(start="0101", rules=rules, chart=chart, party=Roster((Member(text),)), attended=False)
    vale.together("declare 0102", "weather", "encounter", f"note {text}", f"tell {text}")
    return [replace(view, campaign=text) for view in (vale.player_view(), vale.gm_view())]


def check_html(fragment):
    page = Page(fragment)
    for tag, attributes in page.tags:
        assert tag in KEPT_TAGS
        assert attributes.keys() <= {"style"}
        assert KEPT_STYLES.fullmatch(attributes.get("style", ""))
    assert not re.search(r"[\[\]{}]", fragment)
    return page.text


def check_name(name):
    assert name == clean_line(name)
    assert not re.search(r"[\[\]{}<>#\"*`]|--|^-", name)


def check_things(things, game):
    """JSON, or what the Mod has made."""
    for key, value in things.items() if isinstance(things, dict) else enumerate(things):
        if isinstance(value, dict | list):
            check_things(value, game)
        elif key == "name" and value:
            check_name(value)
        elif key in ("notes", "gmnotes", "blobNotes", "blobGmNotes"):
            check_html(game.js.call("unescape", value) if value.startswith("%3C") else value)


def check_page(content):
    head, _, body = content.partition("</title></head>")
    assert [tag for tag, _ in Page(head.replace("<!-- GM only -->", "", 1)).tags] == ["html", "head", "meta", "title"]
    return check_html(body.partition(">")[2].removesuffix("</body>\n</html>\n"))


def check_markdown(content):
    page = Page(MarkdownIt().enable(["table", "strikethrough"]).render(content))
    assert {tag for tag, _ in page.tags} <= KEPT_TAGS | {"em", "thead", "tbody"}
    return page.text


def check_svg(content):
    root = ElementTree.fromstring(content)
    assert not {element.tag.rpartition("}")[2] for element in root.iter()} & {"script", "img", "a", "foreignObject"}


def check_table_export(content):
    for line in filter(None, content.splitlines()):
        item = re.fullmatch(r"!import-table-item --[A-Za-z0-9-]+ --(\D.*) --[1-9][0-9]* --", line)
        assert item or re.fullmatch(r"!import-table --[A-Za-z0-9-]+ --hide", line)
        check_name(item[1] if item else "")


def check(export, content, view, game):
    """Returns the text that a reader would see, from the formats that must show it as typed."""
    if export.format in ("chat", "step", "rolls"):
        assert re.fullmatch("/w gm " * isinstance(view, GmView) + TEMPLATE, content)
        return html.unescape(content)
    if export.format in ("html", "markdown"):
        return check_page(content) if export.format == "html" else check_markdown(content)
    if export.suffix in (".svg", ".png"):
        check_svg(content)
    elif export.suffix == ".json":
        check_things(json.loads(content), game)
    elif export.format == "tableexport":
        check_table_export(content)
    elif export.format == "mod":
        assert re.fullmatch(r"(!hexmarch GM only\n)?(!hexmarch [0-9a-f]{8} \d+/\d+ [A-Za-z0-9_-]+\n)+", content)
        game.paste(content)
    elif export.format == "csv":
        cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    else:
        assert export.format in ("text", "one", "script"), "A new format needs a check here."
        assert content.isascii()
        assert not re.search("^(?!/w gm ).*1t\\[", content, re.MULTILINE)
    return None


@settings(max_examples=20, deadline=None)
@given(users_text.map(clean_line).filter(lambda text: text and len(text) <= 60))
@example(clean_line("".join(TRICKS)))
@example("a<!--a")
def test_users_text_stays_text_in_every_export(text):
    with pytest.MonkeyPatch.context() as patch, Roll20() as game:
        patch.setattr(png, "to_png", str.encode)  # So a PNG is checked as the SVG that it is made from.
        for view in views_with(text):
            for export in (one for one in CATALOGUE if isinstance(view, GmView) or not one.gm_only):
                if export.format in IN_OWN_ART or export.players_only:  # Text for Discord has tests of its own.
                    continue
                for name, content in export.make(view, Options()):
                    assert re.fullmatch(r'[^.\-\\/:*?"<>|\x00-\x1f][^\\/:*?"<>|\x00-\x1f]{0,80}\.[a-z]+', name)
                    shown = check(export, content, view, game)
                    assert shown is None or export.what == "macros" or text in shown, export.title
        check_things(game.state["objects"], game)
        assert game.said
        assert all(re.fullmatch(f"/w gm (?:{INERT}|<br>)+", line) and "failed" not in line for line in game.said)


@given(st.text())
def test_even_uncleaned_text_is_inert_and_reads_the_same(text):
    assert re.fullmatch(f"{INERT}*", inert(text))
    assert html.unescape(inert(text)) == clean_line(text)


@pytest.mark.parametrize("name", ["", "..", "con", "LPT1", "-rf", "a/b", "李" * 300])
def test_a_file_can_always_take_the_name(tmp_path, name):
    stem = file_stem(name)
    (tmp_path / f"{stem}.png").touch()
    assert stem not in ("", "con", "LPT1")
    assert [path.stem for path in tmp_path.iterdir()] == [stem]
