"""Messages shaped as Roll20's chat page has them. Each function gives a message's classes and what is inside it."""

from html import escape


def message(body, by="", classes="", id="-OrUbPllDKCAVn9-byxq"):
    kind, inside = body
    heading = f'<span class="tstamp">8:04PM</span><span class="by">{escape(by)}:</span>' if by else ""
    return f'<div class="message {kind} {classes}" data-messageid="{id}">{heading}{inside}</div>'


def typed(formula, total, *faces, dropped=None, private=False):
    dice = "+".join(
        f'<div class="diceroll d20 {"dropped" if face == dropped else ""}"><div class="didroll">{face}</div></div>'
        for face in faces
    )
    return "rollresult", (
        f'<div class="formula">{"(To GM)" if private else ""}rolling {escape(formula)}</div>'
        f'<div class="formula formattedformula">({dice})</div><strong>=</strong><div class="rolled">{total}</div>'
    )


def inline(formula, total, *faces, attribute="title"):
    dice = "+".join(f'<span class="basicdiceroll">{face}</span>' for face in faces)
    tooltip = f'<img src="q.png" class="inlineqroll"> Rolling {formula} = ({dice})'
    return f'<span class="inlinerollresult showtip" {attribute}="{escape(tooltip)}">{total}</span>'


def talk(html):
    return "general", html


def template(name, html):
    return talk(f'<div class="sheet-rolltemplate-{name}">{html}</div>')


def default(title, **rows):
    cells = "".join(f"<tr><td>{key}</td><td>{value}</td></tr>" for key, value in rows.items())
    return template("default", f"<table><caption>{title}</caption>{cells}</table>")


def sheet_2014(skill, bonus, *faces, grey=None, name="", extra=""):
    """`grey` is the index of the losing total."""
    kind = "solo" if len(faces) == 1 else "adv"
    cells = "".join(
        f'<div class="sheet-{kind}"><span class="{"sheet-grey" if index == grey else ""}">'
        f"{inline(f'1d20cs>20+{bonus}[Mods]', face + bonus, face)}{extra and f' + {extra}'}</span></div>"
        for index, face in enumerate(faces)
    )
    label = f'<div class="sheet-label"><span>{skill.upper()} <span>({bonus})</span></span></div>'
    name = name and f'<div class="sheet-charname"><span>{name}</span></div>'
    return template("simple", f'<div class="sheet-result">{cells}</div>{label}{name}')


def sheet_2024(name, title, preferred, *others):
    totals = f'<span class="die__total die__total--preferred" data-result="{preferred}"></span>' + "".join(
        f'<span class="die__total" data-result="{other}"></span>' for other in others
    )
    return talk(
        f'<rolltemplate class="dnd-2024 dnd-2024--roll"><div class="meta__character-name">{name}</div>'
        f'<div class="header__title">{title}</div>{totals}</rolltemplate>'
    )
