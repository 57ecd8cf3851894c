"""Letters and signs beyond ASCII, as commands that LaTeX knows with no package."""

import re
import unicodedata

_GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "varepsilon", "ϵ": "epsilon",
    "ζ": "zeta", "η": "eta", "θ": "theta", "ϑ": "vartheta", "ι": "iota", "κ": "kappa",
    "λ": "lambda", "μ": "mu", "µ": "mu", "ν": "nu", "ξ": "xi", "π": "pi", "ρ": "rho",
    "σ": "sigma", "ς": "varsigma", "τ": "tau", "υ": "upsilon", "φ": "varphi", "ϕ": "phi",
    "χ": "chi", "ψ": "psi", "ω": "omega", "Γ": "Gamma", "Δ": "Delta", "Θ": "Theta",
    "Λ": "Lambda", "Ξ": "Xi", "Π": "Pi", "Σ": "Sigma", "Υ": "Upsilon", "Φ": "Phi", "Ψ": "Psi",
    "Ω": "Omega",
}  # fmt: skip
_GREEK_LIKE_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
_SIGNS = {
    "−": "-", "±": r"\pm", "×": r"\times", "÷": r"\div", "·": r"\cdot", "√": r"\surd",
    "≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "≈": r"\approx", "≡": r"\equiv", "∝": r"\propto",
    "∞": r"\infty", "∂": r"\partial", "∇": r"\nabla", "∑": r"\Sigma", "∆": r"\Delta",
    "∈": r"\in", "∧": r"\wedge", "∨": r"\vee", "¬": r"\neg", "‖": r"\|", "ℓ": r"\ell",
    "←": r"\leftarrow", "→": r"\rightarrow", "↑": r"\uparrow", "↓": r"\downarrow",
    "°": r"{}^{\circ}", "′": r"{}^{\prime}",
}  # fmt: skip
_MATHS = {letter: "\\" + name for letter, name in _GREEK.items()} | _GREEK_LIKE_LATIN | _SIGNS
_TEXT = {
    "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L",
    "ı": "i", "–": "textendash", "—": "textemdash", "…": "dots", "‘": "textquoteleft",
    "’": "textquoteright", "“": "textquotedblleft", "”": "textquotedblright", "€": "texteuro",
    "£": "pounds", "¥": "textyen", "§": "S", "‰": "textperthousand", "½": "textonehalf",
}  # fmt: skip
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)
_SCRIPTS = {"<sub>": "_", "<super>": "^"}


def with_commands(text: str) -> str:
    """Text-mode LaTeX with a command for each character that has one. The others stay."""
    written = re.sub(
        r"[^\x00-\x7f]", lambda one: _command(one[0]), unicodedata.normalize("NFC", text)
    )
    # Neighbours share their dollar signs, since $$ starts a display in Markdown and MathJax.
    return re.sub(r"(?<!\\)\$\$", " ", written)


def _command(character: str) -> str:
    if maths := _maths(character):
        return f"${maths}$"
    if character in _TEXT:
        return f"\\{_TEXT[character]}{{}}"
    parts = unicodedata.normalize("NFD", character)
    if parts[0].isascii() and parts[1:] in _ACCENTS:
        return f"\\{_ACCENTS[parts[1:]]}{{{parts[0]}}}"
    return character


def _maths(character: str) -> str | None:
    script = _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0])
    if script is None:
        return _MATHS.get(character)
    plain = unicodedata.normalize("NFKC", character)
    written = plain if plain.isascii() else _MATHS.get(plain)
    return written and f"{{}}{script}{{{written}}}"
